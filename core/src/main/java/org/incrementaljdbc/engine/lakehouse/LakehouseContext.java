package org.incrementaljdbc.engine.lakehouse;

import org.incrementaljdbc.dialect.lakehouse.LakehouseDialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/**
 * What every part of one statement works with.
 *
 * @param run names the statement in its lease and its work tables
 */
record LakehouseContext(Session session, LakehouseDialect dialect, TableFormat format, Versions versions, String run) {
    /** The same for undoing things, which neither a cancel nor the deadline may stop. */
    LakehouseContext unstoppable() {
        return new LakehouseContext(session.unstoppable(), dialect, format, versions, run);
    }

    ExistingTables family(Helpers helpers) {
        return format.list(session, helpers);
    }

    long write(String sql) {
        return format.write(session, sql);
    }

    String quote(TableName table) {
        return dialect.quote(table);
    }

    String literal(String text) {
        return dialect.rules().literal(text);
    }

    String dropping(TableName table) {
        return "DROP TABLE IF EXISTS " + quote(table);
    }
}

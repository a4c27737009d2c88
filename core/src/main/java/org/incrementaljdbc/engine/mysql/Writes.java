package org.incrementaljdbc.engine.mysql;

import java.util.function.LongSupplier;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** Sends each statement of the dialect its own way: DDL so that it can be undone, and an INSERT so that it locks no source. */
record Writes(
        Session session, Variables variables, Ddl ddl, Indexes indexes, WorkTables workTables, ColumnReader columns) {
    private static final LexicalRules RULES = LexicalRules.MYSQL;

    /** Returns the update count. */
    long run(Operation operation) {
        if (operation instanceof Operation.Insert insert) {
            return change(insert.table(), () -> insert(insert));
        } else if (operation instanceof Operation.Change change) {
            return change(change.table(), () -> execute(change));
        } else if (operation instanceof Operation.CreateTable create) {
            return create(create);
        } else if (operation instanceof Operation.AddIndex add) {
            indexes.add(add);
        } else if (operation instanceof Operation.AddPrimaryKey add) {
            new PrimaryKey(session, ddl, add.table()).add(add.key());
        } else if (operation instanceof Operation.DropTable drop) {
            ddl.drop(RULES.quote(drop.table()));
        } else {
            return execute(operation);
        }
        return 0;
    }

    private long execute(Operation operation) {
        return session.execute(workTables.namingEachOnce(operation.sql()));
    }

    private long create(Operation.CreateTable create) {
        String table = RULES.quote(create.table());
        Operation.CreateTable runnable = create.withQuery(workTables.namingEachOnce(create.query()));
        if (!create.isWork()) {
            return ddl.create(table, runnable.sql());
        }
        workTables.add(table);
        return columns.create(runnable);
    }

    private long insert(Operation.Insert insert) {
        variables.noteInsert();
        long rows = variables.isReadCommitted()
                ? execute(insert)
                : new ClientSideInsert(session, columns)
                        .insert(insert.table(), insert.columns(), workTables.namingEachOnce(insert.query()));
        Warnings.failOnLoss(session);
        return rows;
    }

    private long change(TableName changed, LongSupplier write) {
        String table = RULES.quote(changed);
        if (!workTables.contains(table)) {
            ddl.noteWriteTo(table);
        }
        long rows = write.getAsLong();
        workTables.forgetCopies(table);
        return rows;
    }
}

package org.incrementaljdbc.engine.postgresql;

import java.util.List;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/**
 * The primary keys that stand for our key indexes. Dropping one leaves its columns NOT NULL, so its comment lists
 * those that were nullable before, by their place in the key.
 */
record PostgresPrimaryKeys(Session session) {
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /** The table has a primary key already, or a NULL in the key. */
    private static final String IMPOSSIBLE = "|42P16|23502";

    private static final String DROPS = """
            SELECT CASE WHEN EXISTS (SELECT FROM pg_catalog.pg_constraint WHERE contype = 'f' AND conindid = k.conindid)
              THEN pg_catalog.format('COMMENT ON CONSTRAINT %2$I ON %1$s IS NULL; ALTER TABLE %1$s RENAME CONSTRAINT %2$I TO %3$I', k.conrelid::regclass, k.conname, k.conname || '_referenced')
              ELSE pg_catalog.format('ALTER TABLE %s DROP CONSTRAINT %I', k.conrelid::regclass, k.conname) || pg_catalog.concat((
                SELECT pg_catalog.string_agg(pg_catalog.format('; ALTER TABLE %s ALTER %I DROP NOT NULL', attrelid::regclass, attname), '')
                FROM pg_catalog.pg_attribute WHERE attrelid = k.conrelid
                  AND pg_catalog.array_position(k.conkey, attnum)::text = ANY (pg_catalog.string_to_array(pg_catalog.obj_description(k.oid, 'pg_constraint'), ' ')))) END
            FROM pg_catalog.pg_constraint k
            WHERE k.conname = ?::name AND k.conindid = pg_catalog.to_regclass(?) AND k.contype = 'p'""";

    /** @param tolerated the SQLSTATEs of an index that cannot be made */
    void attempt(Operation.AddPrimaryKey add, String tolerated) {
        String table = RULES.quote(add.table());
        List<String> nullable = session.strings(
                "SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = ?::regclass AND NOT attnotnull", table);
        if (new PostgresSavepoint(session).attempt(add.sql(), tolerated + IMPOSSIBLE)) {
            StringBuilder places = new StringBuilder("Declared NOT NULL with it: key columns");
            for (int i = 0; i < add.key().size(); i++) {
                places.append(nullable.contains(add.key().get(i).name().text()) ? " " + (i + 1) : "");
            }
            session.strings(
                            "SELECT pg_catalog.format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, conrelid::regclass, ?::text)"
                                    + " FROM pg_catalog.pg_constraint WHERE conrelid = ?::regclass AND contype = 'p'",
                            places.toString(), table)
                    .forEach(session::execute);
        }
    }

    /** The SQL that drops the index, if it is a primary key's. One that a foreign key refers to is renamed, and is the user's from then on. */
    List<String> dropping(TableName index) {
        return session.strings(DROPS, index.name().text(), RULES.quote(index));
    }
}

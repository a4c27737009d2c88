package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** Asks about indexes, and drops those that are ours. */
record PostgresIndexes(Session session, Dialect dialect) {
    /** A primary key with no comment is a mirror's copy of its source's, which holds the same values. */
    private static final String INDEXES_OF_LONG_VALUES = """
            SELECT (SELECT nspname FROM pg_catalog.pg_namespace WHERE oid = c.relnamespace), c.relname, i.indisprimary
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_index i ON i.indexrelid = c.oid
            WHERE c.relnamespace IN (?::regnamespace, pg_catalog.to_regnamespace(?)) AND pg_catalog.starts_with(c.relname, ?) AND (NOT i.indisprimary
                OR EXISTS (SELECT FROM pg_catalog.pg_constraint k WHERE k.conindid = c.oid AND pg_catalog.obj_description(k.oid, 'pg_constraint') IS NOT NULL))
              AND EXISTS (SELECT FROM pg_catalog.pg_attribute WHERE attrelid = c.oid AND attlen < 0)""";

    boolean lacksIndex(TableName table, String expression) {
        String sql =
                "SELECT pg_catalog.pg_get_indexdef(indexrelid, 1, true) FROM pg_catalog.pg_index WHERE indrelid = ?::regclass AND indpred IS NULL";
        UnaryOperator<String> bare = text -> text.replaceAll("[\\s\"()]", "").toLowerCase(Locale.ROOT);
        return session.strings(sql, dialect.quote(table)).stream().map(bare).noneMatch(bare.apply(expression)::equals);
    }

    boolean enforcesKey(Helpers helpers) {
        String sql = "SELECT 1 FROM pg_catalog.pg_index WHERE indexrelid = pg_catalog.to_regclass(?) AND indisunique";
        return !session.strings(sql, dialect.quote(helpers.table().sibling(helpers.keyIndex())))
                .isEmpty();
    }

    void dropIndexes(Helpers helpers) {
        TableName table = helpers.table();
        new PostgresPrimaryKeys(session)
                .dropping(table.sibling(helpers.keyIndex()))
                .forEach(this::briefly);
        briefly(Stream.of(helpers.keyIndex(), helpers.scopeIndex())
                .flatMap(index -> Stream.of(index, Index.ofNulls(index)))
                .map(index -> dialect.quote(table.sibling(index)))
                .collect(joining(", ", "DROP INDEX IF EXISTS ", "")));
    }

    void dropIndexesOfLongValues(Helpers helpers) {
        session.query(
                        INDEXES_OF_LONG_VALUES,
                        row -> {
                            TableName index = TableName.of(row.getString(1), row.getString(2));
                            return row.getBoolean(3)
                                    ? new PostgresPrimaryKeys(session).dropping(index)
                                    : List.of("DROP INDEX " + dialect.quote(index));
                        },
                        dialect.quote(helpers.table().schema().orElseThrow()),
                        dialect.quote(helpers.helperSchema()),
                        helpers.name("").text())
                .forEach(drops -> drops.forEach(this::briefly));
    }

    private void briefly(String sql) {
        PostgresTables.briefly(session, sql);
    }
}

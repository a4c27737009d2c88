package org.incrementaljdbc.dialect.postgresql;

import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/**
 * Follows the labels of an enum that a column holds as text. A renamed label keeps its oid, so the column's comment has the oid of
 * each. It has the table's too, since a restore numbers both anew.
 */
record PostgresLabels(Dialect dialect, TableName table, Column column) {
    Step note() {
        String block =
                "BEGIN EXECUTE format('COMMENT ON COLUMN %%s IS %%L', %s, (SELECT jsonb_object_agg(enumlabel, %s) FROM %s)); END"
                        .formatted(
                                literal(dialect.quote(table) + "." + dialect.quote(column.name())),
                                identity(),
                                labels());
        return Step.of("note the labels of " + column.name(), "DO " + literal(block));
    }

    /** Of two entries for one text the later counts, which is the noted one. */
    String present(String text) {
        return """
                ((SELECT jsonb_object_agg(was, enumlabel ORDER BY noted) FROM (
                SELECT enumlabel::text AS was, enumlabel, false AS noted FROM %1$s
                UNION ALL SELECT key, enumlabel, true
                FROM pg_attribute, jsonb_each_text(col_description(attrelid, attnum)::jsonb), %1$s
                AND attrelid = %2$s AND attname = %3$s AND value = %4$s) AS _labels) ->> %5$s)""".formatted(labels(), tableOid(), literal(column.name().text()), identity(), text);
    }

    private String labels() {
        return "pg_enum WHERE enumtypid = " + literal(column.type().sql()) + "::regtype";
    }

    private String identity() {
        return "concat(" + tableOid() + ", ':', pg_enum.oid)";
    }

    private String tableOid() {
        return literal(dialect.quote(table)) + "::regclass::oid";
    }

    private String literal(String text) {
        return dialect.rules().literal(text);
    }
}

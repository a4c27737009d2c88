package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** With no primary key, a subscriber finds a row by comparing every column. One with no {@code =}, like json, stops its whole subscription. */
record PostgresPublications(Session session) {
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /** The columns of unusual types in published tables with no key. */
    private static final String SUSPECTS = """
            SELECT c.oid::regclass::text, a.attname
            FROM pg_catalog.unnest(pg_catalog.string_to_array(?, pg_catalog.chr(1))) WITH ORDINALITY AS asked (name, place)
            JOIN pg_catalog.pg_class c ON c.oid = pg_catalog.to_regclass(asked.name)
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
            JOIN pg_catalog.pg_type t ON t.oid = a.atttypid AND t.typcategory NOT IN ('B', 'D', 'E', 'N', 'S') AND t.typname NOT IN ('uuid', 'jsonb', 'bytea', 'tid')
            WHERE c.relreplident = 'f' AND c.relpersistence = 'p'
              AND (?::boolean OR pg_catalog.pg_stat_get_xact_tuples_updated(c.oid) + pg_catalog.pg_stat_get_xact_tuples_deleted(c.oid) > 0)
              AND NOT EXISTS (SELECT FROM pg_catalog.pg_index WHERE indrelid = c.oid AND indisprimary)
              AND EXISTS (SELECT FROM pg_catalog.pg_publication p WHERE (p.pubupdate OR p.pubdelete) AND (p.puballtables
                OR p.oid IN (SELECT prpubid FROM pg_catalog.pg_publication_rel WHERE prrelid = c.oid)
                OR p.oid IN (SELECT pnpubid FROM pg_catalog.pg_publication_namespace WHERE pnnspid = c.relnamespace)))
            ORDER BY place, a.attnum""";

    /** @param always false to pass a table that this transaction has only added rows to */
    void requireApplicable(List<TableName> tables, boolean always) {
        for (Map.Entry<String, Name> suspect : session.query(
                SUSPECTS,
                row -> Map.entry(row.getString(1), new Name(row.getString(2))),
                tables.stream().map(RULES::quote).collect(joining("\1")),
                String.valueOf(always))) {
            String probe =
                    "SELECT DISTINCT %s FROM %s LIMIT 0".formatted(RULES.quote(suspect.getValue()), suspect.getKey());
            if (!new PostgresSavepoint(session).attempt(probe, "42883")) {
                throw Problem.CANNOT_REPLICATE.with(suspect.getKey(), suspect.getValue());
            }
        }
    }
}

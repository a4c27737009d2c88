package org.incrementaljdbc.engine.spark;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.engine.spark.SparkCatalog.RULES;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.lakehouse.LakehouseDialect;
import org.incrementaljdbc.dialect.spark.SparkDialect;
import org.incrementaljdbc.dialect.spark.SparkTypes;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Delta cannot show a table's CREATE statement, so the one that replaces it is put together here. */
final class Replacement {
    private static final String CLUSTERING = "clusteringColumns";

    /** Properties that Delta shows and works out for itself, so that no statement may set them. */
    private static final Pattern DERIVED = Pattern.compile(
            CLUSTERING
                    + "|delta\\.(columnMapping\\.maxColumnId|feature\\.(clustering|domainMetadata)|rowTracking\\.materialized.*)");

    private Replacement() {}

    /** Columns bring their own comments. */
    static String of(Session session, TableName table, String query) {
        Description old = Description.of(session, table);
        Map<String, String> properties = properties(session, table);
        List<Column> columns = new SparkColumns(session).ofQuery(query);
        refuseEmptyPartitions(session, query, columns, old.partitionedBy());
        if (SparkTypes.needsMapping(columns)) {
            properties.merge(SparkDialect.MAPPING, "name", (mode, name) -> mode.equals("none") ? name : mode);
        }
        List<Name> clusteredBy = Tokens.of(properties.getOrDefault(CLUSTERING, ""), RULES).stream()
                .filter(token -> token.kind() == Token.Kind.STRING)
                .map(token -> new Name(token.unquoted()))
                .toList();
        String kept = properties.entrySet().stream()
                .filter(property -> !DERIVED.matcher(property.getKey()).matches())
                .map(property -> RULES.literal(property.getKey()) + " = " + RULES.literal(property.getValue()))
                .collect(joining(", "));
        String comment = old.detail("Comment");
        return "CREATE OR REPLACE TABLE %s USING delta%s%s%s TBLPROPERTIES (%s) AS\n%s"
                .formatted(
                        RULES.quote(table),
                        clause("PARTITIONED BY", old.partitionedBy()),
                        clause("CLUSTER BY", clusteredBy),
                        comment.isEmpty() ? "" : " COMMENT " + RULES.literal(comment),
                        kept,
                        LakehouseDialect.fenced(query));
    }

    private static void refuseEmptyPartitions(
            Session session, String query, List<Column> columns, List<Name> partitionedBy) {
        for (Column column : columns) {
            String empty =
                    "SELECT 1 FROM (%s) AS _new WHERE %s = '' LIMIT 1".formatted(query, RULES.quote(column.name()));
            if (column.type().kind() == SqlType.Kind.TEXT
                    && RULES.indexOf(partitionedBy, column.name()) >= 0
                    && !session.strings(empty).isEmpty()) {
                throw Problem.EMPTY_PARTITION.with(column.name());
            }
        }
    }

    private static Map<String, String> properties(Session session, TableName table) {
        Map<String, String> properties = new TreeMap<>();
        session.query("SHOW TBLPROPERTIES " + RULES.quote(table), row -> Map.entry(row.getString(1), row.getString(2)))
                .forEach(property -> {
                    if (property.getValue().endsWith("(redacted)")) {
                        throw Problem.WOULD_BE_LOST.with("the property " + property.getKey() + ", which Spark hides");
                    }
                    properties.put(property.getKey(), property.getValue());
                });
        return properties;
    }

    private static String clause(String keywords, List<Name> columns) {
        return columns.isEmpty()
                ? ""
                : columns.stream().map(RULES::quote).collect(joining(", ", " " + keywords + " (", ")"));
    }
}

package org.incrementaljdbc.imports.postgresql;

import static java.util.stream.Collectors.joining;

import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.incrementaljdbc.engine.postgresql.Pgjdbc;
import org.incrementaljdbc.engine.postgresql.PostgresTypes;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.DriverApi;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.Exporter;
import org.incrementaljdbc.transfer.Field;
import org.incrementaljdbc.transfer.ValueKind;
import org.jspecify.annotations.Nullable;

/** Reads with COPY, which streams row by row and spares the round trips of a cursor. */
public record PostgresExporter(Session session, Catalog catalog) implements Exporter {
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    private static final String DATABASE =
            "SELECT ' in ' || oid, ' since ' || pg_postmaster_start_time() FROM pg_database WHERE datname = current_database()";

    /** Each column's type behind any domains. The labels of an enum are text anywhere else. */
    private static final String TYPES = """
            WITH RECURSIVE chain (place, oid, modifier) AS (%s
              UNION ALL SELECT place, typbasetype, typtypmod FROM chain JOIN pg_type USING (oid) WHERE typtype = 'd')
            SELECT place, t.typname, t.typtype = 'e' OR t.typname = 'citext',
              CASE WHEN element.typtype = 'e' THEN 'text[]' ELSE format_type(t.oid, modifier) END, element.typname
            FROM chain JOIN pg_type t USING (oid) LEFT JOIN pg_type element ON element.oid = t.typelem AND t.typcategory = 'A'
            WHERE t.typtype <> 'd' ORDER BY place""";

    private static final String ATTRIBUTES = """
            SELECT row_number() OVER (ORDER BY attnum), atttypid, atttypmod FROM pg_attribute
            WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped""";

    @Override
    public Map<String, String> settings() {
        return Map.of("TimeZone", "UTC", "IntervalStyle", "iso_8601", "bytea_output", "hex");
    }

    /** A restored or promoted server keeps every object id, but deals transaction ids anew. It shows as a restart. */
    @Override
    public Optional<Relation> relation(TableName table) {
        return catalog.relation(table)
                .flatMap(found -> session.first(DATABASE, row -> found.marked(row.getString(1), row.getString(2))));
    }

    @Override
    public List<Column> describe(String select) {
        return catalog.describe(select + "\n");
    }

    @Override
    public List<Field> fields(Relation relation, boolean sameEngine) {
        List<Column> columns = relation.columns();
        String declared = relation.isQuery()
                ? IntStream.range(0, columns.size())
                        .mapToObj(i -> "SELECT %d, %s::regtype::oid, -1"
                                .formatted(
                                        i + 1,
                                        RULES.literal(columns.get(i).type().sql())))
                        .collect(joining(" UNION ALL "))
                : ATTRIBUTES.formatted(RULES.literal(RULES.quote(relation.name())));
        return session.query(TYPES.formatted(declared), row -> {
            Column column = columns.get(row.getInt(1) - 1);
            String name = row.getString(2);
            String element = row.getString(5);
            // Only a query's own description has its lengths.
            SqlType type = PostgresTypes.of(
                    name,
                    relation.isQuery() && column.type().sql().contains("(")
                            ? column.type().sql()
                            : row.getString(4),
                    null);
            if (row.getBoolean(3)) {
                return Field.of(column.name(), type, ValueKind.TEXT);
            } else if (sameEngine && !name.equals("money")) { // Money is spelled in the server's locale.
                return Field.of(column.name(), type, ValueKind.OWN);
            } else if (element == null) {
                return Field.of(column.name(), type, kind(name));
            }
            return Field.of(
                            column.name(),
                            type,
                            kind(element).suitsArrays() && !element.equals("money") ? kind(element) : ValueKind.TEXT)
                    .asArray();
        });
    }

    private static ValueKind kind(String type) {
        return switch (type) {
            case "bool" -> ValueKind.BOOLEAN;
            case "int2" -> ValueKind.SMALLINT;
            case "int4" -> ValueKind.INTEGER;
            case "int8", "oid" -> ValueKind.BIGINT;
            case "numeric", "money" -> ValueKind.DECIMAL;
            case "float4" -> ValueKind.REAL;
            case "float8" -> ValueKind.DOUBLE;

            case "json", "jsonb" -> ValueKind.JSON;
            case "bytea" -> ValueKind.BINARY;
            case "uuid" -> ValueKind.UUID;
            case "date" -> ValueKind.DATE;
            case "timestamp" -> ValueKind.TIMESTAMP;
            case "timestamptz" -> ValueKind.INSTANT;
            case "time" -> ValueKind.TIME;
            case "timetz" -> ValueKind.TIME_WITH_ZONE;
            case "interval" -> ValueKind.INTERVAL;
            default -> ValueKind.TEXT;
        };
    }

    @Override
    public void read(List<Field> fields, String from, Consumer<@Nullable String[]> rows) {
        String values = fields.stream().map(PostgresExporter::value).collect(joining(", "));
        session.send("COPY (SELECT " + values + " " + from + ") TO STDOUT", (connection, sql) -> {
            DriverApi copy = CopyText.api(connection);
            copy.call(
                    copy.method("copyOut", String.class, OutputStream.class),
                    sql,
                    new CopyText.Reader(fields.size(), rows));
        });
    }

    private static String value(Field field) {
        String column = RULES.quote(field.name());
        if (field.isArray()) {
            return column + "::text[]";
        }
        return switch (field.kind()) {
            case BINARY -> "encode(" + column + ", 'hex')";
            case DECIMAL -> column + "::numeric";
            case INTERVAL -> """
                    CASE WHEN NOT isfinite(%1$s) THEN %1$s::text ELSE \
                    (extract(year FROM %1$s) * 12 + extract(month FROM %1$s)) || ' months ' || extract(day FROM %1$s) || ' days ' \
                    || (extract(hour FROM %1$s) * 3600000000 + extract(minute FROM %1$s) * 60000000 + extract(microseconds FROM %1$s)) \
                    || ' microseconds' END""".formatted(column);
            default -> column;
        };
    }

    @Override
    public void interrupt() {
        session.ask(connection -> {
            DriverApi pgjdbc = DriverApi.of(connection, Pgjdbc.CONNECTION);
            pgjdbc.call(pgjdbc.method("cancelQuery"));
            return true;
        });
    }
}

package org.incrementaljdbc.imports.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.Exporter;
import org.incrementaljdbc.transfer.Field;
import org.incrementaljdbc.transfer.ValueKind;
import org.jspecify.annotations.Nullable;

/** Reads a streamed result in which the engine has made text of each value. */
public record DuckDbExporter(Session session, Catalog catalog) implements Exporter {
    /** The locale may have chosen another calendar. */
    static final Map<String, String> ISO_TIMES = Map.of("TimeZone", "UTC", "Calendar", "gregorian");

    private static final LexicalRules RULES = LexicalRules.DUCKDB;

    private static final String FILES =
            "SELECT path FROM duckdb_databases() WHERE database_name = current_database() AND path IS NOT NULL";

    /** Their text does not say which type a value has. */
    private static final Pattern AMBIGUOUS = Pattern.compile("\\bUNION\\(|\\bVARIANT\\b");

    private static final Pattern NANOSECONDS = Pattern.compile("\\.\\d{7}");

    @Override
    public Map<String, String> settings() {
        return ISO_TIMES;
    }

    @Override
    public Optional<Relation> relation(TableName table) {
        return catalog.relation(table).map(found -> found.marked(" in " + session.strings(FILES), ""));
    }

    @Override
    public List<Column> describe(String select) {
        return catalog.describe(select + "\n");
    }

    @Override
    public List<Field> fields(Relation relation, boolean sameEngine) {
        return relation.columns().stream()
                .map(column ->
                        sameEngine && !AMBIGUOUS.matcher(column.type().sql()).find()
                                ? Field.of(column.name(), column.type(), ValueKind.OWN)
                                : portable(column.name(), column.type()))
                .toList();
    }

    private static Field portable(Name name, SqlType type) {
        return switch (type.sql()) {
            case "UBIGINT" -> Field.ofDigits(name, type, 20);
            case "HUGEINT", "UHUGEINT" -> Field.ofDigits(name, type, 39);
            default ->
                type.sql().matches("[^\\[]+\\[\\d*]") ? array(name, type) : Field.of(name, type, kind(type.sql()));
        };
    }

    private static Field array(Name name, SqlType type) {
        ValueKind element = kind(type.sql().substring(0, type.sql().indexOf('[')));
        return Field.of(name, type, element.suitsArrays() && !type.sql().contains("_NS") ? element : ValueKind.TEXT)
                .asArray();
    }

    private static ValueKind kind(String type) {
        return switch (type.replaceFirst("(?s)^(DECIMAL|ENUM)\\(.*\\)$", "$1")) {
            case "BOOLEAN" -> ValueKind.BOOLEAN;
            case "TINYINT", "UTINYINT", "SMALLINT" -> ValueKind.SMALLINT;
            case "USMALLINT", "INTEGER" -> ValueKind.INTEGER;
            case "UINTEGER", "BIGINT" -> ValueKind.BIGINT;
            case "DECIMAL", "BIGNUM" -> ValueKind.DECIMAL;
            case "FLOAT" -> ValueKind.REAL;
            case "DOUBLE" -> ValueKind.DOUBLE;

            case "JSON" -> ValueKind.JSON;
            case "BLOB" -> ValueKind.BINARY;
            case "UUID" -> ValueKind.UUID;
            case "DATE" -> ValueKind.DATE;
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> ValueKind.TIMESTAMP;
            case "TIMESTAMP WITH TIME ZONE" -> ValueKind.INSTANT;
            case "TIME", "TIME_NS" -> ValueKind.TIME;
            case "TIME WITH TIME ZONE" -> ValueKind.TIME_WITH_ZONE;
            case "INTERVAL" -> ValueKind.INTERVAL;
            default -> ValueKind.TEXT;
        };
    }

    @Override
    public void read(List<Field> fields, String from, Consumer<@Nullable String[]> rows) {
        String values = fields.stream().map(DuckDbExporter::value).collect(joining(", "));
        // As a property it would clash with the other connections that this process has to the database.
        session.execute("SET SESSION jdbc_stream_results = true");
        session.stream("SELECT " + values + " " + from, 0, result -> {
            @Nullable String[] row = new String[fields.size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = result.getString(i + 1);
            }
            rows.accept(row);
        });
    }

    private static String value(Field field) {
        String column = RULES.quote(field.name());
        if (field.isArray()) {
            return """
         CASE WHEN %1$s IS NOT NULL THEN '{' || coalesce(array_to_string(\
         [coalesce('"' || replace(replace(CAST(_each AS VARCHAR), '\\', '\\\\'), '"', '\\"') || '"', 'NULL') FOR _each IN %1$s], ','), '') || '}' END""".formatted(column);
        }
        return switch (field.kind()) {
            case BINARY -> "hex(" + column + ")";
            case INTERVAL -> """
                    (year(%1$s) * 12 + month(%1$s)) || ' months ' || day(%1$s) || ' days ' \
                    || (hour(%1$s) * 3600000000 + minute(%1$s) * 60000000 + microsecond(%1$s)) || ' microseconds'""".formatted(column);
            default -> "CAST(" + column + " AS VARCHAR)";
        };
    }

    @Override
    public String spelled(Field field, String value) {
        if (field.isArray()) {
            return value;
        }
        return switch (field.kind()) {
            case DATE, TIMESTAMP, INSTANT, TIME -> {
                if (field.type().sql().endsWith("_NS")
                        && NANOSECONDS.matcher(value).find()) {
                    throw field.unfit(value, "times here have microseconds");
                }
                yield value.contains(" (BC)") ? value.replace(" (BC)", "") + " BC" : value;
            }
            default -> value;
        };
    }
}

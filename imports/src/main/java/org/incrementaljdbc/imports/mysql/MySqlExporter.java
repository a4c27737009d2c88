package org.incrementaljdbc.imports.mysql;

import static java.util.stream.Collectors.joining;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.incrementaljdbc.dialect.mysql.MySqlTypes;
import org.incrementaljdbc.engine.mysql.Caller;
import org.incrementaljdbc.engine.mysql.Schema;
import org.incrementaljdbc.engine.mysql.Variables;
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

/** Reads a streamed result. The server makes text of numbers and times, which the drivers would convert each in its own way. */
public record MySqlExporter(Session session, Supplier<Catalog> catalog) implements Exporter {
    /** Instants then have one spelling, also when the clocks go back. */
    static final Map<String, String> IN_UTC = Map.of("time_zone", "+00:00");

    /** It overrides {@code sql_select_limit}. */
    private static final String NO_LIMIT = " LIMIT " + Variables.NO_LIMIT;

    private static final String SERVER = "SELECT concat(@@hostname, ':', @@port)";

    @Override
    public Map<String, String> settings() {
        return IN_UTC;
    }

    @Override
    public Optional<Relation> relation(TableName table) {
        return described(table).map(found -> found.marked(" on " + session.strings(SERVER), ""));
    }

    /** The catalog would describe a view by a temporary table, which a login that only reads cannot make. */
    private Optional<Relation> described(TableName table) {
        Schema schema = new Schema(session);
        return schema.find(table)
                .flatMap(entry -> entry.engine() != null
                        ? catalog.get().relation(table)
                        : Optional.of(new Relation(
                                entry.name(),
                                false,
                                schema.columns(table),
                                List.of(),
                                false,
                                null,
                                false,
                                "",
                                "",
                                "")));
    }

    /** From the driver's metadata, since a login that only reads cannot make the temporary table that would tell more. */
    @Override
    public List<Column> describe(String select) {
        return session.describe("SELECT * FROM (" + select + "\n) AS _source LIMIT 0", metadata -> {
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= metadata.getColumnCount(); i++) {
                String name = metadata.getColumnTypeName(i)
                        .toLowerCase(Locale.ROOT)
                        .replace("integer", "int")
                        .replace("boolean", "tinyint");
                String type = name.startsWith("decimal")
                        ? "decimal(%d,%d)".formatted(metadata.getPrecision(i), metadata.getScale(i))
                        : name.equals("bit")
                                ? "bit(64)"
                                : name.matches("datetime|timestamp|time")
                                        ? name + "(6)"
                                        : name.matches("(var)?char|null") ? "longtext" : name;
                columns.add(new Column(new Name(metadata.getColumnLabel(i)), MySqlTypes.of(type, null), true));
            }
            return columns;
        });
    }

    @Override
    public List<Field> fields(Relation relation, boolean sameEngine) {
        return relation.columns().stream()
                .map(column -> sameEngine && !relation.isQuery()
                        ? Field.of(column.name(), column.type(), ValueKind.OWN)
                        : portable(column.name(), column.type()))
                .toList();
    }

    /** A tinyint(1) is no boolean, since it may hold 2. */
    private static Field portable(Name name, SqlType type) {
        boolean unsigned = type.sql().contains(" unsigned");
        String base = MySqlTypes.name(type);
        if ((base.equals("bigint") && unsigned) || type.sql().equals("bit(64)")) {
            return Field.ofDigits(name, type, 20);
        }
        ValueKind kind = switch (base) {
            case "tinyint", "year" -> ValueKind.SMALLINT;
            case "smallint" -> unsigned ? ValueKind.INTEGER : ValueKind.SMALLINT;
            case "mediumint" -> ValueKind.INTEGER;
            case "int" -> unsigned ? ValueKind.BIGINT : ValueKind.INTEGER;
            case "bigint" -> ValueKind.BIGINT;
            case "bit" -> type.sql().equals("bit(1)") ? ValueKind.BOOLEAN : ValueKind.BIGINT;
            case "decimal" -> ValueKind.DECIMAL;
            case "float" -> ValueKind.REAL;
            case "double" -> ValueKind.DOUBLE;
            case "json" -> ValueKind.JSON;
            case "uuid" -> ValueKind.UUID;
            case "date" -> ValueKind.DATE;
            case "datetime" -> ValueKind.TIMESTAMP;
            case "timestamp" -> ValueKind.INSTANT;
            case "time" -> ValueKind.DURATION;
            default -> isBytes(type) ? ValueKind.BINARY : ValueKind.TEXT;
        };
        return Field.of(name, type, kind);
    }

    /** Whether values of the type travel as hexadecimal digits. */
    static boolean isBytes(SqlType type) {
        return MySqlTypes.name(type).matches(".*(binary|blob|point|linestring|polygon|collection)|geometry|vector");
    }

    @Override
    public void read(List<Field> fields, String from, Consumer<@Nullable String[]> rows) {
        String values = fields.stream().map(MySqlExporter::value).collect(joining(", "));
        List<Boolean> bytes =
                fields.stream().map(field -> isBytes(field.type())).toList();
        // Each driver has its own way of asking for one row at a time.
        int fetchSize = Caller.hasMariaDbDriver(session) ? 1 : Integer.MIN_VALUE;
        session.stream("SELECT " + values + " " + from + NO_LIMIT, fetchSize, result -> {
            @Nullable String[] row = new String[fields.size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = bytes.get(i) ? hex(result.getBytes(i + 1)) : result.getString(i + 1);
            }
            rows.accept(row);
        });
    }

    private static @Nullable String hex(byte @Nullable [] value) {
        return value == null ? null : HexFormat.of().formatHex(value);
    }

    /** Strings are left alone, since a function's result over {@code max_allowed_packet} is NULL. */
    private static String value(Field field) {
        String column = LexicalRules.MYSQL.quote(field.name());
        SqlType type = field.type();
        if (isBytes(type) || MySqlTypes.name(type).matches(".*(char|text)|json")) {
            return column;
        } else if (type.kind() == SqlType.Kind.FLOAT) {
            return "CONCAT(CAST(" + column + " AS DOUBLE))";
        }
        return "CONCAT(" + column + (MySqlTypes.name(type).equals("bit") ? " + 0)" : ")");
    }

    @Override
    public String spelled(Field field, String value) {
        return switch (field.kind()) {
            case BOOLEAN -> value.equals("1") ? "t" : "f";
            case DATE, TIMESTAMP -> onTheCalendar(field, value);
            case INSTANT -> onTheCalendar(field, value) + "+00";

            default -> value;
        };
    }

    private static String onTheCalendar(Field field, String value) {
        int year = Integer.parseInt(value, 0, 4, 10);
        int month = Integer.parseInt(value, 5, 7, 10);
        if (year == 0 || month == 0 || !YearMonth.of(year, month).isValidDay(Integer.parseInt(value, 8, 10, 10))) {
            throw field.unfit(value, "a date here must be on the calendar");
        }
        return value;
    }
}

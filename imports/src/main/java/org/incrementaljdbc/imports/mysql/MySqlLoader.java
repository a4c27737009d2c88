package org.incrementaljdbc.imports.mysql;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.dialect.mysql.MySqlTypes;
import org.incrementaljdbc.engine.mysql.Caller;
import org.incrementaljdbc.engine.mysql.Inserts;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.ArrayText;
import org.incrementaljdbc.transfer.Decimal;
import org.incrementaljdbc.transfer.Field;
import org.incrementaljdbc.transfer.Loader;
import org.incrementaljdbc.transfer.ValueKind;
import org.jspecify.annotations.Nullable;

/** Writes with INSERTs of many rows. LOAD DATA LOCAL is often turned off, and makes warnings of errors. */
public record MySqlLoader(Session session, MySqlDialect mySql, boolean isMariaDb) implements Loader {
    private static final LexicalRules RULES = LexicalRules.MYSQL;
    private static final Decimal WIDEST = new Decimal(65, 30);
    private static final int BATCH_CHARACTERS = 1 << 18;
    private static final int AROUND_A_VALUE = 3;

    /** At most: three of UTF-8, each spelled as two hexadecimal digits. */
    private static final int BYTES_PER_CHARACTER = 6;

    /** A row holds 65,535 bytes outside its long texts, and a character takes up to four. */
    private static final int VARCHAR_CHARACTERS = 12_000;

    private static final int NAME_LENGTH = 64;
    private static final int LONGEST_VARCHAR = 1024;

    @Override
    public Map<String, String> settings() {
        return MySqlExporter.IN_UTC;
    }

    @Override
    public boolean takes(Name column) {
        return column.text().length() <= NAME_LENGTH;
    }

    /** A timestamp column ends in 2038, so an instant is a datetime in UTC. */
    @Override
    public Field fitted(Field field, SqlType stored) {
        return switch (field.kind()) {
            case INTERVAL, TIME_WITH_ZONE -> field.as(ValueKind.TEXT);
            case DECIMAL -> decimal(field).holds(field) || stored.isNumber() ? field : field.as(ValueKind.TEXT);
            case INSTANT -> stored.sql().startsWith("timestamp") ? field : field.as(ValueKind.TIMESTAMP);
            default -> field;
        };
    }

    /** Text gets a collation under which keys that differ at the source, if only in case or spaces, differ here. */
    @Override
    public List<Column> columns(List<Field> fields) {
        String collation = isMariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
        List<Column> columns = new ArrayList<>();
        int room = VARCHAR_CHARACTERS;
        for (Field field : fields) {
            boolean isShort = !field.isArray()
                    && field.kind() == ValueKind.TEXT
                    && field.size() > 0
                    && field.size() <= Math.min(room, LONGEST_VARCHAR);
            room -= isShort ? field.size() : 0;
            SqlType type = switch (field.isArray() ? ValueKind.JSON : field.kind()) {
                // The attribute is in a comment, and a table that is made from a query lacks it.
                case OWN ->
                    new SqlType(
                            field.type().sql().replaceFirst(" /\\*M?!\\d+ COMPRESSED\\*/", ""),
                            field.type().family(),
                            field.type().kind());
                case TEXT, JSON -> MySqlTypes.of(isShort ? "varchar(" + field.size() + ")" : "longtext", collation);
                case UUID -> MySqlTypes.of("char(36)", collation);
                default -> MySqlTypes.of(type(field), null);
            };
            columns.add(new Column(field.name(), type, true));
        }
        return columns;
    }

    private static String type(Field field) {
        return switch (field.kind()) {
            case BOOLEAN -> "tinyint(1)";
            case SMALLINT -> "smallint";
            case INTEGER -> "int";
            case BIGINT -> "bigint";
            case DECIMAL -> decimal(field).toString();
            case REAL -> "float";
            case DOUBLE -> "double";
            case BINARY -> "longblob";
            case DATE -> "date";
            case TIMESTAMP -> "datetime(6)";
            case INSTANT -> "timestamp(6)";
            default -> "time(6)";
        };
    }

    private static Decimal decimal(Field field) {
        return Decimal.of(field, WIDEST, WIDEST.scale());
    }

    /** With no SELECT, from which MySQL would take the kind of a geometry whatever is declared. */
    @Override
    public List<Step> createTable(Dialect dialect, TableName table, List<Column> columns) {
        return mySql.createTable("create the table", table, "", columns);
    }

    /** CAST cannot give most types, so the columns are taken from a table that declares them. */
    @Override
    public List<Step> stage(Dialect dialect, TableName work, List<Column> columns, List<Column> lookedUpBy) {
        TableName model = work.sibling(new Name(work.name() + "_model"));
        List<Step> steps = new ArrayList<>();
        steps.add(Step.of("declare the source's columns", mySql.workTableOf(model, columns)));
        steps.addAll(dialect.stage(STAGING, work, "SELECT * FROM " + RULES.quote(model), lookedUpBy));
        return steps;
    }

    @Override
    public void load(TableName table, List<Field> fields, List<Column> columns, Iterator<@Nullable String[]> rows) {
        long packet = session.first("SELECT @@max_allowed_packet", row -> row.getLong(1))
                .orElseThrow();
        List<Function<String, Object>> conversions =
                fields.stream().map(MySqlLoader::conversion).toList();
        String insert = "INSERT INTO " + RULES.quote(table) + " VALUES ";
        long room = packet - 4L * insert.length();
        long limit = Math.min(BATCH_CHARACTERS, room / BYTES_PER_CHARACTER);
        List<@Nullable Object[]> batch = new ArrayList<>();
        long filled = 0;
        while (rows.hasNext()) {
            @Nullable String[] texts = rows.next();
            @Nullable Object[] row = new Object[texts.length];
            long characters = 0;
            for (int i = 0; i < row.length; i++) {
                String text = texts[i];
                row[i] = text == null ? null : conversions.get(i).apply(text);
                characters += AROUND_A_VALUE + (text == null ? 0 : text.length());
            }
            if (characters > limit) {
                requireRoom(room, fields, texts, row);
            }
            if (filled + characters > limit) {
                flush(insert, batch);
                filled = 0;
            }
            batch.add(row);
            filled += characters;
        }
        flush(insert, batch);
    }

    private static void requireRoom(long room, List<Field> fields, @Nullable String[] texts, @Nullable Object[] row) {
        long length = 0;
        for (int i = 0; i < row.length; i++) {
            String text = texts[i];
            length += Inserts.literal(row[i]).length() + 1;
            if (text != null && length > room) {
                throw fields.get(i).unfit(text, "its row is longer than max_allowed_packet");
            }
        }
    }

    private void flush(String insert, List<@Nullable Object[]> batch) {
        if (!batch.isEmpty()) {
            Inserts way = isMariaDb && Caller.hasMariaDbDriver(session) ? Inserts.BOUND : Inserts.SPELLED;
            session.send(insert + "…", (connection, what) -> way.send(connection, insert, batch));
            batch.clear();
        }
    }

    /** To text or bytes that the column takes exactly. */
    private static Function<String, Object> conversion(Field field) {
        if (field.isArray()) {
            return array -> ArrayText.asJson(
                    field,
                    array,
                    element -> field.kind() != ValueKind.TEXT && element.matches("-?(0|[1-9]\\d*)(\\.\\d+)?|true|false")
                            ? element
                            : ArrayText.quoted(element));
        }
        return switch (field.kind()) {
            case BOOLEAN -> value -> value.charAt(0) == 't' ? "1" : "0";
            case DECIMAL -> {
                Decimal type = decimal(field);
                yield value -> type.check(field, value);
            }
            // The server reads a float as a double, and a second rounding could go the other way.
            case REAL -> value -> Double.toString(Float.parseFloat(finite(field, value)));
            case DOUBLE -> value -> finite(field, value);
            case BINARY -> HexFormat.of()::parseHex;
            case DATE, TIMESTAMP ->
                value -> between(field, value.replace("+00", ""), "0001-01-01", "9999-12-31 23:59:59.999999");
            case INSTANT ->
                value -> between(field, value.replace("+00", ""), "1970-01-01 00:00:01", "2038-01-19 03:14:07.999999");
            case OWN -> {
                if (MySqlTypes.name(field.type()).equals("bit")) {
                    yield value -> ByteBuffer.allocate(Long.BYTES)
                            .putLong(Long.parseUnsignedLong(value))
                            .array();
                }
                yield MySqlExporter.isBytes(field.type()) ? HexFormat.of()::parseHex : value -> value;
            }
            default -> value -> value;
        };
    }

    private static String finite(Field field, String value) {
        if (!Character.isDigit(value.charAt(value.length() - 1))) {
            throw field.unfit(value, "numbers here are finite");
        }
        return value;
    }

    /** With years of four digits, times sort as their text does. */
    private static String between(Field field, String value, String first, String last) {
        if (value.indexOf('-') != 4
                || value.endsWith("BC")
                || value.compareTo(first) < 0
                || value.compareTo(last) > 0) {
            throw field.unfit(value, "its type here runs from " + first + " to " + last);
        }
        return value;
    }
}

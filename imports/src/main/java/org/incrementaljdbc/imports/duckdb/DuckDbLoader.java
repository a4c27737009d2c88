package org.incrementaljdbc.imports.duckdb;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.DriverApi;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.ArrayText;
import org.incrementaljdbc.transfer.Decimal;
import org.incrementaljdbc.transfer.Field;
import org.incrementaljdbc.transfer.Loader;
import org.incrementaljdbc.transfer.ValueKind;
import org.jspecify.annotations.Nullable;

/** Writes with the Appender. That takes values only in their columns' own types, so it fills a table of text, which is then cast. */
public record DuckDbLoader(Session session, Catalog catalog) implements Loader {
    private static final LexicalRules RULES = LexicalRules.DUCKDB;
    private static final Decimal WIDEST = new Decimal(38, 18);
    private static final String END_OF_TIME = "294247-01-10";
    private static final String TEXT_TABLE = Helpers.PREFIX + "arriving";

    @Override
    public Map<String, String> settings() {
        return DuckDbExporter.ISO_TIMES;
    }

    @Override
    public List<Column> columns(List<Field> fields) {
        return Loader.described(catalog, RULES, fields, field -> type(field) + (field.isArray() ? "[]" : ""));
    }

    @Override
    public Field fitted(Field field, SqlType stored) {
        return field.kind() == ValueKind.DECIMAL && !decimal(field).holds(field) && !stored.isNumber()
                ? field.as(ValueKind.TEXT)
                : Loader.super.fitted(field, stored);
    }

    private static String type(Field field) {
        return switch (field.kind()) {
            case BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, TEXT, JSON, UUID, DATE, TIMESTAMP, TIME, INTERVAL ->
                field.kind().name();
            case DECIMAL -> decimal(field).toString();
            case BINARY -> "BLOB";
            case INSTANT -> "TIMESTAMPTZ";
            case TIME_WITH_ZONE -> "TIMETZ";
            case DURATION -> "INTERVAL";
            case OWN -> field.type().sql();
        };
    }

    /** Declared, and not made of an empty query: in DuckDB 2.0.0 a bulk insert that follows one in a transaction is lost to scans. */
    @Override
    public List<Step> createTable(Dialect dialect, TableName table, List<Column> columns) {
        return List.of(Step.of(
                "create the table",
                Operation.CreateTable.lasting(table, "CREATE TABLE " + RULES.quote(table) + definitions(columns), "")));
    }

    @Override
    public List<Step> stage(Dialect dialect, TableName work, List<Column> columns, List<Column> lookedUpBy) {
        return List.of(Step.of(
                STAGING,
                Operation.CreateTable.work(
                        work, "CREATE TEMPORARY TABLE " + RULES.quote(work.name()) + definitions(columns), "")));
    }

    private static String definitions(List<Column> columns) {
        return columns.stream()
                .map(column -> RULES.quote(column.name()) + " " + column.type().sql())
                .collect(joining(", ", " (", ")"));
    }

    private static Decimal decimal(Field field) {
        return Decimal.of(field, WIDEST, WIDEST.precision());
    }

    @Override
    public void load(TableName table, List<Field> fields, List<Column> columns, Iterator<@Nullable String[]> rows) {
        session.execute(fields.stream()
                .map(field -> RULES.quote(field.name()) + " VARCHAR")
                .collect(joining(", ", "CREATE OR REPLACE TEMPORARY TABLE " + TEXT_TABLE + " (", ")")));
        session.send("append to " + TEXT_TABLE, (connection, what) -> {
            DriverApi duckdb = DriverApi.of(connection, "org.duckdb.DuckDBConnection");
            DriverApi appender = duckdb.get(
                    duckdb.method("createAppender", String.class, String.class, String.class),
                    "temp",
                    "main",
                    TEXT_TABLE);
            try {
                append(appender, fields, rows);
                appender.call(appender.method("flush")); // close would hide a failure
            } finally {
                appender.call(appender.method("close"));
            }
        });
        String values = IntStream.range(0, fields.size())
                .mapToObj(i -> conversion(fields.get(i))
                        .formatted(
                                RULES.quote(fields.get(i).name()),
                                columns.get(i).type().sql()))
                .collect(joining(", "));
        session.execute("INSERT INTO " + RULES.quote(table) + " SELECT " + values + " FROM temp.main." + TEXT_TABLE);
        session.execute("DROP TABLE temp.main." + TEXT_TABLE);
    }

    /** SQL with a place for a column of text, and one for its type. */
    private static String conversion(Field field) {
        return field.isArray()
                ? "CAST(from_json(%s, '[\"VARCHAR\"]') AS %s)"
                : field.kind() == ValueKind.BINARY ? "unhex(%s)" : "CAST(%s AS %s)";
    }

    private static void append(DriverApi appender, List<Field> fields, Iterator<@Nullable String[]> rows)
            throws SQLException {
        Method beginRow = appender.method("beginRow");
        Method append = appender.method("append", String.class);
        Method appendNull = appender.method("appendNull");
        Method endRow = appender.method("endRow");
        while (rows.hasNext()) {
            @Nullable String[] row = rows.next();
            appender.call(beginRow);
            for (int i = 0; i < row.length; i++) {
                String value = row[i];
                if (value == null) {
                    appender.call(appendNull);
                } else {
                    Field field = fields.get(i);
                    appender.call(
                            append,
                            field.isArray()
                                    ? ArrayText.asJson(
                                            field, value, element -> ArrayText.quoted(spelled(field, element)))
                                    : spelled(field, value));
                }
            }
            appender.call(endRow);
        }
    }

    private static String spelled(Field field, String value) {
        return switch (field.kind()) {
            case DECIMAL -> decimal(field).check(field, value);
            case DATE -> withEra(value);
            case TIMESTAMP, INSTANT -> {
                if (value.indexOf('-') == END_OF_TIME.indexOf('-') && value.compareTo(END_OF_TIME) >= 0) {
                    throw field.unfit(value, "timestamps here end before " + END_OF_TIME);
                }
                yield withEra(value);
            }
            default -> value;
        };
    }

    private static String withEra(String time) {
        return time.endsWith(" BC") ? time.replaceFirst("(\\S+)(.*) BC", "$1 (BC)$2") : time;
    }
}

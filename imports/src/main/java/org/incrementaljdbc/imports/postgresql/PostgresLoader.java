package org.incrementaljdbc.imports.postgresql;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.DriverApi;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.Field;
import org.incrementaljdbc.transfer.Loader;
import org.incrementaljdbc.transfer.ValueKind;
import org.jspecify.annotations.Nullable;

/** Writes with COPY. Its types hold every value that another engine has, but for a NUL in text. */
public record PostgresLoader(Session session, Catalog catalog) implements Loader {
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;
    private static final int NAME_BYTES = 63;
    private static final int LONGEST_VARCHAR = 10_485_760;

    @Override
    public List<Column> columns(List<Field> fields) {
        return Loader.described(catalog, RULES, fields, field -> type(field) + (field.isArray() ? "[]" : ""));
    }

    @Override
    public boolean takes(Name column) {
        return column.text().getBytes(StandardCharsets.UTF_8).length <= NAME_BYTES;
    }

    /** An extension's or a user's type may be missing here. */
    @Override
    public Field fitted(Field field, SqlType stored) {
        boolean isMissing = field.kind() == ValueKind.OWN
                && !field.type().isSortable()
                && session.strings(
                                "SELECT 1 WHERE to_regtype(?) IS NOT NULL",
                                field.type().sql())
                        .isEmpty();
        return isMissing ? field.as(ValueKind.TEXT) : Loader.super.fitted(field, stored);
    }

    private static String type(Field field) {
        return switch (field.kind()) {
            case BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, JSON, UUID, DATE, TIMESTAMP, TIME, INTERVAL ->
                field.kind().name();
            case DECIMAL -> field.size() == 0 ? "numeric" : "numeric(" + field.size() + "," + field.scale() + ")";
            case DOUBLE -> "double precision";
            case TEXT -> field.size() == 0 || field.size() > LONGEST_VARCHAR ? "text" : "varchar(" + field.size() + ")";
            case BINARY -> "bytea";
            case INSTANT -> "timestamptz";
            case TIME_WITH_ZONE -> "timetz";
            case DURATION -> "interval";
            case OWN -> field.type().sql();
        };
    }

    @Override
    public void load(TableName table, List<Field> fields, List<Column> columns, Iterator<@Nullable String[]> rows) {
        session.send("COPY " + RULES.quote(table) + " FROM STDIN", (connection, sql) -> {
            DriverApi copy = CopyText.api(connection);
            copy.call(copy.method("copyIn", String.class, InputStream.class), sql, new CopyText.Writer(fields, rows));
        });
    }
}

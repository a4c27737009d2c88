package org.incrementaljdbc.engine.postgresql;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlType.Kind;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types, by their names in pg_type. */
public final class PostgresTypes {
    private static final int MAX_SCALE = 1000;

    /** A negative scale is reported as its eleven bits. */
    private static final int SCALE_RANGE = 1 << 11;

    private PostgresTypes() {}

    /** Text under a collation that takes different strings as equal is a family of its own. */
    public static SqlType of(String name, String sql, @Nullable String looseCollation) {
        Kind kind = switch (name) {
            case "int2", "int4", "int8" -> Kind.INTEGER;
            case "numeric" -> Kind.DECIMAL;
            case "float4", "float8" -> Kind.FLOAT;
            case "text", "varchar", "bpchar" -> Kind.TEXT;
            case "date" -> Kind.DATE;
            case "timestamp", "timestamptz" -> Kind.TIMESTAMP;
            case "bool", "uuid", "time", "bytea", "oid", "tid" -> Kind.SORTABLE;
            default -> Kind.OTHER;
        };
        String family = name.equals("varchar") ? "text" : name;
        return looseCollation == null
                ? new SqlType(sql, family, kind)
                : new SqlType(sql, family + " " + looseCollation, Kind.OTHER);
    }

    /** Of the types that are no text, the real driver calls only enums and {@code name} VARCHAR. */
    static SqlType of(ResultSetMetaData columns, int column) throws SQLException {
        SqlType type = named(columns, column);
        return !type.isSortable() && !type.sql().equals("name") && columns.getColumnType(column) == Types.VARCHAR
                ? type.asEnum()
                : type;
    }

    private static SqlType named(ResultSetMetaData columns, int column) throws SQLException {
        String reported = columns.getColumnTypeName(column);
        String name = switch (reported) {
            case "smallserial" -> "int2";
            case "serial" -> "int4";
            case "bigserial" -> "int8";
            default -> reported;
        };
        if (name.startsWith("\"")) {
            Tokens qualified = Tokens.of(name, LexicalRules.POSTGRESQL);
            return of(qualified.name(qualified.size() - 1).text(), name, null);
        }
        String element = name.replaceFirst("^_", "");
        int precision = columns.getPrecision(column);
        int scale = columns.getScale(column);
        String modifier = switch (element) {
            case "numeric" ->
                precision == 0 ? "" : "(" + precision + "," + (scale > MAX_SCALE ? scale - SCALE_RANGE : scale) + ")";
            case "varchar", "bpchar", "bit", "varbit" ->
                precision <= 0 || precision == Integer.MAX_VALUE ? "" : "(" + precision + ")";
            case "timestamp", "timestamptz", "time", "timetz" -> scale == 6 ? "" : "(" + scale + ")";
            default -> "";
        };
        // Unquoted, char and bit would mean a length of one.
        UnaryOperator<String> spelled = type ->
                type.matches("(?!char$|bit$)[a-z_][a-z0-9_]*") ? type : LexicalRules.POSTGRESQL.quote(new Name(type));
        return of(
                name,
                modifier.isEmpty() ? spelled.apply(name) : element + modifier + (element.equals(name) ? "" : "[]"),
                null);
    }
}

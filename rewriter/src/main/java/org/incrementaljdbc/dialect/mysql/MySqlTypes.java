package org.incrementaljdbc.dialect.mysql;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.LexicalRules;
import org.jspecify.annotations.Nullable;

/** The types of MariaDB and MySQL. A type's {@code sql} is that of a column definition, which CAST does not take. */
public final class MySqlTypes {
    private static final Pattern TYPE = Pattern.compile("(?s)(\\w+)(\\(.*\\))?.*?(?: COLLATE (\\w+))?");

    private MySqlTypes() {}

    /** From a column's type and collation as the catalog shows them. */
    public static SqlType of(String declared, @Nullable String collation) {
        // An integer's display width says nothing of its values, except that tinyint(1) is how drivers know a boolean.
        String sql = declared.endsWith("zerofill")
                ? declared
                : declared.replaceFirst("^(?!tinyint\\(1\\))(\\w*int)\\(\\d+\\)", "$1");
        String name = parts(sql).group(1);
        SqlType.Kind kind = switch (name) {
            case "tinyint", "smallint", "mediumint", "int", "bigint" -> SqlType.Kind.INTEGER;
            case "decimal" -> SqlType.Kind.DECIMAL;
            case "float", "double" -> SqlType.Kind.FLOAT;
            case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" ->
                collation != null && collation.matches(".*_(nopad|0900)_bin")
                        ? SqlType.Kind.TEXT
                        : SqlType.Kind.LOOSE_TEXT;
            case "date" -> SqlType.Kind.DATE;
            case "datetime", "timestamp" -> SqlType.Kind.TIMESTAMP;
            case "time",
                    "year",
                    "bit",
                    "enum",
                    "set",
                    "uuid",
                    "inet4",
                    "inet6",
                    "binary",
                    "varbinary",
                    "tinyblob",
                    "blob",
                    "mediumblob",
                    "longblob" -> SqlType.Kind.SORTABLE;
            default -> SqlType.Kind.OTHER;
        };
        String family = collation == null ? name : kind == SqlType.Kind.SORTABLE ? sql + collation : collation;
        return new SqlType(collation == null ? sql : sql + " COLLATE " + collation, family, kind);
    }

    /** The type's first word, such as {@code varchar}. */
    public static String name(SqlType type) {
        return type.equals(SqlType.UNKNOWN) ? "" : parts(type.sql()).group(1);
    }

    public static Optional<String> characterSet(SqlType type) {
        return collation(type).map(collation -> collation.substring(0, collation.indexOf('_')));
    }

    /** A floating-point column as text that gives it back. A FLOAT alone prints six digits, and MySQL cuts a computed DOUBLE short. */
    public static String digits(String column, SqlType type) {
        return "CONCAT(" + column + (name(type).equals("float") ? " + 0e0)" : ")");
    }

    /** A column that takes NULL and has no default. */
    public static String definition(Column column) {
        return definition(column, true);
    }

    /** A column that has no default. */
    public static String definition(Column column, boolean takesNull) {
        return LexicalRules.MYSQL.quote(column.name()) + " " + column.type().sql()
                + (takesNull ? " NULL" : " NOT NULL");
    }

    /** The nearest that CAST comes to the type. The rest is left to the column, which rejects what does not fit. */
    static String cast(String expression, SqlType type) {
        String name = name(type);
        String target = switch (type.kind()) {
            case INTEGER -> type.sql().contains("unsigned") ? "UNSIGNED" : "SIGNED";
            case DECIMAL, FLOAT, DATE -> name.toUpperCase(Locale.ROOT) + (name.equals("decimal") ? size(type) : "");
            case TIMESTAMP -> "DATETIME" + size(type);
            case TEXT, LOOSE_TEXT ->
                "CHAR" + size(type) + " CHARACTER SET " + characterSet(type).orElseThrow();
            default -> name.equals("time") ? "TIME" + size(type) : "";
        };
        if (target.isEmpty()) {
            return expression;
        }
        String cast = "CAST(" + expression + " AS " + target + ")";
        return collation(type)
                .map(collation -> "(" + cast + " COLLATE " + collation + ")")
                .orElse(cast);
    }

    /** How many characters or bytes a value can have, if it is a string. */
    static OptionalInt length(SqlType type) {
        String name = name(type);
        if (name.matches("(var)?(char|binary)")) {
            return OptionalInt.of(Integer.parseInt(size(type).replaceAll("\\D", "")));
        }
        return name.matches(".*(text|blob)") ? OptionalInt.of(Integer.MAX_VALUE) : OptionalInt.empty();
    }

    private static Optional<String> collation(SqlType type) {
        return type.equals(SqlType.UNKNOWN)
                ? Optional.empty()
                : Optional.ofNullable(parts(type.sql()).group(3));
    }

    private static String size(SqlType type) {
        return requireNonNullElse(parts(type.sql()).group(2), "");
    }

    private static Matcher parts(String sql) {
        Matcher parts = TYPE.matcher(sql);
        if (!parts.matches()) {
            throw new IllegalArgumentException(sql + " is not a type");
        }
        return parts;
    }
}

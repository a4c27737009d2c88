package org.incrementaljdbc.dialect.trino;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlType.Kind;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;

/** Trino's types as Iceberg stores them, so that a table's equal its query's. */
public final class TrinoTypes {
    private static final String TYPE =
            "(?:boolean|(?:tiny|small|big)int|integer|real|double|decimal|(?:var)?char|varbinary|date|time(?:stamp)?|uuid|json|array|map|row)";

    private static final String QUOTED = "\"(?:[^\"]|\"\")*+\"";

    /** Trino quotes it since version 480. */
    private static final Pattern FIELD =
            Pattern.compile("(?<=row\\(|,)(?:(" + QUOTED + ")|([^(),]+?)) (?=" + TYPE + "[(),])");

    private static final Pattern WIDENED =
            Pattern.compile(QUOTED + "|\\b(?:(varchar)\\(\\d+\\)|(time|timestamp)\\([0-5]\\)|(tinyint|smallint))");
    private static final Pattern SEPARATOR = Pattern.compile("(" + QUOTED + "|,) ?(?<!\" )");

    /** Finer times are rounded, and a {@code char} becomes a {@code varchar}, which compares otherwise. */
    private static final Pattern ALTERED = Pattern.compile("\\b(char\\(|time(stamp)?\\(([7-9]|1\\d)\\))");

    private TrinoTypes() {}

    public static SqlType of(String declared) {
        String stored = WIDENED.matcher(
                        withFieldsQuoted(SEPARATOR.matcher(declared).replaceAll("$1")))
                .replaceAll(TrinoTypes::widened);
        Kind kind = switch (stored.replaceFirst("\\([\\d,]+\\)", "")) {
            case "integer", "bigint" -> Kind.INTEGER;
            case "decimal" -> Kind.DECIMAL;
            case "real", "double" -> Kind.FLOAT;
            case "varchar" -> Kind.TEXT;
            case "date" -> Kind.DATE;
            case "timestamp", "timestamp with time zone" -> Kind.TIMESTAMP;
            case "boolean", "uuid", "time", "varbinary" -> Kind.SORTABLE;
            default -> Kind.OTHER;
        };
        return new SqlType(stored, stored, kind);
    }

    private static String widened(MatchResult part) {
        if (part.group(1) != null) {
            return "varchar";
        } else if (part.group(2) != null) {
            return "$2(6)";
        }
        return part.group(3) != null ? "integer" : "$0";
    }

    static boolean isAltered(SqlType type) {
        return ALTERED.matcher(type.sql().replaceAll(QUOTED, "")).find();
    }

    /** A field's name may look like more SQL. Then the whole is quoted, so that a cast to it fails. */
    private static String withFieldsQuoted(String type) {
        if (!type.contains("row(")) {
            return type;
        }
        String rest = FIELD.matcher(type).replaceAll("").replaceAll("\\b" + TYPE + "\\b| with time zone", "");
        return rest.matches("[(),\\d]*")
                ? FIELD.matcher(type)
                        .replaceAll(field ->
                                field.group(1) != null ? "$0" : Matcher.quoteReplacement(quoted(field.group(2)) + " "))
                : quoted(type);
    }

    private static String quoted(String name) {
        return LexicalRules.STANDARD.quote(new Name(name));
    }
}

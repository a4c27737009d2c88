package org.incrementaljdbc.query;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a type that holds all of another's values, such as {@code varchar(16)} for {@code varchar(8)}, on any engine. */
public final class Widening {
    private static final Pattern TYPE = Pattern.compile("(?s)(\\w+)(?:\\((.*)\\))?(.*)");
    private static final Pattern ARRAY = Pattern.compile("_(\\w+)|(.*)\\[]");

    private static final int FULL_WIDTH = 38;

    /** Each goes from narrow to wide. */
    private static final List<List<String>> SEQUENCES = List.of(
            List.of("float4", "float8"),
            List.of("real", "float", "double"),
            List.of("timestamp_s", "timestamp_ms", "timestamp", "timestamp_ns"),
            List.of("bpchar", "char", "varchar", "tinytext", "text", "mediumtext", "longtext"),
            List.of("varbinary", "tinyblob", "blob", "mediumblob", "longblob"));

    private Widening() {}

    public static boolean widens(SqlType from, SqlType to) {
        return widens(from.sql().toLowerCase(Locale.ROOT), to.sql().toLowerCase(Locale.ROOT));
    }

    private static boolean widens(String from, String to) {
        Optional<String> element = element(from);
        if (element.isPresent() || element(to).isPresent()) {
            return element.isPresent()
                    && element(to).filter(wider -> widens(element.get(), wider)).isPresent();
        }
        Optional<NumberRange> range = NumberRange.of(from);
        if (range.isPresent()) {
            return to.equals("numeric")
                    || NumberRange.of(to)
                            .filter(wider -> wider.contains(range.get()) || gainsScaleAtFullWidth(range.get(), wider))
                            .isPresent();
        }
        Matcher old = TYPE.matcher(from);
        Matcher wide = TYPE.matcher(to);
        // What follows the size, such as a collation or a time zone, must stay.
        if (!old.matches() || !wide.matches() || !old.group(3).equals(wide.group(3))) {
            return false;
        } else if (old.group(1).equals(wide.group(1))) {
            return grows(old.group(1), old.group(2), wide.group(2));
        }
        return SEQUENCES.stream()
                        .anyMatch(names -> names.contains(old.group(1))
                                && names.indexOf(old.group(1)) < names.indexOf(wide.group(1)))
                && (wide.group(2) == null || atLeast(wide.group(2), old.group(2)));
    }

    /** A sum has all the digits that its engine allows, so it gains decimals only by giving up others. Its values decide. */
    private static boolean gainsScaleAtFullWidth(NumberRange from, NumberRange to) {
        return to.max().precision() >= FULL_WIDTH && to.scale() > from.scale();
    }

    private static Optional<String> element(String type) {
        Matcher array = ARRAY.matcher(type);
        return array.matches() ? Optional.of(array.group(array.group(1) == null ? 2 : 1)) : Optional.empty();
    }

    private static boolean grows(String name, @Nullable String size, @Nullable String newSize) {
        if (name.equals("enum") || name.equals("set")) {
            return newSize != null && newSize.startsWith(size + ",");
        } else if (!name.matches("(var|bp)?char|varbi(t|nary)|(date)?time(stamp)?(tz)?")) {
            return false;
        }
        // A time with no precision has the most digits on one engine and none on another, so its values decide.
        return newSize == null
                ? !name.equals("datetime")
                : size == null ? name.contains("time") : atLeast(newSize, size);
    }

    private static boolean atLeast(String size, @Nullable String other) {
        return other != null
                && size.matches("\\d+")
                && other.matches("\\d+")
                && Long.parseLong(size) >= Long.parseLong(other);
    }
}

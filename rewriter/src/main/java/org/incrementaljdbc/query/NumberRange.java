package org.incrementaljdbc.query;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values that a type of exact numbers can hold: those from {@code min} to {@code max} with so many decimals. */
public record NumberRange(BigDecimal min, BigDecimal max, int scale) {
    private static final Pattern DECIMAL = Pattern.compile("(?:numeric|decimal)\\((\\d+), ?(-?\\d+)\\).*");

    /** Empty for other types, and for a decimal with no stated precision. */
    public static Optional<NumberRange> of(String type) {
        String sql = type.toLowerCase(Locale.ROOT);
        Matcher decimal = DECIMAL.matcher(sql);
        if (decimal.matches()) {
            int scale = Integer.parseInt(decimal.group(2));
            BigDecimal max = BigDecimal.TEN
                    .pow(Integer.parseInt(decimal.group(1)))
                    .subtract(BigDecimal.ONE)
                    .movePointLeft(scale);
            return Optional.of(new NumberRange(sql.contains("unsigned") ? BigDecimal.ZERO : max.negate(), max, scale));
        }
        int bits = switch (sql.replaceFirst("^u?(\\w+).*", "$1")) {
            case "tinyint" -> 8;
            case "smallint", "int2" -> 16;
            case "mediumint" -> 24;
            case "int", "integer", "int4" -> 32;
            case "bigint", "int8" -> 64;
            case "hugeint" -> 128;
            default -> 0;
        };
        if (bits == 0 || sql.endsWith("]")) {
            return Optional.empty();
        }
        BigDecimal count = BigDecimal.valueOf(2).pow(bits);
        BigDecimal min = sql.startsWith("u") || sql.contains("unsigned")
                ? BigDecimal.ZERO
                : BigDecimal.valueOf(2).pow(bits - 1).negate();
        return Optional.of(new NumberRange(min, min.add(count).subtract(BigDecimal.ONE), 0));
    }

    boolean contains(NumberRange other) {
        return min.compareTo(other.min) <= 0 && max.compareTo(other.max) >= 0 && scale >= other.scale;
    }
}

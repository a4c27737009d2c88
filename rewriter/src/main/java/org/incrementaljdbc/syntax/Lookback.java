package org.incrementaljdbc.syntax;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How far behind the watermark a row may arrive. */
public sealed interface Lookback {
    /** A bare number: of a numeric watermark's units, or of batches. */
    record Amount(BigDecimal value) implements Lookback {
        @Override
        public String toString() {
            return value.toPlainString();
        }
    }

    /** The greatest stamps of a source, this many different ones. It is the same whatever their unit. */
    record Stamps(int count) implements Lookback {
        @Override
        public String toString() {
            return "the greatest " + count + " stamps";
        }
    }

    /** A length of time. Months stand apart because their length varies. */
    record Span(long months, BigDecimal seconds) implements Lookback {
        private static final long DAY = 86_400;
        private static final Pattern TERM = Pattern.compile("\\G\\s*(\\d{1,12}(?:\\.\\d{1,6})?)\\s*([a-z]+)\\s*");

        public static Span ofDays(int days) {
            return new Span(0, BigDecimal.valueOf(days * DAY));
        }

        @Override
        public String toString() {
            boolean wholeDays = seconds.signum() > 0
                    && seconds.remainder(BigDecimal.valueOf(DAY)).signum() == 0;
            String rest = wholeDays ? seconds.longValue() / DAY + " days" : seconds.toPlainString() + " seconds";
            return months == 0 ? rest : months + " months" + (seconds.signum() == 0 ? "" : " " + rest);
        }

        private static Optional<Lookback> parse(String text) {
            long months = 0;
            BigDecimal seconds = BigDecimal.ZERO;
            int end = 0;
            for (Matcher term = TERM.matcher(text); term.find(); end = term.end()) {
                BigDecimal count = new BigDecimal(term.group(1));
                String unit = term.group(2).replaceFirst("(?<=..)s$", "");
                String unitSeconds = secondsIn(unit);
                if (unitSeconds != null) {
                    seconds = seconds.add(count.multiply(new BigDecimal(unitSeconds)));
                } else if (count.scale() == 0 && (unit.equals("month") || unit.equals("year"))) {
                    months += count.longValue() * (unit.equals("year") ? 12 : 1);
                } else {
                    return Optional.empty();
                }
            }
            return end > 0 && end == text.length() ? Optional.of(new Span(months, seconds)) : Optional.empty();
        }

        private static @Nullable String secondsIn(String unit) {
            return switch (unit) {
                case "microsecond" -> "0.000001";
                case "millisecond", "ms" -> "0.001";
                case "second", "sec", "s" -> "1";
                case "minute", "min" -> "60";
                case "hour", "h" -> "3600";
                case "day", "d" -> "86400";
                case "week" -> "604800";
                default -> null;
            };
        }
    }

    static Optional<Lookback> parse(String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        return lower.matches("\\d{1,30}(\\.\\d{1,9})?")
                ? Optional.of(new Amount(new BigDecimal(lower)))
                : Span.parse(lower);
    }
}

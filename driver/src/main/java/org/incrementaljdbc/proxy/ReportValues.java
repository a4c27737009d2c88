package org.incrementaljdbc.proxy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a report's text, numbers and times as the Java types that clients ask for. */
final class ReportValues {

    private static final Map<Class<?>, Function<BigDecimal, Object>> FROM_NUMBER = Map.of(
            BigDecimal.class, number -> number,
            BigInteger.class, BigDecimal::toBigIntegerExact,
            Long.class, BigDecimal::longValueExact,
            Integer.class, BigDecimal::intValueExact,
            Short.class, BigDecimal::shortValueExact,
            Double.class, BigDecimal::doubleValue);

    private static final Map<Class<?>, Function<ZonedDateTime, Object>> FROM_TIME = Map.of(
            ZonedDateTime.class, time -> time,
            Instant.class, ZonedDateTime::toInstant,
            LocalDateTime.class, ZonedDateTime::toLocalDateTime,
            Timestamp.class, time -> Timestamp.from(time.toInstant()),
            Date.class, time -> Date.valueOf(time.toLocalDate()));

    private ReportValues() {}

    /** Empty if the value is not of that kind, or does not fit. */
    static <T> Optional<T> convert(Object value, Class<T> type) {
        if (type.isInstance(value)) {
            return Optional.of(type.cast(value));
        }
        if (type == String.class) {
            return Optional.of(type.cast(value.toString()));
        }
        if (value instanceof OffsetDateTime time) {
            return Optional.ofNullable(FROM_TIME.get(type))
                    .map(convert -> type.cast(convert.apply(time.atZoneSameInstant(ZoneId.systemDefault()))));
        }
        try {
            return Optional.ofNullable(FROM_NUMBER.get(type))
                    .map(convert -> type.cast(convert.apply(new BigDecimal(value.toString()))));
        } catch (NumberFormatException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}

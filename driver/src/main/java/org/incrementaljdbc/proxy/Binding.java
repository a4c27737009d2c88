package org.incrementaljdbc.proxy;

import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Method;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** One recorded call of a parameter setter, such as {@code setTimestamp(2, stamp, calendar)}. */
final class Binding {

    private final Method setter;
    private final int index;
    private final @Nullable Object[] arguments;

    Binding(Method setter, int index, @Nullable Object[] arguments) {
        this.setter = setter;
        this.index = index;
        this.arguments = Arrays.stream(arguments).map(Binding::snapshot).toArray();
    }

    /** Makes the same call on a real statement, where the parameter has another index. */
    void replay(PreparedStatement real, int realIndex) throws SQLException {
        @Nullable Object[] shifted = arguments.clone();
        shifted[0] = realIndex;
        Reflection.invoke(setter, real, shifted);
    }

    /** The Java value, in a form that needs none of the setter's other arguments. */
    @Nullable
    Object value() throws SQLException {
        Object value = setter.getName().equals("setNull") ? null : arguments[1];
        if (value instanceof InputStream || value instanceof Reader) {
            throw Misuse.STREAMED_PARAMETER.error(index);
        }
        return value instanceof java.util.Date moment && arguments[arguments.length - 1] instanceof Calendar calendar
                ? inZoneOf(calendar, moment)
                : value;
    }

    @SuppressWarnings("JavaUtilDate") // JDBC's setters take nothing newer.
    private static Object inZoneOf(Calendar calendar, java.util.Date moment) {
        Instant instant =
                moment instanceof Timestamp stamp ? stamp.toInstant() : Instant.ofEpochMilli(moment.getTime());
        OffsetDateTime zoned =
                OffsetDateTime.ofInstant(instant, calendar.getTimeZone().toZoneId());
        if (moment instanceof Date) {
            return zoned.toLocalDate();
        }
        return moment instanceof Time ? zoned.toLocalTime() : zoned;
    }

    /** Callers reuse mutable values between the entries of a batch. */
    @SuppressWarnings("JavaUtilDate")
    private static @Nullable Object snapshot(@Nullable Object argument) {
        if (argument instanceof java.util.Date moment) {
            return moment.clone();
        }
        if (argument instanceof Calendar calendar) {
            return calendar.clone();
        }
        return argument instanceof byte[] bytes ? bytes.clone() : argument;
    }
}

package org.incrementaljdbc.session;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An {@link SQLException} on its way through code that knows no JDBC. */
public final class DatabaseFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The line that pgjdbc adds to a message, in the JVM's language. It counts in SQL that the user has never seen. */
    private static final Pattern POSITION =
            Pattern.compile("\\R\\h+(?:Po[sz]\\p{L}+|Позиция|位置|위치)\\h?[:：] ?(\\d{1,9})");

    private final SQLException exception;
    private final String sql;

    public DatabaseFailure(SQLException exception, String sql) {
        super(
                POSITION.matcher(StackTraces.removedFrom(requireNonNullElse(exception.getMessage(), "")))
                        .replaceAll(""),
                exception,
                true,
                false);
        this.exception = exception;
        this.sql = sql;
    }

    public SQLException exception() {
        return exception;
    }

    /** The statement that failed, or nothing. */
    public String sql() {
        return sql;
    }

    public String sqlState() {
        return requireNonNullElse(exception.getSQLState(), "");
    }

    public String text() {
        return requireNonNullElse(getMessage(), "");
    }

    /** The character of {@link #sql()} at which pgjdbc puts the fault, from 1. It outlives a rewording of the error. */
    public OptionalInt position() {
        for (Throwable cause = exception; cause != null; cause = cause.getCause()) {
            Matcher position = POSITION.matcher(String.valueOf(cause.getMessage()));
            if (position.find()) {
                return OptionalInt.of(Integer.parseInt(position.group(1)));
            }
        }
        return OptionalInt.empty();
    }
}

package org.incrementaljdbc.run;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.Place;
import org.incrementaljdbc.syntax.Request;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Makes the exception that the user sees. It names the table, and a database's error keeps its SQLSTATE. */
public final class Errors {
    private static final String READ_ONLY = "25006";

    private Errors() {}

    public static SQLException toSqlException(
            RuntimeException error, @Nullable Request request, @Nullable Engine engine) {
        String subject = Optional.ofNullable(request)
                .flatMap(Request::subject)
                .map(table -> Refusal.subject(table) + ": ")
                .orElse("");
        SQLException exception;
        if (error instanceof DatabaseFailure failure) {
            SQLException cause = failure.exception();
            String message = subject
                    + (request instanceof Command command && engine != null ? place(failure, command, engine) : "")
                    + failure.text()
                    + (failure.sqlState().equals(READ_ONLY)
                            ? ". The session or server is read-only. Use a writable one"
                            : "");
            exception = reworded(cause, message);
        } else {
            exception = new SQLException(
                    subject + error.getMessage(), ((Refusal) error).problem().sqlState());
        }
        Arrays.stream(error.getSuppressed()).forEach(exception::addSuppressed);
        return exception;
    }

    /** One error for a refresh of many tables. It names each, has the first one's SQLSTATE, and chains them all. */
    public static SQLException ofMany(List<SQLException> errors, int tables, int done) {
        if (tables == 1) {
            return errors.get(0);
        }
        String heading = (tables - done) + " of " + tables + " incremental tables were not refreshed";
        SQLException all = reworded(
                errors.get(0),
                errors.stream().map(SQLException::getMessage).collect(joining("\n", heading + "\n", "")));
        errors.forEach(all::setNextException);
        return all;
    }

    private static SQLException reworded(SQLException cause, String message) {
        return cause instanceof SQLTimeoutException
                ? new SQLTimeoutException(message, cause.getSQLState(), cause.getErrorCode(), cause)
                : new SQLException(message, cause.getSQLState(), cause.getErrorCode(), cause);
    }

    /** The engine counts from the start of the SQL that it got, which the user has never seen. */
    private static String place(DatabaseFailure failure, Command command, Engine engine) {
        Command inner = command instanceof Command.Explain explain ? explain.command() : command;
        Tokens select = inner instanceof Command.Create create
                ? create.definition().select()
                : inner instanceof Command.SetSelect alter ? alter.select() : null;
        OptionalInt offset = engine.offsetOf(failure);
        int start = select == null ? -1 : failure.sql().indexOf(select.text());
        if (select == null || start < 0 || offset.orElse(-1) < start) {
            return "";
        }
        Place place = select.placeInText(offset.getAsInt() - start);
        return "at line " + place.line() + ", column " + place.column() + ": ";
    }

    /** The same error, saying what was being done. */
    public static RuntimeException during(String activity, RuntimeException error) {
        if (error instanceof Refusal refusal) {
            return refusal.during(activity);
        } else if (error instanceof DatabaseFailure failure) {
            SQLException cause = failure.exception();
            return new DatabaseFailure(reworded(cause, activity + ": " + failure.text()), failure.sql());
        }
        return error;
    }
}

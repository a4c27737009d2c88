package org.incrementaljdbc.cli.output;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.report.PartialReport;

/** What ends a command, or one table's part in it, in words for the user. */
public final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    private final Exit exit;

    public Failure(Exit exit, String message) {
        super(message);
        this.exit = exit;
    }

    public Failure(Exit exit, String message, Throwable cause) {
        super(message, cause);
        this.exit = exit;
    }

    /** {@code action} is such as "read" or "write". */
    public static Failure cannot(String action, Object file, IOException cause) {
        return new Failure(Exit.MISUSED, "cannot " + action + " " + file + ": " + why(cause), cause);
    }

    private static String why(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or directory";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
        }
        return String.valueOf(failure instanceof FileSystemException file ? file.getReason() : failure.getMessage());
    }

    /** The report on the other tables, if a refresh of many failed for only some. */
    public Optional<Sheet> partialReport() {
        return Optional.ofNullable(getCause()).flatMap(PartialReport::of).map(Sheet::of);
    }

    /** That of the statement which failed, or nothing. */
    public String sqlState() {
        return getCause() instanceof SQLException cause ? Objects.toString(cause.getSQLState(), "") : "";
    }

    /** Whether the driver refused the statement, and not the database. */
    public boolean isRefusal() {
        return getCause() instanceof SQLException cause
                && cause.getCause() == null
                && getMessage().startsWith(Refusal.subject(""));
    }

    public Exit exit() {
        return exit;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}

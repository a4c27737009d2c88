package org.incrementaljdbc.cli.database;

import static java.util.Objects.requireNonNull;

import java.io.Console;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.incrementaljdbc.IncrementalDriver;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.session.BadSettings;
import org.jspecify.annotations.Nullable;

/** Opens connections through the driver, and asks for a password only once the server has. */
public final class Connector {
    private final Login login;
    private final Duration timeout;
    private final Screen screen;
    private final Stop stop;
    private @Nullable Console prompt;

    /** The timeout is for each statement, and zero is none. */
    public Connector(Login login, Duration timeout, @Nullable Console prompt, Screen screen, Stop stop) {
        this.login = login;
        this.timeout = timeout;
        this.prompt = prompt;
        this.screen = screen;
        this.stop = stop;
    }

    /** For a command that has no use for a new, empty database. */
    public Database openExisting() throws Failure {
        Optional<Path> missing = login.duckDbFile().filter(Files::notExists);
        if (missing.isPresent()) {
            throw new Failure(Exit.MISUSED, "there is no database " + missing.get() + ". Check the path in the URL");
        }
        return open();
    }

    public Database open() throws Failure {
        try {
            Connection connection = connect();
            stop.connected();
            return new Database(connection, (int) timeout.toSeconds(), screen, stop);
        } catch (SQLException e) {
            Exit exit = e instanceof BadSettings ? Exit.MISUSED : Exit.UNREACHABLE;
            throw new Failure(exit, "cannot connect: " + e.getMessage() + hint(e), e);
        }
    }

    private Connection connect() throws SQLException {
        // Only the first connection may ask: nobody is there when a long watch connects again.
        Console console = prompt;
        prompt = null;
        try {
            return requireNonNull(new IncrementalDriver().connect(login.url, login.properties));
        } catch (SQLException e) {
            char[] typed = console != null && lacksPassword(e) ? console.readPassword("Password: ") : null;
            if (typed == null) {
                throw e;
            }
            login.setPassword(new String(typed));
            return connect();
        }
    }

    private String hint(SQLException failure) {
        if (String.valueOf(failure.getMessage()).startsWith("No driver")) {
            return "\nHere, --driver JAR does that.";
        }
        return lacksPassword(failure) ? "\nIf it takes a password, put that in INCREMENTAL_PASSWORD." : "";
    }

    /** SQLSTATE class 28 is a refused login. PostgreSQL's driver says 08004 when it has no password to send. */
    private boolean lacksPassword(SQLException failure) {
        return !login.hasPassword()
                && !String.valueOf(failure.getMessage()).matches("(?s).*role .* does not exist.*")
                && String.valueOf(failure.getSQLState()).matches("28...|08004");
    }
}

package org.incrementaljdbc.session;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.incrementaljdbc.progress.Progress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One call's use of the real connection: its SQL, its waiting and its other connections. Failures arrive as {@link DatabaseFailure}. */
public final class Session {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);

    /** Makes a value of something from JDBC. */
    public interface Reader<S, T> {
        T read(S from) throws SQLException;
    }

    /** Sends a text in a way of its own. */
    public interface Sender {
        void send(Connection connection, String text) throws SQLException;
    }

    /** Takes the row that a result is at. */
    public interface RowHandler {
        void handle(ResultSet row) throws SQLException;
    }

    private final Wire wire;
    private final Opener opener;
    private final Consumer<Progress> listener;
    private final boolean queues;
    private final Remotes remotes;
    private final TableDefaults defaults;

    public Session(Connection connection, Cancellation cancellation) {
        this(connection, cancellation, Opener.NONE);
    }

    public Session(Connection connection, Cancellation cancellation, Opener opener) {
        this(new Wire(connection, cancellation), opener, progress -> {}, true, Remotes.NONE, TableDefaults.NONE);
    }

    private Session(
            Wire wire,
            Opener opener,
            Consumer<Progress> listener,
            boolean queues,
            Remotes remotes,
            TableDefaults defaults) {
        this.wire = wire;
        this.opener = opener;
        this.listener = listener;
        this.queues = queues;
        this.remotes = remotes;
        this.defaults = defaults;
    }

    /** A session for undoing things, which neither a cancel nor the deadline may stop. */
    public Session unstoppable() {
        return new Session(wire.connection(), new Cancellation(0));
    }

    public Session reportingTo(Consumer<Progress> listener) {
        return new Session(wire, opener, listener, queues, remotes, defaults);
    }

    /** Tells the application's listener, whose failure must not undo the work. */
    public void report(Progress progress) {
        try {
            listener.accept(progress);
        } catch (RuntimeException e) {
            LOG.warn("the progress listener failed", e);
        }
    }

    /** A session that throws {@link TableBusy} where another would wait for someone else's refresh. */
    public Session impatient() {
        return new Session(wire, opener, listener, false, remotes, defaults);
    }

    /** Whether it waits for someone else's refresh. */
    public boolean queues() {
        return queues;
    }

    /** Gives someone else's refresh a little time to end. */
    public void queue(Duration time) {
        if (!queues) {
            throw new TableBusy();
        }
        pause(time);
    }

    /** Starts a pool of other connections, which the caller must close. */
    public SidePool sides(int size) {
        return new SidePool(this::openOther, wire.cancellation(), defaults, size);
    }

    /** Starts to open one other connection, which the caller must close. This call's cancel reaches it. */
    public SideConnection side() {
        Cancellation cancellation = wire.cancellation().fork();
        return new SideConnection(
                this::openOther,
                other -> new Session(
                        new Wire(other, cancellation), Opener.NONE, progress -> {}, true, remotes, defaults));
    }

    @SuppressWarnings("ReferenceEquality") // A proxy may forward equals.
    private Connection openOther() throws SQLException {
        Connection other = opener.open();
        if (other == wire.connection()) {
            throw new SQLException("the data source has only one connection", "08004");
        }
        return other;
    }

    public Session importingFrom(Remotes remotes) {
        return new Session(wire, opener, listener, queues, remotes, defaults);
    }

    public Session with(TableDefaults defaults) {
        return new Session(wire, opener, listener, queues, remotes, defaults);
    }

    public TableDefaults defaults() {
        return defaults;
    }

    public Remotes remotes() {
        return remotes;
    }

    /** A source database by its resolved name. The caller must close it. */
    public Remote remote(String name) {
        return new Remote(remotes.address(name), wire.cancellation());
    }

    /** Has this done to each statement with parameters, before it runs. */
    public void prepareWith(Consumer<PreparedStatement> setUp) {
        wire.prepareWith(setUp);
    }

    /** Sends something by the real driver's own API. Only the text is logged. */
    public void send(String text, Sender sender) {
        wire.send(text, sender);
    }

    /** Hands over each row of a result that may not fit in memory. */
    public void stream(String sql, int fetchSize, RowHandler handler) {
        wire.stream(sql, fetchSize, handler);
    }

    /**
     * Sends one statement along with the next, which spares a round trip. Only for a driver that takes several statements in one
     * text, and a statement with none of the user's SQL. If it has parameters, the next must have none of that either. If it fails,
     * so does the next.
     */
    public void defer(String sql, String... parameters) {
        wire.defer(new Sql(sql, parameters));
    }

    /** Defers what these calls execute. They get no update counts. */
    public void deferring(Runnable writes) {
        wire.deferring(writes);
    }

    /** Defers what these calls execute, which may hold the user's SQL. The last one's update count comes once it has been sent. */
    public void batch(Runnable writes, LongConsumer count) {
        wire.batch(writes, count);
    }

    /**
     * Sends the asker's first query after the next statement, in the same round trip, and keeps the answer until that query is asked
     * or something is written. The asker is stopped at the query, so it must do nothing before it. The limits of {@link #defer}
     * hold for both statements.
     */
    public void readAhead(Runnable asker) {
        wire.ahead().note(asker);
    }

    /** How many statements have been sent or deferred, those read ahead aside. */
    public int statements() {
        return wire.statements();
    }

    /** How long its statements have taken so far. Unlike the time between them, that says nothing of how warm the JVM is. */
    public Duration time() {
        return wire.time();
    }

    /** For a transaction that is about to be rolled back. */
    public void forgetDeferred() {
        wire.forgetDeferred();
    }

    /** Returns the update count, or 0 if there is none. */
    public long execute(String sql, String... parameters) {
        return wire.write(new Sql(sql, parameters));
    }

    public <T> List<T> query(String sql, Reader<ResultSet, T> row, String... parameters) {
        ReadAhead.Query<T> query = new ReadAhead.Query<>(new Sql(sql, parameters), row);
        return wire.ahead().answer(query).orElseGet(() -> wire.run(query.sql(), query::read));
    }

    public <T> Optional<T> first(String sql, Reader<ResultSet, T> row, String... parameters) {
        return query(sql, row, parameters).stream().findFirst();
    }

    /** The first column of each row. */
    public List<String> strings(String sql, String... parameters) {
        return query(sql, row -> row.getString(1), parameters);
    }

    public <T> T describe(String sql, Reader<ResultSetMetaData, T> columns) {
        return wire.run(new Sql(sql), statement -> {
            try (ResultSet rows = statement.getResultSet()) {
                return columns.read(rows.getMetaData());
            }
        });
    }

    /** The same for a driver that knows a query's columns without running it. */
    public <T> T describePrepared(String sql, Reader<ResultSetMetaData, T> columns) {
        try (PreparedStatement statement = wire.connection().prepareStatement(sql)) {
            return columns.read(statement.getMetaData());
        } catch (SQLException e) {
            throw new DatabaseFailure(e, sql);
        }
    }

    /** Asks the connection itself. */
    public <T> T ask(Reader<Connection, T> question) {
        try {
            return question.read(wire.connection());
        } catch (SQLException e) {
            throw new DatabaseFailure(e, "");
        }
    }

    /** Whether the call was cancelled, or is past its deadline. */
    public boolean isStopped() {
        return wire.cancellation().isCancelled() || wire.cancellation().isOverdue();
    }

    /** False if no statement can succeed now: the call is stopped, the transaction aborted or the connection lost. */
    public boolean isUsable() {
        try {
            return !isStopped() && !strings("SELECT 1").isEmpty();
        } catch (DatabaseFailure e) {
            return false;
        }
    }

    /** Waits a little, unless the call has been stopped. */
    public void pause(Duration time) {
        try {
            wire.cancellation().check();
            Thread.sleep(time.toMillis());
        } catch (SQLException e) {
            throw new DatabaseFailure(e, "");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DatabaseFailure(new SQLException("the thread was interrupted", "57014", e), "");
        }
    }

    /** Sends what was deferred. */
    public void flush() {
        wire.flush();
    }

    /** Runs several statements of ours in the caller's transaction, or else in one that ends with them. */
    public <T> T inOneTransaction(Supplier<T> work) {
        if (!ask(Connection::getAutoCommit)) {
            return work.get();
        }
        tell(connection -> connection.setAutoCommit(false));
        try {
            T result = work.get();
            tell(Connection::commit);
            return result;
        } catch (RuntimeException e) {
            tell(Connection::rollback);
            throw e;
        } finally {
            tell(connection -> connection.setAutoCommit(true));
        }
    }

    private interface Order {
        void give(Connection connection) throws SQLException;
    }

    private void tell(Order order) {
        ask(connection -> {
            order.give(connection);
            return true;
        });
    }
}

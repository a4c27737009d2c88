package org.incrementaljdbc.session;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts SQL on a connection, where a cancel can reach it, and logs it. */
final class Wire {
    /** Users turn on the SQL log by this name. */
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);

    private final Connection connection;
    private final Cancellation cancellation;
    private final List<Deferred> deferred = new ArrayList<>();
    private final ReadAhead ahead = new ReadAhead();
    private int statements;
    private long nanos;
    private boolean defersWrites;
    private Consumer<PreparedStatement> preparing = statement -> {};

    /** @param count takes its update count. Only a statement that may hold the user's SQL has one */
    private record Deferred(Sql sql, @Nullable LongConsumer count) {}

    Wire(Connection connection, Cancellation cancellation) {
        this.connection = connection;
        this.cancellation = cancellation;
    }

    Connection connection() {
        return connection;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    void prepareWith(Consumer<PreparedStatement> setUp) {
        preparing = setUp;
    }

    ReadAhead ahead() {
        return ahead;
    }

    Duration time() {
        return Duration.ofNanos(nanos);
    }

    int statements() {
        return statements;
    }

    void defer(Sql sql) {
        flushUsersSqlBefore(sql);
        statements++;
        ahead.forgetAnswers();
        deferred.add(new Deferred(sql, null));
    }

    void batch(Runnable writes, LongConsumer count) {
        deferring(writes);
        deferred.add(new Deferred(deferred.remove(deferred.size() - 1).sql(), count));
    }

    /** The user's SQL may hold a ? that is an operator, so it cannot share a text with parameters. */
    private void flushUsersSqlBefore(Sql next) {
        if (!next.parameters().isEmpty() && deferred.stream().anyMatch(earlier -> earlier.count() != null)) {
            flush();
        }
    }

    void deferring(Runnable writes) {
        defersWrites = true;
        try {
            writes.run();
        } finally {
            defersWrites = false;
        }
    }

    long write(Sql sql) {
        if (defersWrites) {
            defer(sql);
            return 0;
        }
        ahead.forgetAnswers();
        return run(sql, Wire::updateCount);
    }

    private static long updateCount(Statement statement) throws SQLException {
        return Math.max(0, statement.getLargeUpdateCount());
    }

    void forgetDeferred() {
        ahead.forget();
        deferred.clear();
    }

    void flush() {
        if (!deferred.isEmpty()) {
            Deferred last = deferred.remove(deferred.size() - 1);
            long count = run(last.sql(), Wire::updateCount);
            Optional.ofNullable(last.count()).ifPresent(taker -> taker.accept(count));
        }
    }

    void send(String text, Session.Sender sender) {
        flush();
        statements++;
        ahead.forget();
        LOG.debug("sending: {}", text.replaceAll("\\R", "\n    "));
        try {
            sender.send(connection, text);
        } catch (SQLException e) {
            throw new DatabaseFailure(e, text);
        }
    }

    void stream(String sql, int fetchSize, Session.RowHandler handler) {
        send(sql, (real, query) -> {
            try (Statement statement = real.createStatement()) {
                statement.setFetchSize(fetchSize);
                cancellation.watch(statement, () -> handleRows(statement, query, handler));
            }
        });
    }

    private static long handleRows(Statement statement, String query, Session.RowHandler handler) throws SQLException {
        long count = 0;
        try {
            for (ResultSet rows = statement.executeQuery(query); rows.next(); count++) {
                handler.handle(rows);
            }
        } catch (RuntimeException e) {
            statement.cancel(); // or closing it would read all the rest
            throw e;
        }
        return count;
    }

    /** Sends what was deferred before it, and what is read ahead after it. */
    <T> T run(Sql sql, Session.Reader<Statement, T> result) {
        flushUsersSqlBefore(sql);
        statements++;
        List<Deferred> earlier = List.copyOf(deferred);
        List<ReadAhead.Query<?>> later = ahead.takeQueries(sql);
        List<Sql> all = new ArrayList<>(earlier.stream().map(Deferred::sql).toList());
        all.add(sql);
        later.forEach(query -> all.add(query.sql()));
        deferred.clear();
        String text = all.stream().map(Sql::text).collect(joining(";\n"));
        String[] parameters =
                all.stream().flatMap(each -> each.parameters().stream()).toArray(String[]::new);
        long start = System.nanoTime();

        try (Statement statement =
                parameters.length == 0 ? connection.createStatement() : connection.prepareStatement(text)) {
            if (statement instanceof PreparedStatement prepared) {
                preparing.accept(prepared);
            }
            statement.setFetchSize(0); // A cursor would outlive its result, and DDL on its tables would fail.
            return cancellation.watch(statement, () -> {
                execute(statement, text, parameters);
                for (Deferred each : earlier) {
                    if (each.count() != null) {
                        each.count().accept(updateCount(statement));
                    }
                    statement.getMoreResults();
                }
                T value = result.read(statement);
                for (ReadAhead.Query<?> query : later) {
                    statement.getMoreResults();
                    ahead.keep(query, statement);
                }
                return value;
            });
        } catch (SQLException e) {
            throw new DatabaseFailure(e, sql.text());
        } finally {
            nanos += System.nanoTime() - start;
            if (LOG.isDebugEnabled()) {
                LOG.debug(
                        "{} ms: {}",
                        TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - start) / 1000.0,
                        text.replaceAll("\\R", "\n    "));
            }
        }
    }

    private static void execute(Statement statement, String text, String[] parameters) throws SQLException {
        if (parameters.length == 0) {
            statement.execute(text);
            return;
        }
        PreparedStatement prepared = (PreparedStatement) statement;
        for (int i = 0; i < parameters.length; i++) {
            prepared.setString(i + 1, parameters[i]);
        }
        prepared.execute();
    }
}

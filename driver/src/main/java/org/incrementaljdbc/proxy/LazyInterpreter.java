package org.incrementaljdbc.proxy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.incrementaljdbc.lag.LagWatch;
import org.incrementaljdbc.progress.Progress;
import org.incrementaljdbc.progress.ProgressSource;
import org.incrementaljdbc.report.Outcome;
import org.incrementaljdbc.session.Cancellation;
import org.incrementaljdbc.session.Opener;
import org.incrementaljdbc.statement.Interpreter;
import org.incrementaljdbc.syntax.Script;
import org.jspecify.annotations.Nullable;

/** A connection's interpreter and its watch on lags, each made on first need. */
final class LazyInterpreter implements ProgressSource {

    private final Connection real;
    private final Properties properties;
    private final Opener opener;

    /** Threads may share a connection, but the steps of two refreshes must not interleave on it. */
    private final Lock turn = new ReentrantLock();

    private @Nullable Interpreter interpreter;
    private volatile @Nullable Consumer<Progress> listener;
    private volatile @Nullable LagWatch lagWatch;
    private volatile boolean knowsEngine;

    LazyInterpreter(Connection real, Properties properties, Opener opener) {
        this.opener = opener;
        this.real = real;
        this.properties = properties;
    }

    /** Empty when the text holds no statement of ours. A null is the real driver's to refuse. */
    List<Script.Part> split(@Nullable String sql) throws SQLException {
        return sql != null && Script.mayHoldOurs(sql) ? get().split(sql) : List.of();
    }

    Outcome execute(Script.Part part, @Nullable List<@Nullable Object> parameters, Cancellation cancellation)
            throws SQLException {
        return inTurn(() -> {
            LagWatch watch = lagWatch();
            try {
                return get().execute(part, parameters, cancellation);
            } finally {
                if (watch != null) {
                    watch.ran(part.text());
                }
            }
        });
    }

    <T> T inTurn(Cancellation.Work<T> work) throws SQLException {
        turn.lock();
        try {
            return work.run();
        } finally {
            turn.unlock();
        }
    }

    /** Null on an engine with no dialect. */
    @Nullable
    LagWatch lagWatch() throws SQLException {
        if (!knowsEngine) {
            lagWatch = LagWatch.of(real, properties, cancellation -> get().session(cancellation))
                    .orElse(null);
            knowsEngine = true;
        }
        return lagWatch;
    }

    /** Passes news to the watch, if there is one yet. */
    void tell(Consumer<LagWatch> news) {
        Optional.ofNullable(lagWatch).ifPresent(news);
    }

    @Override
    public void onProgress(@Nullable Consumer<Progress> listener) {
        this.listener = listener;
    }

    private void report(Progress progress) {
        Consumer<Progress> current = listener;
        if (current != null) {
            current.accept(progress);
        }
    }

    private synchronized Interpreter get() {
        if (interpreter == null) {
            interpreter = new Interpreter(real, properties, opener, this::report);
        }
        return interpreter;
    }
}

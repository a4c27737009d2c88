package org.incrementaljdbc.session;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** More connections to the same database, and threads to use them, for the length of one call. Its cancel reaches them. */
public final class SidePool implements AutoCloseable {

    /** Connections may come from the application's own pool, which may have none to spare. */
    static final Duration PATIENCE = Duration.ofSeconds(2);

    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final List<Connection> taken = new ArrayList<>();
    private final Cancellation cancellation;
    private final TableDefaults defaults;
    private final HikariDataSource pool;
    private final ExecutorService workers;

    SidePool(Opener opener, Cancellation cancellation, TableDefaults defaults, int size) {
        this.defaults = defaults;
        this.cancellation = cancellation;
        HikariConfig config = new HikariConfig();
        config.setPoolName("incremental-batches");
        config.setDataSource(new OpenerDataSource(opener));
        config.setMaximumPoolSize(size);
        config.setConnectionTimeout(PATIENCE.toMillis());
        config.setInitializationFailTimeout(-1);
        config.setThreadFactory(this::newThread);
        pool = new HikariDataSource(config);
        workers = Executors.newFixedThreadPool(size, this::newThread);
    }

    private Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "incremental-batches-" + threads.size());
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }

    /** A session that lasts until the pool is closed. */
    public Session take() {
        try {
            cancellation.check();
            Connection connection = pool.getConnection();
            taken.add(connection);
            return new Session(connection, cancellation.fork()).with(defaults);
        } catch (SQLException e) {
            throw new DatabaseFailure(e, "");
        }
    }

    /** Runs the tasks at once and waits for all of them. Each supplier returns or throws what its task did. */
    public <T> List<Supplier<T>> together(List<Supplier<T>> tasks) {
        List<CompletableFuture<Supplier<T>>> running = tasks.stream()
                .map(task -> CompletableFuture.supplyAsync(() -> outcomeOf(task), workers))
                .toList();
        return running.stream().map(CompletableFuture::join).toList();
    }

    private static <T> Supplier<T> outcomeOf(Supplier<T> task) {
        try {
            T value = task.get();
            return () -> value;
        } catch (RuntimeException e) {
            return () -> {
                throw e;
            };
        }
    }

    @Override
    public void close() {
        taken.forEach(SideConnection::closeQuietly);
        workers.shutdown();
        pool.close();
        // One may still be waiting for a connection.
        threads.forEach(Thread::interrupt);
        try {
            for (Thread thread : threads) {
                thread.join(PATIENCE.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

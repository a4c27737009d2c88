package org.incrementaljdbc.spring;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.incrementaljdbc.schedule.Schedule;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** One thread that refreshes the tables that are due. It borrows a connection only for each pass. */
final class BackgroundRefresh implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundRefresh.class);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);

    private final DataSource dataSource;
    private final List<RefreshListener> listeners;
    private volatile @Nullable Thread thread;
    private volatile @Nullable Statement running;

    BackgroundRefresh(DataSource dataSource, List<RefreshListener> listeners) {
        this.dataSource = dataSource;
        this.listeners = listeners;
    }

    @Override
    public void start() {
        Thread started = new Thread(this::run, "incremental-refresh");
        started.setDaemon(true);
        thread = started;
        started.start();
    }

    @Override
    public boolean isRunning() {
        return thread != null;
    }

    /** A refresh that is under way is cancelled, which rolls it back. */
    @Override
    public void stop() {
        Thread stopping = thread;
        thread = null;
        if (stopping == null) {
            return;
        }
        stopping.interrupt();
        cancel(running);
        try {
            stopping.join(TIME_TO_STOP.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void cancel(@Nullable Statement statement) {
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException e) {
            LOG.debug("a refresh ended before it could be cancelled", e);
        }
    }

    private boolean isWanted() {
        return Thread.currentThread().equals(thread);
    }

    private void run() {
        Schedule schedule = new Schedule();
        try {
            while (isWanted()) {
                Thread.sleep(pass(schedule).toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns how long to rest. */
    private Duration pass(Schedule schedule) {
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement()) {
            // Each table is then published by itself, and its failure is recorded.
            connection.setAutoCommit(true);
            running = statement;
            List<TableStatus> tables = TableStatus.all(statement);
            listeners.forEach(listener -> listener.listed(tables));
            List<TableStatus> watched = tables.stream()
                    .filter(table -> table.targetSeconds().isPresent())
                    .toList();
            return schedule.pass(watched, new Refresher(statement));
        } catch (SQLException | RuntimeException e) {
            Duration retry = schedule.afterFailure();
            if (isWanted()) {
                LOG.warn("cannot look at the incremental tables; next try in {} s", retry.toSeconds(), e);
            }
            return retry;
        } finally {
            running = null;
        }
    }

    private final class Refresher implements Schedule.Refresher<TableStatus, SQLException> {
        private final Statement statement;

        Refresher(Statement statement) {
            this.statement = statement;
        }

        @Override
        public Duration target(TableStatus table) {
            return Duration.ofSeconds(table.targetSeconds().orElseThrow());
        }

        @Override
        public boolean refresh(TableStatus table, Duration retry) throws SQLException {
            if (!isWanted()) {
                return false;
            }
            String sql = "REFRESH INCREMENTAL TABLE " + table.sqlName() + Schedule.REFRESH_CLAUSES;
            try (ResultSet report = statement.executeQuery(sql)) {
                while (report.next()) {
                    tell(report);
                }
                return true;
            } catch (SQLException e) {
                if (!isWanted() || statement.getConnection().isClosed()) {
                    throw e;
                }
                LOG.warn("a refresh failed; next try in {} s", retry.toSeconds(), e);
                listeners.forEach(listener -> listener.failed(table.name()));
                return false;
            }
        }

        /** A table that another instance is refreshing has no mode. */
        private void tell(ResultSet report) throws SQLException {
            String mode = report.getString("mode");
            if (mode != null) {
                String table = report.getString("table_name");
                Duration took = Duration.ofMillis(report.getLong("millis"));
                long rows = report.getLong("rows_inserted")
                        + report.getLong("rows_updated")
                        + report.getLong("rows_deleted");
                listeners.forEach(listener -> listener.refreshed(table, mode, took, rows));
            }
        }
    }
}

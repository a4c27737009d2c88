package org.incrementaljdbc.cli.watch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.database.Selection;
import org.incrementaljdbc.cli.database.Stop;
import org.incrementaljdbc.cli.database.Table;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.schedule.Schedule;

/** Looks at the tables' lag, refreshes those that are due, and sleeps until the next one is. */
public final class Watcher {
    private final Connector connector;
    private final Selection selection;
    private final Optional<Duration> defaultLag;
    private final Journal journal;
    private final Stop stop;
    private final Schedule schedule = new Schedule();

    public Watcher(Connector connector, Selection selection, Optional<Duration> defaultLag, Screen screen, Stop stop) {
        this.connector = connector;
        this.selection = selection;
        this.defaultLag = defaultLag;
        this.journal = new Journal(screen);
        this.stop = stop;
    }

    /** Returns when asked to stop. A failure before the first look is taken for a mistake, and ends the watch. */
    public void run() throws Failure {
        try (Database database = connector.open()) {
            requireTargets(selection.tables(database));
        } catch (Failure e) {
            if (e.exit() != Exit.STOPPED) {
                throw e;
            }
        }
        while (!stop.isRequested()) {
            stop.pause(connectAndWatch());
        }
        journal.stopped();
    }

    /** Returns how long to wait before connecting again. */
    private Duration connectAndWatch() {
        try (Database database = connector.open()) {
            while (true) {
                Duration rest = pass(database);
                // An exclusive database is let go while resting, or nobody could write to the sources.
                if (database.isExclusive()) {
                    return rest;
                }
                stop.pause(rest);
            }
        } catch (Failure e) {
            Duration retry = schedule.afterFailure();
            journal.interrupted(e, retry);
            return retry;
        }
    }

    private void requireTargets(List<Table> tables) throws Failure {
        for (Table table : tables) {
            if (!selection.names().isEmpty() && target(table).isEmpty()) {
                throw new Failure(Exit.MISUSED, table.name() + " has no target_lag. Set one, or give --lag");
            }
        }
    }

    /** Returns how long nothing will be due. */
    private Duration pass(Database database) throws Failure {
        List<Table> tables = new ArrayList<>(selection.existing(database));
        tables.removeIf(table -> target(table).isEmpty());
        journal.watching(tables);
        return schedule.pass(tables, new Schedule.Refresher<Table, Failure>() {
            @Override
            public Duration target(Table table) {
                return Watcher.this.target(table).orElseThrow();
            }

            @Override
            public boolean refresh(Table table, Duration retry) throws Failure {
                return Watcher.this.refresh(database, table, retry);
            }
        });
    }

    private boolean refresh(Database database, Table table, Duration retry) throws Failure {
        try {
            journal.refreshed(database.report("REFRESH INCREMENTAL TABLE", table, Schedule.REFRESH_CLAUSES));
            return true;
        } catch (Failure e) {
            if (e.exit() != Exit.FAILED) {
                throw e;
            }
            e.partialReport().ifPresent(journal::refreshed);
            journal.failed(e, retry);
            return false;
        }
    }

    private Optional<Duration> target(Table table) {
        return table.targetLagSeconds().stream()
                .mapToObj(Duration::ofSeconds)
                .findFirst()
                .or(() -> defaultLag);
    }
}

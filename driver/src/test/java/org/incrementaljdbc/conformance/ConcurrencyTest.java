package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.incrementaljdbc.testing.Refreshed;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class ConcurrencyTest extends EngineTestBase {
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE t";
    private static final String TOTALS = "SELECT kind, count(*) AS n FROM s GROUP BY kind";

    private final ExecutorService threads = Executors.newCachedThreadPool();

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, ts timestamp");
    }

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    record Table(String clauses, String query, int rows) {}

    static List<Table> tables() {
        return List.of(
                new Table("WITH (watermark = ts, strategy = 'append')", "SELECT kind FROM s", 2000),
                new Table("WITH (watermark = ts, deletes = 'keep', unique_key = id)", "SELECT id, kind FROM s", 2000),
                new Table("WITH (watermark = ts, deletes = 'keep', source_key = id)", TOTALS, 10),
                new Table("", "SELECT kind FROM s", 2000));
    }

    @EngineTest(cases = "tables")
    @Essential
    void refreshesAtOnceAllSucceedAndWriteEachRowOnce(Table table) throws Exception {
        create(table.clauses(), table.query());
        load(2000);

        assertThat(race(REFRESH, REFRESH, REFRESH, REFRESH)).isEqualTo(table.rows());

        assertExact();
    }

    @EngineTest
    void createsAtOnceMakeOneTable() throws Exception {
        load(100);
        String create = "CREATE INCREMENTAL TABLE IF NOT EXISTS t AS " + TOTALS;

        assertThat(race(create, create, create)).isEqualTo(10);

        db.assertHolds("t", TOTALS);
    }

    @EngineTest
    void dropsAtOnceAllSucceed() throws Exception {
        create("", TOTALS);
        String drop = "DROP INCREMENTAL TABLE IF EXISTS t";

        race(drop, drop, drop);

        assertThat(sandbox.tables()).containsExactly("s");
    }

    @EngineTest
    void aRefreshThatWaitedForAReplacementUsesTheNewLogic() throws Exception {
        create("", TOTALS);
        load(2000);
        String halved = TOTALS.replace("FROM s", "FROM s WHERE id > 1000");

        race(REFRESH, "CREATE OR REPLACE INCREMENTAL TABLE t AS " + halved, REFRESH + " FULL", REFRESH);

        db.assertHolds("t", halved);
    }

    @EngineTest
    void differentTablesRefreshAtOnce() throws Exception {
        create("", TOTALS);
        db.run("CREATE INCREMENTAL TABLE u AS " + TOTALS);
        load(2000);

        assertThat(race(REFRESH, "REFRESH INCREMENTAL TABLE u")).isEqualTo(20);
    }

    @EngineTest
    void aRefreshQueuesBehindAnOpenOneWhichBlocksNoReaderOrWriter() throws Exception {
        if (refusedWithoutTransactions()) {
            return;
        }
        create("", TOTALS);
        load(100);
        Client other = sandbox.connect();
        db.begin();
        refresh();

        other.run("UPDATE s SET kind = 0 WHERE id = 1");
        other.assertRows("SELECT count(*) FROM t", "0");
        Future<Refreshed> queued = threads.submit(() -> other.refresh("t"));
        assertThatThrownBy(() -> queued.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        db.commit();

        queued.get().wrote(0, 2, 0);
        assertExact();
    }

    @EngineTest
    void aRefreshDoesNotWaitForAWriter() {
        if (refusedWithoutTransactions()) {
            return;
        }
        load(100);
        create("", TOTALS);
        Client writer = sandbox.connectRaw();
        writer.begin();
        writer.run("UPDATE s SET kind = 0 WHERE id = 1", "DELETE FROM s WHERE id = 2");

        refreshExactly().wroteNothing();
        writer.commit();

        refreshExactly().wrote(0, 3, 0);
    }

    @EngineTest
    void theTimeoutStopsAQueuedRefresh() throws SQLException {
        if (refusedWithoutTransactions()) {
            return;
        }
        create("", TOTALS);
        load(100);
        Client other = sandbox.connect();
        db.begin();
        refresh();

        try (Statement statement = other.connection().createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute(REFRESH)).isInstanceOf(SQLException.class);
        }

        db.rollback();
        other.refresh("t").wrote(10, 0, 0);
    }

    @EngineTest
    void cancelStopsARunningRefreshAndLeavesTheTableAsItWas() throws Exception {
        create("", "SELECT count(*) AS n FROM s a, s b, s c WHERE a.id + b.id <> c.id");
        load(10_000);

        // The pauses put the cancels at different steps, and some just as a step ends.
        for (int pause : new int[] {1, 2, 3, 5, 8, 13, 21, 34, 200}) {
            try (Statement statement = db.connection().createStatement()) {
                Future<Boolean> endless = threads.submit(() -> statement.execute(REFRESH));
                while (!endless.isDone()) {
                    Thread.sleep(pause);
                    statement.cancel();
                }
                assertThatThrownBy(endless::get).hasCauseInstanceOf(SQLException.class);
            }
        }

        assertTable("0");
        db.run("DELETE FROM s WHERE id > 3");
        refreshExactly();
    }

    private void load(int rows) {
        db.run("INSERT INTO s SELECT n, n % 10, :day1 FROM " + engine.numbers(rows));
    }

    /** Runs each statement on its own connection, all at once, and returns how many rows they wrote together. */
    private int race(String... statements) throws Exception {
        CyclicBarrier start = new CyclicBarrier(statements.length);
        List<Callable<Integer>> racers = new ArrayList<>();
        for (String sql : statements) {
            Connection connection = sandbox.connect().connection();
            racers.add(() -> {
                try (Statement statement = connection.createStatement()) {
                    start.await();
                    return statement.executeUpdate(sql);
                }
            });
        }
        int written = 0;
        for (Future<Integer> racer : threads.invokeAll(racers)) {
            written += racer.get();
        }
        return written;
    }
}

package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.incrementaljdbc.testing.Steps;
import org.junit.jupiter.api.BeforeEach;

class MicrobatchTest extends EngineTestBase {
    private static final String DAILY = "WITH (event_time = ts, lookback = 1)";
    private static final String QUERY = "SELECT id, ts FROM s";

    @BeforeEach
    void createSource() {
        table("s", "id int, word varchar(9), ts timestamp", "1, '1', :day1", "2, '1', :day9", "3, '1', :day10");
    }

    static List<String> sizes() {
        return List.of("hour", "day", "month", "year");
    }

    @EngineTest(cases = "sizes")
    @Essential
    void rowsOnEitherSideOfABoundAreLoadedOnce(String size) {
        create("WITH (event_time = ts, lookback = 0, batch_size = '" + size + "')", QUERY);
        insert("s", "4, '1', TIMESTAMP '2024-12-31 23:59:59.999999'", "5, '1', :day367", "5, '1', :day367");

        refreshExactly().isIncremental().wrote(3, 0, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest
    @Essential
    void aWeekRunsFromMondayToSunday() {
        create("WITH (event_time = ts, lookback = 1, batch_size = 'week')", QUERY);
        insert("s", "4, '1', :day17");
        refreshExactly().wrote(1, 0, 0);

        insert("s", "5, '1', TIMESTAMP '2024-01-07 23:59:59.999999'", "6, '1', :day8", "7, '1', :day367");

        refresh().wrote(2, 0, 0);
        db.assertRows("SELECT id FROM t", "1", "2", "3", "4", "6", "7");
    }

    @EngineTest
    void theLookbackCountsBatchesFromTheLatestEventLoaded() {
        create(DAILY, QUERY);
        db.run("DELETE FROM s WHERE id < 3");
        insert("s", "4, '1', :day8", "5, '1', :day9", "6, '1', :day300");

        refresh().wrote(2, 0, 1);

        db.assertRows("SELECT id FROM t", "1", "3", "5", "6");
    }

    @EngineTest
    void aRecreatedSourceFillsTheBatchesThatTheTableLacksAndCostsNoKeptRow() {
        create(DAILY, QUERY);
        db.run("DROP TABLE s");
        table("s", "id int, ts timestamp", "2, :day9", "3, :day10", "4, :day3");
        if (!engine.has(Capability.TABLE_IDENTITY)) {
            refresh().wroteNothing();
            db.assertRows("SELECT id FROM t", "1", "2", "3");
            return;
        }

        refresh().wrote(1, 0, 0);
        db.assertRows("SELECT id FROM t", "1", "2", "3", "4");

        insert("s", "5, :day5");
        refresh().wroteNothing();
    }

    @EngineTest
    void anEventThatTheSelectPassesOverIsNotTheLatestLoaded() {
        insert("s", "0, '1', :day300");
        create(DAILY, QUERY + " WHERE id > 0");
        refresh();
        insert("s", "4, '1', :day11");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void aNewLookbackOrBatchSizeHoldsFromTheNextRefresh() {
        create(DAILY, QUERY);
        refresh();
        insert("s", "4, '1', :day5", "5, '1', :day2");

        db.run("ALTER INCREMENTAL TABLE t SET (lookback = '6 days')");
        refresh().wrote(1, 0, 0);
        db.run("ALTER INCREMENTAL TABLE t SET (lookback = 0, batch_size = 'month')");
        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void nullAndFarFutureTimesAreLoadedAndHideNothing() {
        insert("s", "4, '1', NULL", "5, '1', TIMESTAMP '9999-12-31 23:59:59'");
        create(DAILY, QUERY);
        assertExact();
        db.run("DELETE FROM s WHERE id = 4");
        insert("s", "6, '1', :day11", "7, '1', NULL");

        refreshExactly().wrote(2, 0, 1);
    }

    @EngineTest
    void anEmptyFirstBuildLosesNothing() {
        db.run("DELETE FROM s");
        create(DAILY, QUERY).wroteNothing();
        insert("s", "1, '1', :day1", "2, '1', :day50");

        refreshExactly().wrote(2, 0, 0);
    }

    @EngineTest
    void yearsOfEmptyBatchesCostNothing() {
        insert("s", "4, '1', TIMESTAMP '1990-01-01 00:00:00'");
        AtomicInteger steps = new AtomicInteger();

        Steps.connect(sandbox, real -> steps.incrementAndGet())
                .run(definition("WITH (event_time = ts, batch_size = 'hour', begin = '1980-01-01')", QUERY));

        db.assertHolds("t", QUERY);
        assertThat(steps.get()).isLessThan(1000);
    }

    static List<String> queriesThatFailOnAWord() {
        return List.of(
                "SELECT ts, CAST(word AS integer) AS n FROM s",
                "SELECT ts, id FROM s WHERE CAST(word AS integer) > 0",
                "SELECT CAST(ts AS date) AS ts, count(*) AS n FROM s GROUP BY CAST(ts AS date) HAVING sum(CAST(word AS integer)) > 0");
    }

    @EngineTest(cases = "queriesThatFailOnAWord")
    void aFailureNamesItsBatchAndKeepsTheOnesBefore(String query) {
        create(DAILY, query);
        insert("s", "4, '1', :day12", "5, '1', :day15", "6, 'x', :day17", "7, '1', :day19");

        if (!engine.has(Capability.STRICT_FILTERS) && query.contains("> 0")) {
            db.tryToRun("REFRESH INCREMENTAL TABLE t")
                    .ifPresentOrElse(
                            failure -> assertThat(failure.getMessage()).contains("in the batch"), this::assertExact);
            return;
        }
        db.fails("REFRESH INCREMENTAL TABLE t", "2024-01-17");
        db.assertRows("SELECT count(*) FROM t", "5");

        db.run("UPDATE s SET word = '1'");
        refreshExactly().wrote(2, 0, 0);
    }

    static List<String> endings() {
        return List.of("", " WITH NO DATA");
    }

    @EngineTest(cases = "endings")
    void aFirstBuildThatFailedGoesOnWhereItStopped(String ending) {
        String query = queriesThatFailOnAWord().get(0);
        insert("s", "4, 'x', :day12");
        db.tryToRun(definition(DAILY, query + ending));
        db.fails("REFRESH INCREMENTAL TABLE t", "2024-01-12");
        db.run("UPDATE s SET word = '2' WHERE id IN (1, 4)");

        refresh().wrote(1, 0, 0);

        db.assertRows("SELECT n FROM t", "1", "1", "1", "2");
    }

    static List<Integer> moments() {
        return List.of(36, 46, 56);
    }

    @EngineTest(cases = "moments")
    void aRefreshThatLostItsConnectionIsCompletedByTheNext(Integer moment) {
        create(DAILY, QUERY);
        insert("s", "4, '1', :day11", "5, '1', :day13", "6, '1', :day15", "7, '1', :day17", "8, '1', :day19");
        AtomicInteger steps = new AtomicInteger();
        Client doomed = Steps.connect(sandbox, real -> {
            if (steps.incrementAndGet() == moment) {
                real.close();
            }
        });

        doomed.fails("REFRESH INCREMENTAL TABLE t");

        refreshExactly();
    }

    @EngineTest
    void inTheCallersTransactionNoBatchIsCommitted() {
        if (refusedWithoutTransactions()) {
            return;
        }
        create(DAILY, QUERY);
        insert("s", "4, '1', :day11", "5, '1', :day12");

        db.begin();
        refreshExactly().wrote(2, 0, 0);
        db.rollback();

        refreshExactly().wrote(2, 0, 0);
    }

    @EngineTest
    void aKeyedRowMovesBetweenBatchesButMayNotRepeat() {
        create("WITH (strategy = 'microbatch', event_time = ts, lookback = 1, unique_key = id)", QUERY);
        db.run("UPDATE s SET ts = :day11 WHERE id = 1", "UPDATE s SET ts = :day9 WHERE id = 3");
        refreshExactly();

        insert("s", "2, '1', :day20");

        db.refuses("REFRESH INCREMENTAL TABLE t", "\\(2\\)", "2024-01-20");
    }

    @EngineTest
    void aWindowSeesRowsOutsideItsBatch() {
        create(DAILY, "SELECT ts, count(*) OVER (PARTITION BY word ORDER BY ts) AS so_far FROM s");
        insert("s", "4, '1', :day11");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void nothingLoadsARowFromBeforeBegin() {
        create("WITH (event_time = ts, begin = '2024-01-09')", QUERY);

        refresh().wroteNothing();
        db.report("REFRESH INCREMENTAL TABLE t FULL").wroteNothing();
        db.report("REFRESH INCREMENTAL TABLE t WHERE id > 0").wroteNothing();
        db.report("REFRESH INCREMENTAL TABLE t FROM '2023-01-01' TO '2025-01-01'")
                .wroteNothing();

        db.assertRows("SELECT id FROM t", "2", "3");
        assertThat(db.row("VERIFY INCREMENTAL TABLE t")).containsEntry("missing_rows", "0");
    }

    @EngineTest
    void aTableThatWasEmptiedIsLoadedAgain() {
        create(DAILY, QUERY);
        db.run("TRUNCATE TABLE t");

        refreshExactly().wrote(3, 0, 0);
    }
}

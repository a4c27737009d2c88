package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;

class WatermarkTest extends EngineTestBase {
    private static final String QUERY = "SELECT id, n FROM s";

    /** A type of stamp, with values in rising order: far behind, at the edge of the lookback, the latest, and newer. */
    record Stamps(String type, String lookback, String behind, String edge, String latest, String newer) {}

    static List<Stamps> stamps() {
        return List.of(
                new Stamps("timestamp", "", ":day16", ":day17", ":day20", ":day21"),
                new Stamps("timestamp", "'2 weeks'", ":day5", ":day6", ":day20", ":day21"),
                new Stamps(
                        "timestamp", "'90 minutes'", ":day19", "TIMESTAMP '2024-01-19 22:30:00'", ":day20", ":day21"),
                new Stamps("timestamp with time zone", "", ":day16", ":day17", ":day20", ":day21"),
                new Stamps("date", "", "DATE '2024-02-26'", "DATE '2024-02-27'", "DATE '2024-03-01'", ":day70"),
                new Stamps("date", "'1 hour'", ":day18", ":day20", ":day20", ":day21"),
                new Stamps("int", "10000", "39999", "40000", "50000", "50001"),
                new Stamps("int", "5", "-16", "-15", "-10", "0"),
                new Stamps("decimal(12, 3)", "0.5", "9.749", "9.750", "10.250", "10.251"),
                new Stamps(
                        "bigint",
                        "0",
                        "9007199254740994",
                        "9007199254740995",
                        "9007199254740995",
                        "9223372036854775807"));
    }

    @EngineTest(cases = "stamps")
    void readsFromTheLookbackOn(Stamps stamps) {
        table("s", "id int PRIMARY KEY, n int, ts " + stamps.type(), "1, 0, " + stamps.behind());
        insert("s", "2, 0, " + stamps.latest());
        String lookback = stamps.lookback().isEmpty() ? "" : ", lookback = " + stamps.lookback();
        create("WITH (watermark = ts, deletes = 'keep'" + lookback + ")", QUERY);
        refresh().isIncremental().wroteNothing();

        insert("s", "3, 0, " + stamps.behind(), "4, 0, " + stamps.edge(), "5, 0, " + stamps.latest());
        db.run("UPDATE s SET n = 1, ts = " + stamps.newer() + " WHERE id = 1");

        refresh().isIncremental().wrote(2, 1, 0);
        assertTable("1,1", "2,0", "4,0", "5,0");
        refresh().wroteNothing();
    }

    @EngineTest
    @Essential
    void writesOnlyTheRowsThatChanged() {
        createOver("", "1, 0, :day1", "2, 0, :day20", "3, 0, :day20", "4, 0, :day20");
        db.run("UPDATE s SET n = 1, ts = :day21 WHERE id IN (1, 2)", "UPDATE s SET ts = :day21 WHERE id = 3");
        insert("s", "5, 0, :day21");

        refreshExactly().isIncremental().wrote(1, 2, 0);
    }

    @EngineTest
    void aLongGapBetweenRefreshesLeavesNoHole() {
        createOver("", "1, 0, :day1");
        insert("s", "2, 0, :day2", "3, 0, :day100", "4, 0, :day300");

        refreshExactly().wrote(3, 0, 0);
    }

    @EngineTest
    void aTieInMicrosecondsIsRead() {
        String stamp = "TIMESTAMP '2024-03-01 08:00:00.999999'";
        createOver(", lookback = '0 seconds'", "1, 0, " + stamp);
        refresh();
        insert("s", "2, 0, " + stamp);
        db.run("UPDATE s SET n = 1 WHERE id = 1");

        refreshExactly().wrote(1, 1, 0);
    }

    @EngineTest
    @Essential
    void afterAnEmptyBuildAnyStampIsRead() {
        createOver("");
        refresh().wroteNothing();
        insert("s", "1, 0, TIMESTAMP '1500-01-01 00:00:00'", "2, 0, :day1");

        refreshExactly().wrote(2, 0, 0);
    }

    @EngineTest
    @Essential
    void rowsWithNoStampAreAlwaysRead() {
        createOver("", "1, 0, NULL", "2, 0, :day1", "3, 0, :day50");
        refresh().wroteNothing();
        db.run("UPDATE s SET n = 1, ts = NULL WHERE id < 3", "INSERT INTO s VALUES (4, 0, NULL)");

        refreshExactly().wrote(1, 2, 0);
    }

    static List<String> farFutures() {
        return List.of("TIMESTAMP '2900-01-01 00:00:00'", "TIMESTAMP '9999-12-31 23:59:59'");
    }

    @EngineTest(cases = "farFutures")
    void aFarFutureStampHidesNothing(String future) {
        createOver("", "1, 0, " + future);
        refresh();
        insert("s", "2, 0, :day1");
        refreshExactly().wrote(1, 0, 0);
        refresh();

        db.run("UPDATE s SET n = 1 WHERE id = 1", "INSERT INTO s VALUES (3, 0, :day2)");

        refreshExactly().wrote(1, 1, 0);
    }

    @EngineTest
    void aFarFutureDateHidesNothing() {
        table("s", "id int PRIMARY KEY, n int, ts date", "1, 0, DATE '2900-01-01'", "2, 0, DATE '2024-01-01'");
        create("WITH (watermark = ts, deletes = 'keep')", QUERY);
        refresh();
        insert("s", "3, 0, DATE '2024-01-02'");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void theLookbackDoesNotOverflowTheLeastNumber() {
        table("s", "id int PRIMARY KEY, n int, ts bigint", "1, 0, -9223372036854775807");
        create("WITH (watermark = ts, deletes = 'keep')", QUERY);
        insert("s", "2, 0, 0");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void theKeyMayBeTheWatermark() {
        table("s", "id int PRIMARY KEY, n int", "1, 0");
        create("WITH (watermark = id, deletes = 'keep')", QUERY);
        insert("s", "2, 0");

        refreshExactly().isIncremental().wrote(1, 0, 0);
    }

    @EngineTest
    void oneStrayLargeStampHidesNoLaterRow() {
        table("s", "id int PRIMARY KEY, n int, epoch bigint", "1, 0, 1767225601000");
        create("WITH (watermark = epoch, deletes = 'keep', source_key = id)", QUERY);
        refresh();
        insert("s", "2, 0, 1767225700");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void theDefaultLookbackOfANumberCountsStampsWhateverTheirUnit() {
        table("s", "id int PRIMARY KEY, n int, epoch bigint");
        db.run("INSERT INTO s SELECT n, 0, CAST(n AS decimal(18, 0)) * 1000000 FROM " + engine.numbers(10_100));
        create("WITH (watermark = epoch, deletes = 'keep', source_key = id)", QUERY);
        refresh();
        refresh();
        insert("s", "20001, 0, 200000000", "20002, 0, 5");

        refresh().wrote(1, 0, 0);

        db.assertRows("SELECT id FROM t WHERE id > 20000", "20001");
    }

    static List<String> expressions() {
        return List.of("'coalesce(edited, made)'", "'greatest(o.made, coalesce(o.edited, o.made))'");
    }

    @EngineTest(cases = "expressions")
    void aWatermarkMayBeAnExpression(String expression) {
        table("s", "id int PRIMARY KEY, n int, made timestamp, edited timestamp");
        insert("s", "1, 0, :day1, NULL", "2, 0, :day50, NULL");
        create("WITH (deletes = 'keep', watermark = " + expression + ")", "SELECT o.id, o.n FROM s o");
        db.run("UPDATE s SET n = 1, edited = :day51 WHERE id = 1", "INSERT INTO s VALUES (3, 0, :day51, NULL)");

        refreshExactly().isIncremental().wrote(1, 1, 0);
    }

    @EngineTest
    void theWatermarkIsTheSourcesColumnAndNotAnOutputOfThatName() {
        table("s", "id int PRIMARY KEY, born timestamp, ts timestamp", "1, :day300, :day1");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, born AS ts FROM s");
        refresh();
        insert("s", "2, :day1, :day2");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    @Essential
    void rowsEnterAndLeaveTheFilter() {
        table("s", "id int PRIMARY KEY, n int, ts timestamp", "1, 1, :day1", "2, 2, :day1", "3, 3, :day1");
        insert("s", "4, 1, :day1", "5, 1, :day50");
        create("WITH (watermark = ts, deletes = 'keep', unique_key = id)", QUERY + " WHERE n = 1 OR n = 2");
        db.run("UPDATE s SET n = CASE id WHEN 1 THEN 9 WHEN 3 THEN 2 END, ts = :day51 WHERE id < 4");

        refreshExactly().isIncremental().wrote(1, 0, 2);
    }

    @EngineTest
    void aRowLeavesAFilterOnTheWatermarkItself() {
        table("s", "id int PRIMARY KEY, n int, ts timestamp", "1, 0, :day1", "2, 0, :day9");
        create("WITH (watermark = ts, deletes = 'keep')", QUERY + " WHERE ts < :day10");
        db.run("UPDATE s SET ts = :day11 WHERE id = 1");

        refreshExactly().wrote(0, 0, 1);
    }

    @EngineTest
    void theFilterGuardsTheProjection() {
        table("s", "id int PRIMARY KEY, word varchar(9), ts timestamp", "1, '1', :day1");
        create(
                "WITH (watermark = ts, deletes = 'keep')",
                "SELECT id, CAST(word AS int) AS n FROM s WHERE word <> 'none'");
        db.run("UPDATE s SET word = 'none', ts = :day2", "INSERT INTO s VALUES (2, '2', :day2)");

        refreshExactly().wrote(1, 0, 1);
    }

    @EngineTest
    void compareNeedsNoStamp() {
        table("s", "id int PRIMARY KEY, n int, ts timestamp", "1, 0, :day1", "2, 0, :day50");
        create("", QUERY);
        db.run("UPDATE s SET n = 1 WHERE id = 1", "INSERT INTO s VALUES (3, 0, :day2)");

        refreshExactly().isIncremental().wrote(1, 1, 0);
    }

    private void createOver(String moreOptions, String... rows) {
        table("s", "id int PRIMARY KEY, n int, ts timestamp", rows);
        create("WITH (watermark = ts, deletes = 'keep', unique_key = id" + moreOptions + ")", QUERY);
    }

    @EngineTest
    void aRowThatLeavesTheWatermarkWhereItWasIsSeenAfterALull() {
        table("quiet", "id int PRIMARY KEY, ts timestamp", "1, :day50");
        create("WITH (watermark = ts, deletes = 'keep', unique_key = id)", "SELECT id, ts FROM quiet");
        refreshExactly().wroteNothing();
        refreshExactly().wroteNothing();
        insert("quiet", "2, :day49");

        refreshExactly().wrote(1, 0, 0);
    }
}

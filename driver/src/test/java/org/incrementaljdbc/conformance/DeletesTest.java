package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** Rows deleted at the source: applied or kept. */
class DeletesTest extends EngineTestBase {
    private static final String KEEP = "WITH (watermark = ts, deletes = 'keep', source_key = id)";
    private static final String APPLY = "WITH (watermark = ts, source_key = id)";
    private static final String ROWS = "SELECT id, n FROM s";
    private static final String TOTALS =
            "SELECT kind, count(*) AS c, sum(n) AS total, min(n) AS low FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, n int, ts timestamp");
        insert("s", "1, 7, 10, :day1", "2, 7, 20, :day50", "3, 8, 30, :day50");
    }

    static List<String> keepers() {
        return List.of(KEEP, "WITH (deletes = 'keep')", "WITH (watermark = ts, source_key = id, full_refresh = false)");
    }

    @EngineTest(cases = "keepers")
    void keptRowsStayWhetherOldOrRecent(String options) {
        create(options, ROWS);
        db.run("DELETE FROM s WHERE id < 3");

        refresh().isIncremental().wroteNothing();
        db.run("DELETE FROM s");
        refresh().wroteNothing();

        assertTable("1,10", "2,20", "3,30");
    }

    @EngineTest(cases = "keepers")
    void aRowThatLeavesTheFilterIsNotKept(String options) {
        create(options, ROWS + " WHERE n < 100");
        db.run("DELETE FROM s WHERE id = 1", "UPDATE s SET n = 100, ts = :day51 WHERE id = 2");

        refresh().wrote(0, 0, 1);

        assertTable("1,10", "3,30");
    }

    @EngineTest(cases = "keepers")
    @Essential
    void keptRowsStayCountedWhenTheirGroupIsRecomputed(String options) {
        create(options, TOTALS);
        db.run("DELETE FROM s", "INSERT INTO s VALUES (4, 7, 40, :day51)");

        refresh().wrote(0, 1, 0);

        assertTable("7,3,70,10", "8,1,30,30");
    }

    @EngineTest
    void aKeptRowStaysInItsWindowPartition() {
        create(KEEP, "SELECT id, rank() OVER (PARTITION BY kind ORDER BY n) AS place FROM s");
        db.run("DELETE FROM s WHERE id = 1", "INSERT INTO s VALUES (4, 7, 5, :day51)");

        refresh().wrote(1, 2, 0);

        assertTable("4,1", "1,2", "2,3", "3,1");
    }

    @EngineTest
    void aKeptRowStillJoinsAndFollowsTheOtherSide() {
        table("kinds", "id int PRIMARY KEY, label varchar(9), ts timestamp", "7, 'ant', :day1", "8, 'bee', :day1");
        create(KEEP + " REFRESH ON CHANGES IN (s, kinds)", "SELECT s.id, label FROM s JOIN kinds ON kinds.id = kind");
        db.run("DELETE FROM s WHERE id = 1", "DELETE FROM kinds WHERE id = 8");
        db.run("UPDATE kinds SET label = 'wasp', ts = :day2", "INSERT INTO s VALUES (4, 8, 0, :day51)");

        refresh().wrote(1, 2, 0);

        assertTable("1,wasp", "2,wasp", "3,bee", "4,bee");
    }

    @EngineTest
    void aRowThatComesBackReplacesItsKeptSelf() {
        create(KEEP, TOTALS);
        db.run("DELETE FROM s WHERE id = 1");
        refresh();
        insert("s", "1, 8, 11, :day51");

        refreshExactly().wrote(0, 2, 0);
    }

    @EngineTest
    void aLiveRowWinsOverAKeptOneWithItsKey() {
        create("WITH (watermark = ts, deletes = 'keep', unique_key = n)", "SELECT n, id FROM s");
        db.run("DELETE FROM s WHERE id = 1");
        refresh();
        insert("s", "4, 7, 10, :day51");

        refreshExactly().wrote(0, 1, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void aChangedPrimaryKeyIsADeleteAndAnInsert() {
        db.run("CREATE INCREMENTAL TABLE applied " + APPLY + " AS " + ROWS);
        create(KEEP, ROWS);
        db.run("UPDATE s SET id = 9, ts = :day51 WHERE id = 1");

        refresh().wrote(1, 0, 0);
        db.refresh("applied").wrote(1, 0, 1);

        assertTable("1,10", "9,10", "2,20", "3,30");
        db.assertHolds("applied", ROWS);
    }

    @EngineTest
    void fullPurgesKeptRowsFromTheHelpersToo() {
        create(KEEP, TOTALS);
        db.run("DELETE FROM s WHERE id = 1", "REFRESH INCREMENTAL TABLE t FULL");
        assertExact();

        insert("s", "4, 7, 40, :day51");
        refreshExactly().isIncremental();
    }

    static List<String> queries() {
        return List.of(ROWS, TOTALS);
    }

    @EngineTest(cases = "queries")
    void keptRowsSurviveAChangeToMostOfALargeTable(String query) {
        db.run("INSERT INTO s SELECT n + 10, n + 10, 0, :day50 FROM " + engine.numbers(12_000));
        create(KEEP, query);
        db.run("DELETE FROM s WHERE id = 3", "UPDATE s SET n = 1, ts = :day51 WHERE id > 10");

        refresh().wrote(0, 12_000, 0);
    }

    @EngineTest(cases = "queries")
    @Essential
    void applyRemovesOldAndRecentRows(String query) {
        create(APPLY, query);

        db.run("DELETE FROM s WHERE id = 1");
        refreshExactly().isIncremental();
        db.run("DELETE FROM s WHERE id = 3");
        refreshExactly().wrote(0, 0, 1);
        db.run("DELETE FROM s");
        refreshExactly().wrote(0, 0, 1);
    }

    static List<String> appliers() {
        return List.of(APPLY, "");
    }

    @EngineTest(cases = "appliers")
    void anEqualCountDoesNotHideADelete(String options) {
        create(options, ROWS + " WHERE n < 100");
        refresh();

        db.run("DELETE FROM s WHERE id = 1", "INSERT INTO s VALUES (4, 7, 100, :day51)");
        refreshExactly().wrote(0, 0, 1);
        db.run("DELETE FROM s WHERE id = 2", "INSERT INTO s VALUES (5, 7, 50, :day51)");
        refreshExactly().wrote(1, 0, 1);
    }

    @EngineTest(cases = "queries")
    void aRowThatArrivesBehindTheLookbackDoesNotHideADelete(String query) {
        create(APPLY, query);
        refresh();
        db.run("DELETE FROM s WHERE id = 3", "INSERT INTO s VALUES (4, 9, 40, :day2)");

        refreshExactly();
    }

    @EngineTest
    void byDefaultAWatermarkIsReportedAndExplainSaysHowToAvoidTheScan() {
        table("bare", "kind int, ts timestamp", "7, :day1", "7, :day50");
        create("WITH (tracking = 'watermark', watermark = ts)", "SELECT kind, count(*) AS c FROM bare GROUP BY kind");
        db.run("DELETE FROM bare WHERE ts = :day50");

        assertThat(refreshExactly().get("watermark")).startsWith("2024-01-01");
        assertThat(db.rows("EXPLAIN REFRESH INCREMENTAL TABLE t"))
                .anyMatch(row -> row.matches("advice.*scans all.*deletes = 'keep'.*"));
    }

    @EngineTest
    void aTableThatKeepsByDefaultGoesOnUntilApplyIsStated() {
        create("WITH (watermark = ts, source_key = id, full_refresh = false)", ROWS);
        db.run("DELETE FROM s WHERE id = 1", "ALTER INCREMENTAL TABLE t SET (full_refresh = true)");

        replace("WITH (watermark = ts, source_key = id)", ROWS).wroteNothing();
        String shown = db.row("SHOW CREATE INCREMENTAL TABLE t").get("create_statement");
        assertThat(shown).contains("deletes = 'keep'");

        db.run("ALTER INCREMENTAL TABLE t SET (deletes = 'apply')", "ALTER INCREMENTAL TABLE t RESET (deletes)");
        refreshExactly().wrote(0, 0, 1);
    }

    @EngineTest
    void eachSourceHasItsOwnRule() {
        table("kinds", "id int PRIMARY KEY, ts timestamp", "7, :day1", "8, :day1");
        create(
                "WITH (watermark = ts, deletes = 'keep') REFRESH ON CHANGES IN (s, kinds WITH (deletes = 'apply'))",
                "SELECT s.id FROM s JOIN kinds ON kinds.id = kind");
        db.run("DELETE FROM s WHERE id = 1", "DELETE FROM kinds WHERE id = 8");

        refresh().wrote(0, 0, 1);

        assertTable("1", "2");
    }

    @EngineTest
    void aDeleteIsSeenThoughTheTableLacksRowsOfANewSelect() {
        table("few", "id int PRIMARY KEY", "1", "2");
        create("", "SELECT id FROM few WHERE id > 1");
        refresh();
        db.run("ALTER INCREMENTAL TABLE t AS SELECT id FROM few", "DELETE FROM few WHERE id = 2");

        refresh();
        assertThat(db.rows("SELECT id FROM t")).doesNotContain("2");
    }
}

package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class AlterTest extends EngineTestBase {
    private static final String STAMPED = "WITH (watermark = ts, deletes = 'keep', source_key = id)";
    private static final String ROWS = "SELECT id, kind, ts FROM s";
    private static final String COUNTS = "SELECT kind, count(*) AS n FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind bigint, ts timestamp", "1, 1, :day1", "2, 1, :day2", "3, 2, :day20");
    }

    private void set(String options) {
        db.run("ALTER INCREMENTAL TABLE t SET (" + options + ")");
    }

    static List<String> strategies() {
        return List.of(STAMPED, "WITH (watermark = ts, strategy = 'append')", "WITH (event_time = ts)");
    }

    @EngineTest(cases = "strategies")
    @Essential
    void aNewSelectHoldsFromNowOnAndOldRowsStay(String options) {
        create(options, ROWS);
        refresh();
        db.run("DELETE FROM s WHERE id = 1");
        insert("s", "4, 4, :day21");

        db.run("ALTER INCREMENTAL TABLE t AS SELECT id, kind * 10 AS kind, ts FROM s");
        refresh();

        db.assertRows("SELECT id, kind FROM t WHERE id <> 3", "1,1", "2,1", "4,40");
        db.assertRows("SELECT count(*) FROM t", "4");
    }

    @EngineTest
    void oldRowsStayThoughDeletesApply() {
        create("WITH (watermark = ts, source_key = id)", ROWS);
        refresh();

        db.run("ALTER INCREMENTAL TABLE t AS SELECT id, kind * 10 AS kind, ts FROM s");
        db.run("DELETE FROM s WHERE id = 2", "INSERT INTO s VALUES (4, 4, :day2)");
        refresh();

        db.assertRows("SELECT id, kind FROM t", "1,1", "3,2", "4,40");
    }

    @EngineTest
    void aDeleteThatWaitsIsNotLostWhenTheNewSelectIsTheFirstToNeedAMirror() {
        table("kinds", "kind bigint PRIMARY KEY", "1", "2");
        create("WITH (tracking = 'compare', unique_key = id)", ROWS);
        db.run("DELETE FROM s WHERE id = 1");

        db.run("ALTER INCREMENTAL TABLE t AS SELECT id, s.kind, ts FROM s JOIN kinds ON kinds.kind = s.kind");

        refreshExactly();
    }

    @EngineTest
    void keptRowsStayCountedUnderANewAggregate() {
        create(
                "WITH (watermark = ts, deletes = 'keep', source_key = id, on_schema_change = 'append_new_columns')",
                COUNTS);
        db.run("DELETE FROM s WHERE id = 1");

        db.run("ALTER INCREMENTAL TABLE t AS SELECT kind, count(*) AS n, max(ts) AS seen FROM s GROUP BY kind");
        insert("s", "4, 1, :day21");
        refresh();

        db.assertRows("SELECT kind, n FROM t", "1,3", "2,1");
    }

    @EngineTest
    void aFailedAlterChangesNothing() {
        create(STAMPED, ROWS);

        assertRefused("ALTER INCREMENTAL TABLE t SET (lookbak = 1)", "lookback");
        assertRefused("ALTER INCREMENTAL TABLE t SET (batch_size = 'day')", "batch_size");
        assertRefused("ALTER INCREMENTAL TABLE t SET (unique_key = kind)", "\\(1\\)");
        assertRefused("ALTER INCREMENTAL TABLE s SET (lookback = 1)", "ordinary");
        db.fails("ALTER INCREMENTAL TABLE t AS SELECT nope FROM s", "nope");

        refreshExactly().wroteNothing();
    }

    @EngineTest
    void aLongerLookbackFindsARowThatCameLate() {
        create(STAMPED, ROWS);
        refresh();
        insert("s", "4, 4, :day10");

        set("lookback = '30 days'");

        refreshExactly().wrote(1, 0, 0);
    }

    static List<String> queries() {
        return List.of(ROWS, COUNTS);
    }

    @EngineTest(cases = "queries")
    void keptRowsGoOnceDeletesApply(String query) {
        create(STAMPED, query);
        db.run("DELETE FROM s WHERE id IN (1, 3)");
        refresh().wroteNothing();

        set("deletes = 'apply'");

        refreshExactly();
    }

    @EngineTest(cases = "queries")
    void aWatermarkCanBeAddedWithChangesWaiting(String query) {
        create("", query);
        db.run("UPDATE s SET kind = 7 WHERE id IN (1, 3)");

        set("watermark = ts, deletes = 'keep', source_key = id");

        refreshExactly();
    }

    @EngineTest
    void aNewLatestByReachesOldRows() {
        create(
                "WITH (watermark = ts, deletes = 'keep', unique_key = kind, latest_by = id)",
                "SELECT kind, id, -id AS down FROM s");
        refresh();

        set("latest_by = down");
        refresh();

        assertTable("1,1,-1", "2,3,-3");
    }

    @EngineTest
    void aNewStrategyKeepsHistory() {
        create("WITH (watermark = ts, unique_key = id, full_refresh = false)", ROWS);
        db.run("DELETE FROM s WHERE id = 1");
        insert("s", "4, 4, :day21");

        set("strategy = 'delete+insert'");
        refresh().wrote(1, 0, 0);
        insert("s", "5, 4, :day22");
        set("strategy = 'append'");
        refresh();

        db.assertRows("SELECT id FROM t", "1", "2", "3", "4", "5");
    }

    @EngineTest
    void aNewEventTimeKeepsHistory() {
        create("WITH (event_time = ts)", "SELECT id, ts, CAST(ts AS date) AS sold FROM s");
        db.run("DELETE FROM s WHERE id = 1");
        insert("s", "4, 4, :day21");

        set("event_time = sold");

        refresh().wrote(1, 0, 0);
    }
}

package org.incrementaljdbc.conformance;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;

/** A {@code unique_key} that is not the source's own: where it repeats, and where it only seems to. */
class StatedKeyTest extends EngineTestBase {
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE t";

    @EngineTest
    void aKeyThatLeavesOutAGroupColumnIsChecked() {
        table("s", "id int PRIMARY KEY, a int, b int, v int", "1, 4711, 1, 10");
        create("WITH (unique_key = a)", "SELECT a, b, sum(v) AS total FROM s GROUP BY a, b");
        insert("s", "2, 4711, 2, 5");

        db.refuses(REFRESH, "4711");
        assertTable("4711,1,10");
    }

    @EngineTest
    void soIsOneBesideAnUnlistedSource() {
        table("s", "id int PRIMARY KEY, g int, k int", "1, 1, 4711");
        table("c", "id int PRIMARY KEY", "1", "2");
        create(
                "WITH (unique_key = m) REFRESH ON CHANGES IN (s)",
                "SELECT g, max(k) AS m FROM s JOIN c ON c.id = s.g GROUP BY g");
        insert("s", "2, 2, 4711");

        db.refuses(REFRESH, "4711");
    }

    @EngineTest
    void aLiveRowWinsOverAKeptOneWithItsComputedKey() {
        table("s", "id int PRIMARY KEY, n int, ts timestamp", "1, 12, :day1", "3, 13, :day1");
        create(
                "WITH (watermark = ts, deletes = 'keep', unique_key = k, source_key = id)",
                "SELECT n % 10 AS k, id FROM s");
        db.run("DELETE FROM s");
        insert("s", "2, 22, :day2");

        refresh();

        assertTable("2,2", "3,3");
    }

    @EngineTest
    void aRowThatIsFilteredOutDisplacesNothing() {
        table("s", "id int PRIMARY KEY, k int, kind int, ts timestamp", "1, 7, 1, :day1");
        create(
                "WITH (watermark = ts, deletes = 'keep', unique_key = k, source_key = id)",
                "SELECT k, id FROM s WHERE kind = 1");
        db.run("DELETE FROM s");
        insert("s", "2, 7, 2, :day2");

        refresh();

        assertTable("7,1");
    }

    @EngineTest
    void aKeyIsNotComputedForRowsThatAreFilteredOut() {
        table("s", "kind int, v varchar(9), ts timestamp", "1, '1', :day1");
        create(
                "WITH (watermark = ts, deletes = 'keep', unique_key = n)",
                "SELECT CAST(v AS decimal(9, 0)) AS n FROM s WHERE kind = 1");
        insert("s", "2, 'abc', :day2", "1, '2', :day2");

        refreshExactly();
    }

    @EngineTest
    void aPurgedLatestVersionStaysThroughAJoin() {
        table("s", "id int, ver int, ts timestamp", "1, 5, :day1");
        table("c", "cid int PRIMARY KEY", "1");
        create(
                "WITH (unique_key = id, latest_by = ver) REFRESH ON CHANGES IN (s WITH (watermark = ts, deletes = 'keep'), c)",
                "SELECT id, ver FROM s JOIN c ON cid = id");
        db.run("DELETE FROM s");
        insert("s", "1, 3, :day2");

        refresh();

        assertTable("1,5");
    }

    @EngineTest
    void partitionsMayNotPartTheVersionsOfAKey() {
        table("s", "id int PRIMARY KEY, k int, d int, ver int");

        assertRefused(
                definition(
                        "WITH (strategy = 'insert_overwrite', partition_by = d, unique_key = k, latest_by = ver)",
                        "SELECT k, d, ver FROM s"),
                "latest_by",
                "partition_by");
    }
}

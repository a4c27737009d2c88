package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class InsertOverwriteTest extends EngineTestBase {
    private static final String BY_SHOP =
            "WITH (partition_by = shop, watermark = ts, deletes = 'keep', source_key = id)";

    @BeforeEach
    void createSource() {
        table(
                "s",
                "id int PRIMARY KEY, shop int, amount int, ts timestamp",
                "1, 1, 10, :day1",
                "2, 1, 20, :day1",
                "3, 2, 30, :day1",
                "4, NULL, 40, :day1",
                "5, 3, 50, :day20");
    }

    static List<String> queries() {
        return List.of(
                "SELECT id, shop, amount FROM s WHERE amount > 0",
                "SELECT shop, amount FROM s WHERE amount > 0",
                "SELECT shop, sum(amount) AS total FROM s WHERE amount > 0 GROUP BY shop");
    }

    @EngineTest(cases = "queries")
    @Essential
    void partitionsGrowMoveAndEmpty(String query) {
        create(BY_SHOP, query);

        insert("s", "6, 1, 20, :day21", "7, NULL, 1, :day21");
        refreshExactly().isIncremental();
        db.run("UPDATE s SET shop = 9, ts = :day22 WHERE id = 3");
        refreshExactly().isIncremental();
        db.run("UPDATE s SET amount = 0, ts = :day23 WHERE shop IS NULL");
        refreshExactly().isIncremental();
        refreshExactly().wroteNothing();
    }

    @EngineTest(cases = "queries")
    void aTouchedPartitionShowsTheSourceAsItIs(String query) {
        create(BY_SHOP, query);
        db.run("DELETE FROM s WHERE id = 1", "UPDATE s SET amount = 21 WHERE id = 2");
        insert("s", "6, 1, 60, :day2", "7, 1, 70, :day21");

        refreshExactly();
    }

    @EngineTest
    void anUntouchedPartitionKeepsItsDeletedRows() {
        create(BY_SHOP, "SELECT id, shop FROM s");
        db.run("DELETE FROM s WHERE id IN (1, 3, 4)");
        insert("s", "6, 1, 60, :day21");

        refresh().wrote(1, 0, 1);

        assertTable("2,1", "6,1", "3,2", "4,null", "5,3");
    }

    @EngineTest
    void aPartitionMayHaveSeveralColumnsAndBeComputed() {
        create(
                "WITH (partition_by = (shop, sold), watermark = ts, deletes = 'keep', source_key = id)",
                "SELECT shop, CAST(ts AS date) AS sold, amount FROM s");
        db.run("UPDATE s SET ts = :day21 WHERE id IN (1, 4)", "UPDATE s SET ts = NULL WHERE id = 3");

        refreshExactly().isIncremental();
    }

    @EngineTest
    void aTouchedDayIsReadFromItsFirstMomentToItsLast() {
        create(
                "WITH (partition_by = sold, watermark = ts, deletes = 'keep', source_key = id, lookback = '0 seconds')",
                "SELECT id, CAST(ts AS date) AS sold FROM s");
        refresh();
        insert("s", "6, 1, 1, :day1", "7, 1, 1, TIMESTAMP '2024-01-01 23:59:59.999999'");
        db.run("UPDATE s SET ts = :day21 WHERE id = 1");

        refreshExactly().wrote(2, 1, 0);
    }

    @EngineTest
    void withoutAWatermarkDeletesApply() {
        create("WITH (partition_by = shop)", "SELECT shop, amount FROM s");
        db.run("DELETE FROM s WHERE id IN (1, 3, 4)");

        refreshExactly().wrote(0, 0, 3);
    }

    @EngineTest
    void aSourceWithNoKeyMustBeAppendOnly() {
        table("feed", "shop int, ts timestamp", "1, :day1", "1, :day1", "2, :day20");
        String query = "SELECT shop FROM feed";
        assertRefused(
                definition("WITH (partition_by = shop, watermark = ts, deletes = 'keep')", query),
                "source_key",
                "append_only");

        create("WITH (partition_by = shop, watermark = ts, deletes = 'keep', append_only = true)", query);
        insert("feed", "1, :day21", "2, :day20");

        refreshExactly().wrote(2, 0, 0);
    }
}

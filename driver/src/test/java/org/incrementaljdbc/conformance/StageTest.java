package org.incrementaljdbc.conformance;

import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;

/** Cutting a query into hidden stages changes neither its rows nor whether it runs. */
class StageTest extends EngineTestBase {
    @EngineTest
    void aSubqueryInTwoParenthesesStillGivesInAllItsRows() {
        table("s", "id int PRIMARY KEY", "1", "2");
        table("banned", "id int PRIMARY KEY", "1");
        create("", "SELECT id FROM s WHERE id NOT IN ((SELECT id FROM banned))");
        db.run("DELETE FROM banned");

        refreshExactly();
    }

    @EngineTest
    void aSumFollowsTheRowsThatALeftJoinLooksUp() {
        followsShopsAndSales(
                "SELECT region, count(*) AS sales, sum(n) AS n FROM sales LEFT JOIN shops ON shops.id = shop GROUP BY region");
    }

    @EngineTest
    void aRowWithNoMatchInALeftJoinCountsOnce() {
        followsShopsAndSales("""
                SELECT shops.id, count(*) AS joined, count(n) AS sales, sum(1) AS ones, sum(coalesce(n, 7)) AS padded, max(n) AS most
                FROM shops LEFT JOIN sales ON shop = shops.id AND n < 50 GROUP BY shops.id""");
    }

    @EngineTest
    void groupsOverALeftJoinAddUpSeveralRowsOnItsLeft() {
        followsShopsAndSales(
                "SELECT region, count(*) AS joined, sum(n) AS n FROM shops LEFT JOIN sales ON shop = shops.id GROUP BY region");
    }

    @EngineTest
    void aSumFollowsTheKeysThatInAsksFor() {
        followsShopsAndSales("SELECT sum(n) AS n FROM sales WHERE shop IN (SELECT id FROM shops WHERE region = 10)");
    }

    @EngineTest
    void aSumFollowsTheKeysThatExistsAsksFor() {
        followsShopsAndSales(
                "SELECT shop, sum(n) AS n FROM sales WHERE EXISTS (SELECT 1 FROM shops WHERE shops.id = shop AND region = 10) GROUP BY shop");
    }

    @EngineTest
    void aRunningTotalMayNameTheMergedColumnOfAFullJoin() {
        String select = "SELECT id, sum(id) OVER (ORDER BY id DESC) AS total FROM s FULL JOIN u USING (id)";
        table("s", "id int PRIMARY KEY", "1", "2");
        table("u", "id int PRIMARY KEY", "2", "3");
        if (refusedWithout(Capability.FULL_JOIN, select)) {
            return;
        }
        create("", select);
        db.run("INSERT INTO u VALUES (4)");

        refreshExactly();
    }

    @EngineTest
    void aNullInASetOperationTakesTheTypeOfTheOtherSide() {
        followsShopsAndSales("SELECT shop, NULL AS n FROM sales UNION SELECT region, 7 FROM shops");
    }

    @EngineTest
    void aFilterOverGroupsSeesTheRowsThatALeftJoinPads() {
        followsShopsAndSales(
                "SELECT * FROM (SELECT coalesce(region, 20) AS region, count(*) AS n FROM sales LEFT JOIN shops ON shops.id = shop GROUP BY coalesce(region, 20)) AS totals WHERE region = 20");
    }

    @EngineTest
    void anOrderMayNameAColumnTwice() {
        followsShopsAndSales(
                "SELECT shop, count(n) AS sales FROM sales GROUP BY shop ORDER BY sales DESC, 2, shop LIMIT 2");
    }

    /** Matches come and go, from one side and from both at once. */
    private void followsShopsAndSales(String select) {
        table("shops", "id int PRIMARY KEY, region int", "1, 10", "2, 10", "3, NULL");
        table("sales", "id int PRIMARY KEY, shop int, n int", "1, 1, 5", "2, 1, NULL", "3, 4, 8", "4, NULL, 9");
        create("", select);

        db.run("INSERT INTO shops VALUES (4, 10)");
        db.run("DELETE FROM shops WHERE id = 1");
        refreshExactly();

        db.run("INSERT INTO shops VALUES (1, 20)");
        db.run("UPDATE shops SET region = 10 WHERE id = 3");
        db.run("UPDATE sales SET shop = 3 WHERE id = 3");
        db.run("INSERT INTO sales VALUES (5, 2, 60)");
        refreshExactly();
    }
}

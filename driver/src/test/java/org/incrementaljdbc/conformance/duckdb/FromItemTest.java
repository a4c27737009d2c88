package org.incrementaljdbc.conformance.duckdb;

import java.util.List;
import org.incrementaljdbc.conformance.ShopTestBase;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;

/** Table functions in FROM, and the joins that pick one row or none. */
@OnlyOn("duckdb")
class FromItemTest extends ShopTestBase {
    record Case(String key, String query) {}

    static List<Case> cases() {
        return List.of(
                new Case(
                        "id",
                        "SELECT id FROM orders o SEMI JOIN customers c ON c.id = o.customer AND region IS NOT NULL"),
                new Case("id", "SELECT * FROM orders ANTI JOIN customers USING (id)"),
                new Case(
                        "status",
                        "SELECT status, sum(amount) AS total FROM orders o SEMI JOIN items ON order_id = o.id GROUP BY status"),
                new Case("id", "SELECT o.id, region FROM orders o ASOF JOIN customers c ON o.customer >= c.id"),
                new Case("id", "SELECT id, region FROM orders ASOF LEFT JOIN customers USING (id)"),
                new Case(
                        "id",
                        "SELECT o.id, quantity FROM orders o ASOF LEFT JOIN items i ON i.order_id = o.customer AND o.id >= i.line WHERE quantity IS DISTINCT FROM 3"),
                new Case("v", "SELECT v, count(*) AS n FROM orders, unnest([customer, amount]) AS u (v) GROUP BY v"),
                new Case(
                        "range",
                        "SELECT range, count(amount) AS n FROM range(5) LEFT JOIN orders ON customer = range GROUP BY range"),
                new Case(
                        "id",
                        "SELECT id, n FROM customers c, (SELECT count(*) AS n FROM orders WHERE customer = c.id)"),
                new Case(
                        "status",
                        "SELECT status, percentile_cont(0.5) WITHIN GROUP (ORDER BY amount) AS middle FROM orders GROUP BY status"));
    }

    @EngineTest(cases = "cases")
    void isIncremental(Case given) {
        checkIncremental(given.key(), given.query());
    }

    @EngineTest
    void anOrderedSetAggregateOfAllRowsIsSeenAsOne() {
        create("", "SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY amount) AS middle FROM orders");
        db.run("INSERT INTO orders VALUES (7, 1, 99, 'open', :day51), (8, 1, 98, 'open', :day51)");

        refreshExactly();
    }

    @EngineTest
    void aFloatDoesNotPinABigint() {
        table("big", "id bigint PRIMARY KEY, n int", "9007199254740992, 1");
        create("", "SELECT n FROM big WHERE id = 9007199254740992e0");
        insert("big", "9007199254740993, 2");

        refreshExactly().wrote(1, 0, 0);
    }
}

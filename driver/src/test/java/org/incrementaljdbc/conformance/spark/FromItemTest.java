package org.incrementaljdbc.conformance.spark;

import java.util.List;
import org.incrementaljdbc.conformance.ShopTestBase;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.Essential;
import org.incrementaljdbc.testing.OnlyOn;

/** Table functions in FROM, and the joins that pick one row or none. */
@OnlyOn("spark")
class FromItemTest extends ShopTestBase {
    record Case(String key, String query) {}

    static List<Case> cases() {
        return List.of(
                new Case(
                        "v",
                        "SELECT v, count(*) AS n FROM orders o LEFT ANTI JOIN customers c ON c.id = o.customer LATERAL VIEW OUTER explode(array(customer, amount)) u AS v GROUP BY v"));
    }

    @EngineTest(cases = "cases")
    @Essential
    void isIncremental(Case given) {
        checkIncremental(given.key(), given.query());
    }
}

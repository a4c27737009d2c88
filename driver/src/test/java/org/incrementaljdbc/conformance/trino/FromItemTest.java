package org.incrementaljdbc.conformance.trino;

import java.util.List;
import org.incrementaljdbc.conformance.ShopTestBase;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.Essential;
import org.incrementaljdbc.testing.OnlyOn;

/** Table functions in FROM. */
@OnlyOn("trino")
class FromItemTest extends ShopTestBase {
    record Case(String key, String query) {}

    static List<Case> cases() {
        return List.of(
                new Case(
                        "v",
                        "SELECT v, count(*) AS n FROM orders CROSS JOIN UNNEST(ARRAY[customer, amount]) WITH ORDINALITY AS u (v, place) GROUP BY v"));
    }

    @EngineTest(cases = "cases")
    @Essential
    void isIncremental(Case given) {
        checkIncremental(given.key(), given.query());
    }
}

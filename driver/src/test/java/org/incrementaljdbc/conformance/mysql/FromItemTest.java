package org.incrementaljdbc.conformance.mysql;

import java.util.List;
import org.incrementaljdbc.conformance.ShopTestBase;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;

/** Table functions in FROM. */
@OnlyOn({"mariadb", "mysql"})
class FromItemTest extends ShopTestBase {
    record Case(String key, String query) {}

    static List<Case> cases() {
        return List.of(
                new Case(
                        "n",
                        "SELECT j.n, count(*) AS c FROM orders o, JSON_TABLE(JSON_ARRAY(o.customer, o.amount), '$[*]' COLUMNS (n int PATH '$')) AS j GROUP BY j.n"));
    }

    @EngineTest(cases = "cases")
    void isIncremental(Case given) {
        checkIncremental(given.key(), given.query());
    }
}

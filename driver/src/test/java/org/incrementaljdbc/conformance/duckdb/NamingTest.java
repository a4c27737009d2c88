package org.incrementaljdbc.conformance.duckdb;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

@OnlyOn("duckdb")
class NamingTest extends EngineTestBase {
    @EngineTest
    void tablesOfOneNameInTwoDatabasesAreTwoSources() {
        for (String database : List.of("eu", "us")) {
            db.run("ATTACH ':memory:' AS " + database, "CREATE TABLE " + database + ".orders AS SELECT 1 AS id");
        }
        create("", "SELECT id FROM eu.orders UNION ALL SELECT id FROM us.orders");
        insert("us.orders", "2");

        refreshExactly().isIncremental();
    }

    @EngineTest
    void aColumnByPositionIsTheSourcesAndNotAMirrors() {
        table("s", "id int PRIMARY KEY, g int, a int, b int", "1, 1, 10, 20");
        create("", "SELECT g, max(#3) AS a, max(b) AS b FROM s GROUP BY g");

        assertExact();
    }

    @EngineTest
    void anAliasMayStandFirst() {
        table("s", "id int PRIMARY KEY, g int, n int", "1, 1, 10");
        create("", "SELECT g, total: sum(n) FROM s GROUP BY g");
        insert("s", "2, 1, 5");

        refreshExactly();
    }
}

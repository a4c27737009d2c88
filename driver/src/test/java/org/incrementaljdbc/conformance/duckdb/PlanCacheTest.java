package org.incrementaljdbc.conformance.duckdb;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** A plan is remembered from a table's second refresh on. */
@OnlyOn("duckdb")
class PlanCacheTest extends EngineTestBase {
    static List<String> changes() {
        return List.of(
                "CREATE OR REPLACE VIEW v AS SELECT id, 2 AS extra FROM other",
                "CREATE OR REPLACE MACRO twice(n) AS n * 3",
                "CREATE MACRO abs(n) AS n * 5",
                "DROP INDEX one_each; INSERT INTO other VALUES (1)",
                "CREATE OR REPLACE TABLE s AS SELECT id, m AS n, n AS m FROM s");
    }

    @EngineTest(cases = "changes")
    void aChangeOfTheCatalogIsStillNoticed(String change) {
        table("s", "id int PRIMARY KEY, n int, m int", "1, 10, -1");
        table("other", "id int NOT NULL", "1");
        db.run(
                "CREATE UNIQUE INDEX one_each ON other (id)",
                "CREATE VIEW v AS SELECT id, 1 AS extra FROM other",
                "CREATE MACRO twice(n) AS n * 2");
        create("", "SELECT id, twice(n) AS n, abs(m) AS m, v.extra FROM s JOIN v USING (id)");
        for (int i = 0; i < 3; i++) {
            refresh();
        }
        db.run(change);
        refreshExactly();
    }
}

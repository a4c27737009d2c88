package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

/** A rewritten query must give each name and comparison the meaning that it had. */
class ResolutionTest extends EngineTestBase {
    @BeforeEach
    void createSources() {
        table("s", "id int PRIMARY KEY, kind int, price decimal(9, 2), ts timestamp");
        insert("s", "1, 7, 7.00, :day1", "2, 8, 7.50, :day1", "3, NULL, NULL, :day2");
        table("kinds", "kind int PRIMARY KEY, since date", "7, DATE '2024-01-01'", "8, DATE '2024-01-02'");
        db.run("CREATE VIEW priced AS SELECT id, kind FROM s WHERE price > 0");
    }

    static List<String> queries() {
        return List.of(
                "WITH s AS (SELECT 0 AS id, 0 AS kind, 1 AS price) SELECT p.id, p.kind FROM priced p, s",
                "WITH priced AS (SELECT kind AS id FROM kinds) SELECT id FROM priced",
                "WITH unread AS (SELECT * FROM kinds LIMIT 1) SELECT id, kind FROM s",
                "SELECT s.kind, kinds.id FROM kinds s JOIN s kinds ON kinds.kind = s.kind",
                "SELECT * FROM s JOIN kinds USING (kind)",
                "SELECT kinds.*, s.id FROM s RIGHT JOIN kinds USING (kind)",
                "SELECT id FROM s WHERE EXISTS (SELECT 1 FROM kinds WHERE kind = price)",
                "SELECT id FROM s WHERE EXISTS (SELECT 1 FROM kinds s WHERE s.kind = id + 6)",
                "SELECT kind FROM kinds k WHERE EXISTS (SELECT count(*) FROM s WHERE s.kind = k.kind HAVING count(*) = 0)",
                "SELECT k.kind, count(*) AS n FROM kinds k JOIN s ON s.price = k.kind GROUP BY k.kind",
                "SELECT s.id, k.kind FROM kinds k JOIN s ON s.ts = k.since",
                "SELECT s.id, k.kind FROM s LEFT JOIN kinds k ON k.kind = s.kind OR k.kind IS NULL AND s.id = 1",
                "SELECT id, k.kind FROM s, kinds k WHERE k.kind BETWEEN 0 AND s.kind AND s.kind = k.kind OR id = 3",
                "SELECT id, k.kind FROM s, kinds k WHERE NOT s.kind = k.kind",
                "SELECT id, k.kind FROM s, kinds k WHERE s.kind = k.kind IS NOT TRUE",
                "SELECT kind, count(*) AS n FROM (SELECT kind FROM kinds UNION ALL SELECT price + 0.25 FROM s) u GROUP BY kind",
                "SELECT kind, found FROM kinds LEFT JOIN (SELECT DISTINCT kind, 1 AS found FROM s) f USING (kind)",
                "SELECT found, count(*) AS n FROM kinds LEFT JOIN (SELECT kind, 1 AS found FROM s) f USING (kind) GROUP BY found",
                "SELECT kind, count(*) AS n FROM s GROUP BY kind ORDER BY rank() OVER (ORDER BY count(*))",
                "SELECT kind, sum(id) - count(*) AS a, sum(DISTINCT price) AS b FROM s GROUP BY kind",
                "SELECT _in.kind AS _k0, max(_old.id) AS _k1 FROM kinds _in JOIN s _old USING (kind) GROUP BY _in.kind",
                "SELECT id, kind IN (SELECT kind FROM kinds) AS known FROM s");
    }

    @EngineTest(cases = "queries")
    void staysExact(String query) {
        create("", query);

        db.run("UPDATE s SET kind = 7, price = 8, ts = :day2 WHERE id = 2", "INSERT INTO s VALUES (4, 9, 7.49, :day1)");
        refreshExactly();
        db.run("DELETE FROM kinds WHERE kind = 7", "INSERT INTO kinds VALUES (9, DATE '2024-01-01')");
        refreshExactly();
    }
}

package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Steps;

/** Hidden stages under lazy subqueries, new constraints and the caller's READ COMMITTED. */
@OnlyOn("postgresql")
class HiddenStageTest extends EngineTestBase {
    @EngineTest
    void aScalarSubqueryThatNoRowAsksForMayHaveSeveralRows() {
        table("s", "id int PRIMARY KEY", "1");
        table("rates", "id int PRIMARY KEY", "1");
        create("", "SELECT id, CASE WHEN id > 5 THEN (SELECT id FROM rates) END AS rate FROM s");
        insert("rates", "2");
        insert("s", "2");

        refreshExactly();
    }

    static List<String> thatResistAStage() {
        return List.of(
                "SELECT * FROM (SELECT generate_series(1, n) AS k, count(*) AS c FROM s GROUP BY 1) AS x WHERE k = 2",
                "SELECT * FROM (SELECT 10 / n AS k, count(*) AS c FROM s GROUP BY n HAVING count(nullif(n, 0)) > 0) AS x WHERE k = 5",
                "SELECT * FROM (SELECT DISTINCT ON (n) n, id FROM s ORDER BY n, id) AS x WHERE id > 2",
                "SELECT * FROM (SELECT n, count(*) AS c FROM s GROUP BY ROLLUP (n)) AS x WHERE n = 2",
                "SELECT n, '2024-01-01' AS day FROM s UNION SELECT n, date '2024-01-01' + n FROM s",
                "(SELECT n, NULL AS m FROM s ORDER BY id LIMIT 2) UNION ALL SELECT n, id FROM s",
                "SELECT sum(n) AS n, NULL AS m FROM s UNION ALL SELECT DISTINCT n, id FROM s",
                "SELECT count(DISTINCT n) AS n, '1' AS m FROM s GROUP BY n UNION ALL SELECT n, id FROM s",
                "SELECT sum(n) OVER (ORDER BY id) AS n, NULL AS m FROM s UNION ALL SELECT n, id FROM s",
                "SELECT n / 2 AS k FROM s INTERSECT SELECT n / 2.0 FROM s");
    }

    @EngineTest(cases = "thatResistAStage")
    void aRewriteForSpeedKeepsTheMeaning(String query) {
        table("s", "id int PRIMARY KEY, n int", "1, 2", "2, 2", "3, 3");
        create("", query);
        db.run("DELETE FROM s WHERE id = 1", "INSERT INTO s VALUES (4, 2), (5, 4)");

        refreshExactly().isIncremental();
    }

    @EngineTest
    void aKeptNullIsNotCountedOnceItsColumnIsNotNull() {
        table("s", "id int PRIMARY KEY, g int, n int, ts timestamp", "1, 1, NULL, :day1", "2, 1, 4, :day1");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT g, count(n) AS c FROM s GROUP BY g");
        db.run("DELETE FROM s WHERE id = 1", "ALTER TABLE s ALTER COLUMN n SET NOT NULL");
        insert("s", "3, 1, 4, :day2");

        refresh();

        assertTable("1,2");
    }

    @EngineTest
    void aRowWrittenDuringARebuildUnderReadCommittedIsAddedOnce() {
        table("s", "id int PRIMARY KEY, g int", "0, 1");
        create("", "SELECT g, count(*) + 1 AS c FROM s GROUP BY g");
        refresh();
        AtomicInteger written = new AtomicInteger();
        Client rebuilder = Steps.connectReading(sandbox, (real, sql) -> {
            if (sql.contains("GROUP BY 1") && sql.contains("INSERT INTO")) {
                insert("s", written.incrementAndGet() + ", 1");
            }
        });

        rebuilder.begin(Connection.TRANSACTION_READ_COMMITTED);
        rebuilder.run("REFRESH INCREMENTAL TABLE t FULL");
        rebuilder.commit();

        assertThat(written).hasPositiveValue();
        refreshExactly();
    }

    static List<String> withNoStage() {
        return List.of(
                "SELECT id, g FROM s",
                "SELECT g, count(*) AS c FROM s GROUP BY g",
                "SELECT a.id, b.g FROM s a JOIN s b USING (id)");
    }

    @EngineTest(cases = "withNoStage")
    void aWriteThatARebuildSawAndThatIsThenUndoneLeavesNoTrace(String query) {
        table("s", "id int PRIMARY KEY, g int", "0, 1");
        create("", query);
        refresh();
        AtomicInteger written = new AtomicInteger();
        Client rebuilder = Steps.connectReading(sandbox, (real, sql) -> {
            if (sql.contains("CREATE TEMPORARY TABLE") && written.getAndIncrement() == 0) {
                db.run("UPDATE s SET g = 2");
            }
        });
        rebuilder.begin(Connection.TRANSACTION_READ_COMMITTED);
        rebuilder.run("REFRESH INCREMENTAL TABLE t FULL");
        rebuilder.commit();
        assertExact();

        db.run("UPDATE s SET g = 1");

        assertThat(written).hasPositiveValue();
        refreshExactly();
    }

    @EngineTest
    void explainNamesTheIndexThatALoggedSourceLacks() {
        table("s", "id int PRIMARY KEY, g int, n int", "0, 1, 1");
        create("", "SELECT id, rank() OVER (PARTITION BY g ORDER BY n) AS place FROM s");
        assertThat(db.rows("EXPLAIN REFRESH INCREMENTAL TABLE t"))
                .anyMatch(row -> row.matches("advice,.*CREATE INDEX ON .*\\(\"g\"\\)"));

        db.run("CREATE INDEX ON s (g)");

        assertThat(db.rows("EXPLAIN REFRESH INCREMENTAL TABLE t")).noneMatch(row -> row.startsWith("advice"));
    }
}

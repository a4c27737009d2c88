package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** Aggregates that are kept as counts and sums give the server's own digits. */
@OnlyOn("postgresql")
class AggregateTest extends EngineTestBase {
    static List<String> aggregates() {
        return List.of(
                "variance(n)",
                "var_pop(price)",
                "stddev(price)",
                "stddev_pop(big)",
                "stddev_samp(n) FILTER (WHERE price > 500)",
                "var_samp(price * n)",
                "bool_and(n < 990)",
                "bool_or(n > 990)",
                "every(price > 5)");
    }

    @EngineTest(cases = "aggregates")
    void itFollowsChanges(String aggregate) {
        table("s", "id int PRIMARY KEY, g int, n int, price numeric(12, 3), big bigint");
        db.run("""
INSERT INTO s SELECT i, floor(sqrt(i)), nullif(i * 7919 % 1000, 7), i * 104729 % 999983 / 1000.0, i::bigint * i * i * 7919017 FROM generate_series(1, 2000) AS i""");
        create("WITH (refresh_mode = 'incremental')", "SELECT g, (" + aggregate + ")::text AS value FROM s GROUP BY g");
        assertExact();
        assertThat(db.rows("EXPLAIN REFRESH INCREMENTAL TABLE t").toString()).contains("_stage_1");

        db.run(
                "DELETE FROM s WHERE id % 3 = 0",
                "UPDATE s SET n = NULL, price = NULL WHERE g = 2",
                "UPDATE s SET n = 4, price = 4, big = 4 WHERE g = 3");
        db.run(
                "INSERT INTO s VALUES (0, 0, 2147483647, 0.001, -9223372036854775808)",
                "UPDATE s SET price = 'NaN' WHERE id = 100");
        refreshExactly().isIncremental();

        db.run("DELETE FROM s WHERE id IN (1, 100)");
        refreshExactly().isIncremental();
    }

    @EngineTest
    void anExtremeKeepsTheDecimalsOfARowThatIsStillThere() {
        table("s", "id int PRIMARY KEY, g int, n numeric", "1, 1, 1.0", "2, 1, 5");
        create("", "SELECT g, min(n)::text AS low FROM s GROUP BY g");
        insert("s", "3, 1, 1.00");
        refreshExactly();

        db.run("DELETE FROM s WHERE id = 3");
        refreshExactly();

        db.run("UPDATE s SET n = 1.000 WHERE id = 1");
        refreshExactly().isIncremental().wrote(0, 1, 0);
    }
}

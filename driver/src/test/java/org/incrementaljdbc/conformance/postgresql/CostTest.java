package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** The choice between applying changes and recomputing. No test here depends on how long either takes. */
@OnlyOn("postgresql")
class CostTest extends EngineTestBase {
    private static final String SUMS = "SELECT g, sum(n) AS total FROM s GROUP BY g";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, g int, n int, ts timestamp");
        db.run("INSERT INTO s SELECT n, n % 10, n, :day1 FROM generate_series(1, 20000) AS n", "ANALYZE s");
    }

    @EngineTest
    void aLargeChangeIsRecomputedWithNoHelpersAndASmallOneBringsThemBack() {
        create("", SUMS);
        db.run("UPDATE s SET n = n + 1");

        refreshExactly().isFull().because("much of .*s has changed");
        assertThat(stages()).isZero();

        db.run("UPDATE s SET n = 0 WHERE id = 1");
        refreshExactly().because("helper");
        assertThat(stages()).isOne();
    }

    @EngineTest
    void aNewSelectLosesNoChangeThatWaitsWhileNoHelpersAreKept() {
        create("", SUMS);
        db.run("UPDATE s SET n = n + 1");
        refreshExactly().isFull();
        db.run("ALTER INCREMENTAL TABLE t SET (tracking = 'compare')", "DELETE FROM s WHERE g = 3");

        db.run("ALTER INCREMENTAL TABLE t AS " + SUMS + " HAVING count(*) > 0");

        refreshExactly();
    }

    @EngineTest
    void theIncrementalModeAppliesAnyChange() {
        create("WITH (refresh_mode = 'incremental')", SUMS);
        db.run("UPDATE s SET n = n + 1");

        refreshExactly().isIncremental().wrote(0, 10, 0);
    }

    @EngineTest
    void theConnectionGivesTheDefaultMode() {
        create("", SUMS);
        db.run("UPDATE s SET n = n + 1");

        sandbox.connect(Map.of("incremental.refreshMode", "incremental"))
                .refresh("t")
                .isIncremental();
        assertExact();
    }

    @EngineTest
    void keptRowsAreNeverGivenUpForSpeed() {
        create("WITH (tracking = 'change_log', deletes = 'keep')", SUMS);
        db.run("DELETE FROM s");

        refresh().isIncremental().wroteNothing();
    }

    @EngineTest
    void aStatementThatOutlastsARecomputeIsStoppedForOne() {
        db.run(
                "CREATE FUNCTION slow(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT n FROM pg_sleep(CASE WHEN n < 0 THEN 500 ELSE 0 END)'");
        create("", "SELECT g, sum(slow(n)) AS total FROM s GROUP BY g");
        db.run("UPDATE s SET n = -1 WHERE id = 1", "UPDATE s SET n = 5 WHERE id = 1");

        refreshExactly().isFull().because("stopped");
    }

    private int stages() {
        return Integer.parseInt(
                db.value(
                        "SELECT count(*) FROM pg_tables WHERE tablename LIKE '%\\_stage\\_%' AND schemaname LIKE '%' || current_schema() || '%'"));
    }
}

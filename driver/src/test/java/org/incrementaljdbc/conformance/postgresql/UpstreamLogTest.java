package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** The change log that a table gets, unasked, on a source that is an incremental table too. */
@OnlyOn("postgresql")
class UpstreamLogTest extends EngineTestBase {
    private static final String SUMS = "SELECT kind, sum(amount) AS total FROM up GROUP BY kind";

    @BeforeEach
    void createUpstream() {
        table("s", "id int PRIMARY KEY, kind int, amount int");
        db.run(
                "INSERT INTO s SELECT n, n % 100, n FROM generate_series(1, 20000) AS n",
                "CREATE INCREMENTAL TABLE up AS SELECT id, kind, amount FROM s");
    }

    @EngineTest
    void givesItsExactChangesWithoutAScan() {
        create("", SUMS);
        refresh();
        db.run("DELETE FROM s WHERE id = 5", "UPDATE s SET kind = 0 WHERE id = 6", "REFRESH INCREMENTAL TABLE up");
        db.run("UPDATE up SET amount = 0 WHERE id = 7");

        Client fresh = sandbox.connect();
        fresh.begin();
        fresh.refresh("t");
        fresh.assertRows(
                "SELECT pg_stat_get_xact_numscans('up'::regclass), pg_stat_get_xact_tuples_returned('up'::regclass)",
                "0,0");
        fresh.commit();
        assertExact();
    }

    @EngineTest
    void isNotInstalledUnderCompare() {
        create("WITH (tracking = 'compare')", SUMS);

        assertThat(hasTriggers()).isFalse();
    }

    @EngineTest
    void waitsForATransactionOfOurOwnAndAnUpstreamThatIsFree() {
        db.begin();
        create("", SUMS);
        db.commit();
        assertThat(hasTriggers()).isFalse();

        Client writer = sandbox.connect();
        writer.begin();
        writer.run("DELETE FROM up WHERE id = 1");
        refreshExactly();
        writer.commit();
        assertThat(hasTriggers()).isFalse();

        refreshExactly();
        assertThat(hasTriggers()).isTrue();
    }

    @EngineTest
    void staysWhenTheUpstreamBecomesAnOrdinaryTable() {
        create("", SUMS);
        db.run("DROP INCREMENTAL TABLE up KEEP DATA", "DELETE FROM up WHERE id = 1");

        refreshExactly();
        assertThat(hasTriggers()).isTrue();
    }

    private boolean hasTriggers() {
        return !db.rows("SELECT 1 FROM pg_trigger WHERE tgname !~ '_edited$' AND tgrelid = 'up'::regclass")
                .isEmpty();
    }
}

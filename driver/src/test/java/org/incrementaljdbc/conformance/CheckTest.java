package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** Checks in the list after the table's name. */
class CheckTest extends EngineTestBase {
    private static final String POSITIVE = "(CONSTRAINT positive CHECK (n > 0)) ";
    private static final String WARNING = "(CONSTRAINT positive CHECK (n > 0) ON VIOLATION WARN) ";
    private static final String ROWS = "SELECT id, n, ts FROM s";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, n int, ts timestamp", "1, 5, :day1", "2, NULL, :day1");
    }

    record Table(String options, String query) {}

    static List<Table> tables() {
        return List.of(
                new Table("", ROWS),
                new Table("", "SELECT id, sum(n) AS n FROM s GROUP BY id"),
                new Table("", "SELECT id, n FROM s UNION ALL SELECT id, 1 FROM s"),
                new Table("WITH (strategy = 'full')", ROWS),
                new Table("WITH (strategy = 'append', watermark = ts)", ROWS),
                new Table("WITH (strategy = 'history', unique_key = id)", ROWS),
                new Table("WITH (event_time = ts)", ROWS));
    }

    @EngineTest(cases = "tables")
    void aFailureShowsTheRowAndPublishesNothing(Table table) {
        create(POSITIVE + table.options(), table.query());
        List<String> before = db.rows("SELECT * FROM t");
        insert("s", "4711, -9, :day1", "3, 1, :day1");

        db.refuses("REFRESH INCREMENTAL TABLE t", "4711.*positive.*n > 0");
        assertThat(db.rows("SELECT * FROM t")).isEqualTo(before);
        db.run("DELETE FROM s WHERE n < 0");
        assertThat(refresh().counts().get(0)).isPositive();
    }

    @EngineTest(cases = "tables")
    void aWarningCountsOnlyTheRowsThatAreWritten(Table table) {
        create(WARNING + table.options(), table.query());
        insert("s", "3, -1, :day1", "4, -2, :day1");
        refresh().because("2 rows violate the check positive");
        insert("s", "5, -3, :day1");

        assertThat(db.warnings("REFRESH INCREMENTAL TABLE t")).contains("1 row violates the check positive");
        assertThat(db.inOrder("SHOW INCREMENTAL HISTORY FOR t").get(0).get("reason"))
                .contains("1 row violates");
    }

    @EngineTest
    @Essential
    void theFirstBuildIsCheckedAndChecksStandBesideColumnNames() {
        assertRefused(definition("(a, CHECK (t.b > 5), b)", "SELECT id, n FROM s"), "check_1");
        create("(a, CONSTRAINT positive CHECK (b > 0), b)", "SELECT id, n FROM s")
                .wrote(2, 0, 0);

        assertThat(db.row("SHOW CREATE INCREMENTAL TABLE t").get("create_statement"))
                .contains("CHECK (b > 0)");
    }

    @EngineTest
    void aRowIsTestedWithTheValuesThatAMergeLeavesIt() {
        create(
                "(CONSTRAINT ordered CHECK (low <= n)) WITH (merge_exclude_columns = low, unique_key = id)",
                "SELECT id, n AS low, n FROM s");
        db.run("UPDATE s SET n = 1 WHERE id = 1");

        db.refuses("REFRESH INCREMENTAL TABLE t", "ordered");
    }

    @EngineTest
    void changingACheckRebuildsNothing() {
        create(POSITIVE, ROWS);
        insert("s", "3, -1, :day1");

        replace(WARNING, ROWS).isIncremental().wrote(1, 0, 0);
    }

    @EngineTest
    void aBadCheckIsRefusedAtOnce() {
        db.fails(definition("(CHECK (nothing > 0))", ROWS) + " WITH NO DATA", "nothing");
        assertRefused(definition("(CONSTRAINT a CHECK (n > 0), CONSTRAINT a CHECK (n < 9))", ROWS), "two checks");
        assertRefused(definition("(CHECK (n > 0) ON VIOLATION DROP)", ROWS), "expected WARN");
    }
}

package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.incrementaljdbc.testing.Refreshed;
import org.junit.jupiter.api.BeforeEach;

class ChangeLogTest extends EngineTestBase {
    private static final String LOGGED = "WITH (tracking = 'change_log')";
    private static final String ROWS = "SELECT id, kind, amount FROM s WHERE amount > 0";
    private static final String SUMS = "SELECT kind, sum(amount) AS total FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind varchar(9), amount int", "1, 'a', 10", "2, 'b', 20", "3, 'b', 5");
    }

    static List<String> queries() {
        return List.of(SUMS, ROWS, "SELECT id, kind FROM s", "SELECT kind, max(amount) AS top FROM s GROUP BY kind");
    }

    @Essential
    @EngineTest(cases = "queries")
    void seesInsertsUpdatesDeletesAndChangedKeys(String query) {
        if (refused(LOGGED, query)) {
            return;
        }
        db.run(
                "INSERT INTO s VALUES (4, NULL, 1)",
                "UPDATE s SET kind = 'a' WHERE id = 2",
                "DELETE FROM s WHERE id = 3");
        assertFromTheLog(refreshExactly());

        db.run("UPDATE s SET id = 9 WHERE id = 1", "UPDATE s SET amount = 0 WHERE id = 4");
        assertFromTheLog(refreshExactly());

        assertFromTheLog(refreshExactly().wroteNothing());
    }

    @EngineTest
    void seesWhatWasWrittenBeforeTheFirstRefresh() {
        if (acceptsLogs()) {
            create(LOGGED, SUMS);
            db.run("DELETE FROM s WHERE id = 1");

            refreshExactly().isIncremental().wrote(0, 0, 1);
        } else {
            assertRefused(definition(LOGGED, SUMS), "change_log", "compare");
        }
    }

    @EngineTest
    void aChangeThatIsTakenBackWritesNothing() {
        if (refused(LOGGED, ROWS)) {
            return;
        }
        db.run("UPDATE s SET amount = amount + 1", "UPDATE s SET amount = amount - 1");
        db.run("INSERT INTO s VALUES (4, 'c', 1)", "DELETE FROM s WHERE id = 4");

        refreshExactly().wroteNothing();
    }

    @EngineTest(cases = "queries")
    void seesATruncate(String query) {
        if (refused(LOGGED, query)) {
            return;
        }
        db.run("TRUNCATE TABLE s", "INSERT INTO s VALUES (2, 'c', 7)");

        refreshExactly();
    }

    @EngineTest
    void seesACommitHoweverLate() {
        if (refused(LOGGED, SUMS) || !engine.has(Capability.TRANSACTIONS)) {
            return;
        }
        Client slow = sandbox.connectRaw();
        slow.begin();
        slow.run("INSERT INTO s VALUES (4, 'late', 1)");
        db.run("INSERT INTO s VALUES (5, 'prompt', 1)");
        refreshExactly().wrote(1, 0, 0);
        refreshExactly().wroteNothing();
        slow.commit();

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void aRefreshThatIsRolledBackLeavesTheLog() {
        if (refused(LOGGED, SUMS) || !engine.has(Capability.TRANSACTIONS)) {
            return;
        }
        db.run("DELETE FROM s WHERE id = 1");
        db.begin();
        refreshExactly();
        db.rollback();

        assertFromTheLog(refreshExactly().wrote(0, 0, 1));
    }

    @EngineTest
    void eachTableHasItsOwnPlaceInOneSource() {
        if (refused(LOGGED, SUMS)) {
            return;
        }
        db.run("CREATE INCREMENTAL TABLE u " + LOGGED + " AS " + ROWS, "REFRESH INCREMENTAL TABLE u");
        db.run("DELETE FROM s WHERE id = 1");
        refreshExactly();
        db.run("DROP INCREMENTAL TABLE t", "DELETE FROM s WHERE id = 2");

        db.refresh("u").wrote(0, 0, 2);
        db.run("DROP INCREMENTAL TABLE u", "INSERT INTO s VALUES (4, 'c', 1)");
        assertThat(sandbox.tables()).containsExactly("s");
    }

    @EngineTest(cases = "queries")
    void deletedRowsCanBeKept(String query) {
        if (refused("WITH (tracking = 'change_log', deletes = 'keep')", query)) {
            return;
        }
        db.run("UPDATE s SET amount = 11, kind = 'c' WHERE id = 1");
        List<String> beforeTheDelete = db.rows(query);
        db.run("DELETE FROM s WHERE id = 2");

        refresh();
        assertThat(db.rows("SELECT * FROM t")).isEqualTo(beforeTheDelete);
    }

    static List<String> keyless() {
        return List.of(
                "",
                ", source_key = kind, strategy = 'delete+insert', unique_key = kind",
                ", strategy = 'delete+insert', unique_key = kind");
    }

    @EngineTest(cases = "keyless")
    void aSourceNeedsNoKey(String options) {
        table("bag", "kind varchar(9), amount int", "'a', 1", "'a', 1", "'b', 2", "NULL, 3");
        if (refused("WITH (tracking = 'change_log'" + options + ")", "SELECT kind, amount FROM bag")) {
            return;
        }
        db.run("INSERT INTO bag VALUES ('a', 1)", "DELETE FROM bag WHERE kind IS NULL");
        db.run("UPDATE bag SET kind = 'c' WHERE kind = 'b'");

        refreshExactly().isIncremental();
    }

    @EngineTest
    void aNewSelectLosesNoLoggedChange() {
        if (refused(LOGGED, "SELECT kind, max(id + 0) AS top FROM s GROUP BY kind")) {
            return;
        }
        db.run("UPDATE s SET amount = 99 WHERE id = 1", "REFRESH INCREMENTAL TABLE t", "DELETE FROM s WHERE id = 1");
        String query = "SELECT kind, max(id + 0 * amount) AS top FROM s GROUP BY kind";
        db.run("ALTER INCREMENTAL TABLE t AS " + query, "INSERT INTO s VALUES (4, 'b', 1)");

        refresh();
        db.assertHolds("t", query);
    }

    @EngineTest
    void anotherExactTrackerIsNoChangeOfLogic() {
        if (refused(LOGGED, SUMS)) {
            return;
        }
        db.run("DELETE FROM s WHERE id = 1");

        replace("", SUMS).isIncremental().wrote(0, 0, 1);
        assertThat(sandbox.tables()).noneMatch(name -> name.contains("_log_"));
    }

    @EngineTest
    void aQueryThatCannotBeRecomputedInPartIsRecomputedWhole() {
        create(LOGGED, "SELECT id FROM s WHERE random() < 2");
        db.run("DELETE FROM s WHERE id = 1");

        refreshExactly().isFull().because("rand");
    }

    @EngineTest
    void contradictsAWatermark() {
        assertRefused(definition("WITH (tracking = 'change_log', watermark = id)", ROWS), "change_log", "watermark");
    }

    /** Otherwise creates the table, and brings it past the refresh that may have to compare. */
    private boolean refused(String options, String query) {
        if (!acceptsLogs()) {
            assertRefused(definition(options, query), "change_log", "compare");
            return true;
        }
        create(options, query);
        refreshExactly().wroteNothing();
        return false;
    }

    private void assertFromTheLog(Refreshed report) {
        assertThat(String.valueOf(report.isIncremental().get("reason")).contains("compared"))
                .isEqualTo(!engine.has(Capability.CHANGE_LOG));
    }

    private boolean acceptsLogs() {
        return engine.has(Capability.CHANGE_LOG) || engine.has(Capability.RUNS_ANY_MIGRATION);
    }
}

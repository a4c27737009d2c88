package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** Our statements inside the caller's transaction. */
class TransactionTest extends EngineTestBase {
    private static final String QUERY = "SELECT kind, max(CAST(word AS int)) AS top FROM s GROUP BY kind";
    private static final String OPTIONS = "WITH (watermark = ts, deletes = 'keep', source_key = id)";

    @BeforeEach
    void createTableWithAChangeWaiting() {
        table("s", "id int PRIMARY KEY, kind int, word varchar(9), ts timestamp", "1, 7, '1', :day1");
        create(OPTIONS, QUERY);
        insert("s", "2, 7, '2', :day2", "3, 8, '3', :day50");
    }

    @EngineTest
    @Essential
    void aRefreshCommitsWithItsCallerAndNotBefore() throws SQLException {
        if (refusedWithoutTransactions()) {
            return;
        }
        Client reader = sandbox.connectRaw();
        db.begin();
        int isolation = db.connection().getTransactionIsolation();

        refreshExactly();

        assertThat(db.connection().getAutoCommit()).isFalse();
        assertThat(db.connection().getTransactionIsolation()).isEqualTo(isolation);
        reader.assertRows("SELECT * FROM t", "7,1");
        db.commit();
        reader.assertHolds("t", QUERY);
    }

    @EngineTest
    void aRefreshRollsBackWithItsStateAndTheCallersOwnWrites() {
        if (refusedWithoutTransactions()) {
            return;
        }
        db.begin();
        insert("s", "4, 9, '4', :day90");
        refreshExactly().wrote(2, 1, 0);

        db.rollback();

        assertTable("7,1");
        refreshExactly().isIncremental().wrote(1, 1, 0);
    }

    static List<String> trackers() {
        return List.of(OPTIONS, "");
    }

    @EngineTest(cases = "trackers")
    void writesBetweenAndAfterRefreshesInOneTransactionAreSeen(String options) {
        if (refusedWithoutTransactions()) {
            return;
        }
        replace(options, QUERY);
        db.begin();
        db.run("UPDATE s SET word = '5', ts = :day51 WHERE id = 3");
        refreshExactly();
        db.run("UPDATE s SET word = '6', ts = :day52 WHERE id = 3");
        refreshExactly();
        db.run("UPDATE s SET word = '7', ts = :day53 WHERE id = 3");
        db.commit();

        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void aTransactionBegunInSqlIsTheCallersToo() {
        if (refusedWithoutTransactions()) {
            return;
        }
        db.run("BEGIN");
        insert("s", "4, 9, '4', :day90");
        refreshExactly();

        db.run("ROLLBACK");

        assertTable("7,1");
        db.assertRows("SELECT count(*) FROM s", "3");
    }

    @EngineTest
    void createReplaceAndDropRollBack() {
        if (refusedWithoutTransactions()) {
            return;
        }
        Map<String, List<String>> before = sandbox.contents();
        db.begin();
        if (refusedWithoutTransactionalDdl(
                "CREATE INCREMENTAL TABLE u AS SELECT id FROM s",
                "CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT id, word FROM s",
                "DROP INCREMENTAL TABLE t")) {
            return;
        }
        db.run(
                "CREATE INCREMENTAL TABLE u AS SELECT id FROM s",
                "REFRESH INCREMENTAL TABLE u",
                "CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT id, word FROM s",
                "DROP INCREMENTAL TABLE t");

        db.rollback();

        assertThat(sandbox.contents()).isEqualTo(before);
        refreshExactly().isIncremental();
    }

    @EngineTest
    void aMigrationMakesItsSourceAndTableInOneTransaction() {
        if (refusedWithoutTransactions()) {
            return;
        }
        db.begin();
        table("fresh", "id int PRIMARY KEY, kind int", "1, 7");
        if (refusedWithoutTransactionalDdl("CREATE INCREMENTAL TABLE u AS SELECT id FROM fresh")) {
            return;
        }
        replace("", "SELECT kind, count(*) AS n FROM fresh GROUP BY kind");
        insert("fresh", "2, 7");
        db.commit();

        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void aFailureLeavesTheTransactionUsableWhereThereAreSavepoints() {
        if (refusedWithoutTransactions()) {
            return;
        }
        db.begin();
        insert("s", "4, 9, 'four', :day51");

        db.fails("REFRESH INCREMENTAL TABLE t", "four");

        if (engine.has(Capability.SAVEPOINTS)) {
            db.run("UPDATE s SET word = '4' WHERE id = 4");
            db.commit();
        } else {
            db.rollback();
        }
        assertTable("7,1");
        refreshExactly();
    }

    @EngineTest
    void aRefusedRefreshLeavesNothingHalfDoneForTheCallerToCommit() {
        if (refusedWithoutTransactions()) {
            return;
        }
        replace("WITH (watermark = ts, deletes = 'keep', unique_key = word)", "SELECT word, id FROM s");
        insert("s", "4, 9, '3', :day51", "5, 9, '5', :day51");
        db.begin();

        db.refuses("REFRESH INCREMENTAL TABLE t", "3");
        db.tryToRun("COMMIT");

        Client other = sandbox.connect();
        other.assertRows("SELECT id FROM t", "1", "2", "3");
        other.run("DELETE FROM s WHERE id = 4", "REFRESH INCREMENTAL TABLE t");
        other.assertRows("SELECT id FROM t", "1", "2", "3", "5");
    }

    @EngineTest
    void autoCommitAndIsolationAreAsTheyWereAfterSuccessAndFailure() throws SQLException {
        int isolation = db.connection().getTransactionIsolation();
        refresh();
        insert("s", "4, 9, 'four', :day51");
        db.fails("REFRESH INCREMENTAL TABLE t", "four");

        assertThat(db.connection().getAutoCommit()).isTrue();
        assertThat(db.connection().getTransactionIsolation()).isEqualTo(isolation);
        db.run("DELETE FROM s");
        sandbox.connectRaw().assertRows("SELECT count(*) FROM s", "0");
    }
}

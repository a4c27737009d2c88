package org.incrementaljdbc.conformance.postgresql;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** No row is lost, however long its transaction stays open. */
@OnlyOn("postgresql")
class LateCommitTest extends EngineTestBase {
    private Client slow;

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, serial bigserial, ts timestamptz DEFAULT now()", "1, 7");
        slow = sandbox.connectRaw();
    }

    record Table(String clauses, String query) {}

    static List<Table> tables() {
        String none = "WITH (watermark = ts, deletes = 'keep', lookback = '0 seconds'";
        String totals = "SELECT kind, count(*) AS n FROM s GROUP BY kind";
        return List.of(
                new Table(none + ")", "SELECT id, kind FROM s"),
                new Table(none + ")", totals),
                new Table(none + ", append_only = true)", totals),
                new Table(none + ", strategy = 'append')", "SELECT kind FROM s"),
                new Table("WITH (watermark = serial, deletes = 'keep', lookback = 0)", "SELECT id, kind FROM s"),
                new Table("", totals));
    }

    @EngineTest(cases = "tables")
    void aWriterOutlastsManyRefreshes(Table table) {
        create(table.clauses(), table.query());
        slow.begin();
        slow.run("INSERT INTO s VALUES (2, 7)");

        overtake(10, 11, 12);
        slow.commit();

        refreshExactly().isIncremental();
        refreshExactly().wroteNothing();
    }

    @EngineTest(cases = "tables")
    void aTransactionWritesOnlyAfterItWasOvertakenAndUnderASavepoint(Table table) {
        create(table.clauses(), table.query());
        slow.begin();
        slow.run("SELECT 1");
        overtake(10, 11);
        slow.run("SAVEPOINT part", "INSERT INTO s VALUES (2, 7)", "RELEASE part");
        overtake(12);
        slow.commit();

        refreshExactly();
    }

    @EngineTest(cases = "tables")
    void aWriterIsOpenDuringTheFirstBuildAndAFullRefresh(Table table) {
        slow.begin();
        slow.run("INSERT INTO s VALUES (2, 7)");
        insert("s", "10, 7");
        create(table.clauses(), table.query());
        overtake(11);
        db.run("REFRESH INCREMENTAL TABLE t FULL");
        slow.commit();

        refreshExactly();
    }

    @EngineTest(cases = "tables")
    void overlappingWritersCommitInAnyOrder(Table table) {
        create(table.clauses(), table.query());
        Client slower = sandbox.connectRaw();
        slow.begin();
        slow.run("INSERT INTO s VALUES (2, 7)");
        overtake(10);
        slower.begin();
        slower.run("INSERT INTO s VALUES (3, 8)");
        overtake(11);
        slow.commit();
        overtake(12);
        slower.commit();

        refreshExactly();
    }

    @EngineTest(cases = "tables")
    void aPreparedTransactionHasNoSession(Table table) {
        create(table.clauses(), table.query());
        String name = "'" + sandbox.schema() + "'";
        slow.run("BEGIN", "INSERT INTO s VALUES (2, 7)", "PREPARE TRANSACTION " + name);
        try {
            overtake(10, 11);
        } finally {
            slow.run("COMMIT PREPARED " + name);
        }

        refreshExactly();
    }

    @EngineTest(cases = "tables")
    void theRefreshingTransactionIsItselfTheLateWriter(Table table) {
        create(table.clauses(), table.query());
        db.begin();
        db.run("SELECT 1");
        slow.run("INSERT INTO s VALUES (10, 7)");
        refreshExactly();
        refreshExactly();
        insert("s", "2, 7");
        db.commit();

        refreshExactly();
    }

    private void overtake(int... ids) {
        for (int id : ids) {
            insert("s", id + ", 7");
            refreshExactly();
        }
    }
}

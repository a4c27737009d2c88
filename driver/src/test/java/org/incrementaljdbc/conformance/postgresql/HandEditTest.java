package org.incrementaljdbc.conformance.postgresql;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

@OnlyOn("postgresql")
class HandEditTest extends EngineTestBase {
    private static final String SUMS = "SELECT kind, sum(n) AS n FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, n int, ts timestamp", "1, 1, 10, :day1", "2, 2, 20, :day50");
    }

    static List<String> tables() {
        return List.of(
                "AS SELECT kind, n, id FROM s",
                "AS " + SUMS,
                "AS SELECT kind, max(n) AS n FROM s GROUP BY kind",
                "WITH (watermark = ts) AS SELECT kind, n, id FROM s",
                "WITH (tracking = 'change_log') AS " + SUMS);
    }

    @EngineTest(cases = "tables")
    void everyEditIsPutRight(String rest) {
        db.run("CREATE INCREMENTAL TABLE t " + rest);
        refresh();
        for (String edit : List.of(
                "UPDATE t SET n = 0 WHERE kind = 1",
                "DELETE FROM t WHERE kind = 1",
                "DELETE FROM t",
                "TRUNCATE t",
                "INSERT INTO t SELECT (jsonb_populate_record(NULL::t, '{\"id\": 9, \"kind\": 9}')).*")) {
            db.run(edit);
            refresh().because("plain SQL");
            db.assertRows("SELECT kind, n FROM t", "1,10", "2,20");
            refresh().isIncremental().wroteNothing();
        }
    }

    @EngineTest
    void editsInTheRefreshsOwnTransactionCount() {
        db.begin();
        create("", SUMS);
        for (int i = 0; i < 2; i++) {
            db.run("UPDATE t SET n = 0");
            refreshExactly();
        }
        insert("s", "3, 1, 1");
        refresh().isIncremental().wrote(0, 1, 0);
        db.commit();
        refresh().isIncremental().wroteNothing();
    }

    @EngineTest
    void anEditAndARefreshDoNotWaitForEachOther() {
        create("", SUMS);
        Client editor = sandbox.connectRaw();
        editor.run("SET lock_timeout = '5s'");
        db.run("SET lock_timeout = '5s'");
        db.begin();
        refresh();
        editor.begin();
        editor.run("DELETE FROM t WHERE kind = 1");
        db.commit();
        refresh().wroteNothing();
        editor.commit();

        refreshExactly().wrote(1, 0, 0);
    }

    static List<String> evasions() {
        return List.of(
                "ALTER TABLE t DISABLE TRIGGER USER; DELETE FROM t; ALTER TABLE t ENABLE TRIGGER USER",
                "SET session_replication_role = replica; DELETE FROM t; RESET session_replication_role");
    }

    @EngineTest(cases = "evasions")
    void soDoEditsWithTriggersOff(String edit) {
        create("", SUMS);
        sandbox.connectRaw().run(edit);
        refreshExactly();

        db.run("UPDATE t SET n = 0");
        refreshExactly();
    }

    @EngineTest
    void anEditorNeedsNoRightOnTheState() {
        create("", SUMS);
        String role = Roles.create(sandbox);
        db.run("GRANT ALL ON t TO " + role);

        Roles.login(sandbox, role).run("UPDATE t SET n = 0");

        refreshExactly().wrote(0, 2, 0);
    }

    @EngineTest
    void aTableThatKeepsRowsIsNotWatchedAndADropLeavesNoFunction() {
        String functions = "SELECT count(*) FROM pg_proc WHERE pronamespace = current_schema()::regnamespace";
        create("WITH (watermark = ts, deletes = 'keep')", SUMS);
        db.assertRows(functions, "0");
        db.run("DROP INCREMENTAL TABLE t");
        create("", SUMS);
        db.run("DROP INCREMENTAL TABLE t KEEP DATA");
        db.assertRows(functions, "0");
    }
}

package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Refreshed;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** The caller's snapshot, locks and settings. */
@OnlyOn("postgresql")
@Tag("slow")
class IsolationTest extends EngineTestBase {
    private static final String QUERY = "SELECT kind, count(*) AS n FROM s GROUP BY kind";
    private static final String SETTINGS = "SELECT name, setting FROM pg_settings";

    private Client other;

    @BeforeEach
    void createTable() {
        table("s", "id int PRIMARY KEY, kind int", "1, 7");
        create("", QUERY);
        other = sandbox.connect();
    }

    static List<Integer> snapshotLevels() {
        return List.of(Connection.TRANSACTION_REPEATABLE_READ, Connection.TRANSACTION_SERIALIZABLE);
    }

    @EngineTest(cases = "snapshotLevels")
    void aRefreshInTheCallersSnapshotLeavesLaterRowsToTheNext(Integer level) {
        insert("s", "2, 7");
        db.begin(level);
        db.run("SELECT 1");
        other.run("INSERT INTO s VALUES (3, 8)");

        refreshExactly().wrote(0, 1, 0);
        db.commit();

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest(cases = "snapshotLevels")
    void aSnapshotOlderThanTheLastRefreshIsRefused(Integer level) {
        insert("s", "2, 8");
        db.begin(level);
        db.run("SELECT 1");
        other.refresh("t");

        db.fails("REFRESH INCREMENTAL TABLE t", "snapshot|serializ");

        db.commit();
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void aSourceReloadedAfterTheCallersSnapshotIsNotTakenForEmpty() {
        db.begin(Connection.TRANSACTION_REPEATABLE_READ);
        db.run("SELECT 1");
        other.run("TRUNCATE s", "INSERT INTO s VALUES (1, 7)");

        db.fails("REFRESH INCREMENTAL TABLE t", "snapshot|serializ");

        db.commit();
        assertTable("7,1");
    }

    @EngineTest
    void aRefreshThatWaitsForAReloadSeesIt() throws Exception {
        other.begin();
        other.run("TRUNCATE s", "INSERT INTO s VALUES (1, 8)");
        CompletableFuture<Refreshed> waiting = CompletableFuture.supplyAsync(this::refresh);
        assertThatThrownBy(() -> waiting.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);

        other.commit();

        waiting.get().wrote(1, 0, 1);
    }

    @EngineTest
    void aReaderWithAnOlderSnapshotNeverSeesARebuiltTableEmpty() {
        other.begin(Connection.TRANSACTION_REPEATABLE_READ);
        other.run("SELECT 1");

        db.run("REFRESH INCREMENTAL TABLE t FULL");
        replace("", QUERY.replace("count(*)", "count(*) + 1"));

        other.assertRows("SELECT * FROM t", "7,1");
    }

    @EngineTest
    void anOpenReaderDoesNotHoldUpAFullRefresh() {
        other.begin();
        other.run("SELECT * FROM t");
        insert("s", "2, 8");

        db.report("REFRESH INCREMENTAL TABLE t FULL").wrote(1, 0, 0);
    }

    @EngineTest
    void noSettingOrLockOutlivesARefresh() {
        insert("s", "2, 8");
        // Loading PL/pgSQL adds its settings to the list.
        other.run("SET TIME ZONE 'Asia/Kolkata'", "SET lock_timeout = '7s'", "DO 'BEGIN END'");
        List<String> session = other.rows(SETTINGS);
        other.refresh("t");
        assertThat(other.rows(SETTINGS)).isEqualTo(session);

        other.begin();
        other.run("SET LOCAL TIME ZONE 'Asia/Dubai'", "SET LOCAL search_path = public, " + sandbox.schema());
        List<String> local = other.rows(SETTINGS);
        other.refresh("t");
        assertThat(other.rows(SETTINGS)).isEqualTo(local);
        other.commit();

        assertThat(other.rows(SETTINGS)).isEqualTo(session);
        other.assertRows("SELECT 1 FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'");
    }

    @EngineTest
    void aReadOnlyTransactionMayVerifyAndExplain() {
        insert("s", "2, 8");
        db.begin();
        db.run("SET TRANSACTION READ ONLY");

        assertThat(db.row("VERIFY INCREMENTAL TABLE t")).containsEntry("missing_rows", "1");
        assertThat(db.rows("EXPLAIN REFRESH INCREMENTAL TABLE t")).isNotEmpty();
        db.fails("REFRESH INCREMENTAL TABLE t", "read-only");
    }

    @EngineTest
    void theDatabasesErrorKeepsItsSqlState() {
        replace("", "SELECT id, 1 / kind AS inverse FROM s");
        insert("s", "2, 0");

        assertThat(db.fails("REFRESH INCREMENTAL TABLE t").getSQLState()).isEqualTo("22012");
    }

    @EngineTest
    void ddlBehindALongReaderGivesUpSoThatOtherReadersGoOn() {
        table("plain", "id int PRIMARY KEY, n int", "1, 1");
        db.run("CREATE INCREMENTAL TABLE copied AS SELECT id FROM plain");
        Client reader = sandbox.connectRaw();
        reader.begin();
        reader.run("TABLE copied");

        SQLException failure =
                db.fails("CREATE OR REPLACE INCREMENTAL TABLE copied AS SELECT id, n FROM plain", "lock timeout");

        assertThat(failure.getSQLState()).isEqualTo("55P03");
        db.run("REFRESH INCREMENTAL TABLE copied FULL");
        db.assertRows("TABLE copied", "1");
    }
}

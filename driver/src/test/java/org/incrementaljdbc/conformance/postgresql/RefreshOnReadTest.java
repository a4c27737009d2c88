package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.incrementaljdbc.conformance.PipelineTestBase;
import org.incrementaljdbc.testing.Await;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.incrementaljdbc.testing.Steps;

@OnlyOn("postgresql")
class RefreshOnReadTest extends PipelineTestBase {
    private static final String EAGER = "WITH (target_lag = '0 seconds')";
    private static final String COUNT = "SELECT count(*) FROM a_totals";

    @EngineTest
    void readsOfFreshAndUnrelatedTablesSoonCostNoStatement() {
        chain("WITH (target_lag = '1 hour')");
        db.run("CREATE INCREMENTAL TABLE stale " + EAGER + " AS SELECT id FROM s");
        List<String> sent = new ArrayList<>();
        Client reader = Steps.connectReading(sandbox, (real, sql) -> sent.add(sql));

        long start = System.nanoTime();
        for (int i = 0; i < 100; i++) {
            reader.rows("SELECT " + i + " FROM s, z_view, a_totals");
        }

        // A look is seven statements, and lasts ten seconds or more.
        int looks = 1 + (int) TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) / 10;
        assertThat(sent.size()).isBetween(100, 100 + 7 * looks);
    }

    @EngineTest
    void aQueryOfNoTableAndAWriteCauseNoLook() {
        chain(EAGER);
        List<String> sent = new ArrayList<>();

        Steps.connectReading(sandbox, (real, sql) -> sent.add(sql))
                .run("SELECT 1", "INSERT INTO s SELECT 9, min(kind) FROM a_totals");

        assertThat(sent).hasSize(2);
    }

    @EngineTest
    void aReadOnlyConnectionAndATransactionAreServedFromTheSide() throws SQLException {
        chain(EAGER);
        Client readOnly = sandbox.connect();
        readOnly.connection().setReadOnly(true);
        Client inTransaction = sandbox.connect();
        inTransaction.begin();

        insert("s", "3, 'c'");
        assertThat(readOnly.value(COUNT)).isEqualTo("3");
        insert("s", "4, 'd'");
        assertThat(inTransaction.value(COUNT)).isEqualTo("4");
        assertThat(
                        db.rows(
                                "SELECT 1 FROM pg_locks JOIN pg_class c ON c.oid = relation WHERE relnamespace = current_schema()::regnamespace AND relname LIKE '%state'"))
                .isEmpty();
    }

    @EngineTest
    void anAbortedTransactionGetsTheEnginesErrorAndLaterReadsStillRefresh() {
        chain(EAGER);
        insert("s", "3, 'c'");
        Client reader = sandbox.connect();
        reader.begin();
        reader.fails("SELECT 1 / 0");

        for (int i = 0; i < 3; i++) {
            assertThat(reader.fails(COUNT).getSQLState()).isEqualTo("25P02");
        }
        reader.rollback();

        assertThat(reader.value(COUNT)).isEqualTo("3");
    }

    @EngineTest
    void theSearchPathDecidesWhichTableIsMeant() throws SQLException {
        chain(EAGER);
        String other = sandbox.createSchema(Sandbox.uniqueName());
        table(other + ".a_totals", "n int");
        Client reader = sandbox.connect();
        reader.run("SET search_path = " + other);
        assertThat(reader.value(COUNT)).isEqualTo("0");
        assertThat(modesOf("a_totals")).hasSize(1);

        insert("s", "3, 'c'");
        reader.connection().setSchema(sandbox.schema());

        assertThat(reader.value(COUNT)).isEqualTo("3");
    }

    @EngineTest
    void aLockedSourceDelaysAReadOnlyBriefly() {
        chain(EAGER);
        Client loader = sandbox.connect();
        loader.begin();
        loader.run("TRUNCATE s");

        assertThat(db.warnings(COUNT)).singleElement().asString().contains("lock timeout");
        assertThat(db.value("SHOW lock_timeout")).isEqualTo("0");
    }

    @EngineTest
    void aTimeoutEndsTheRefreshAndACancelTheQueryToo() throws Exception {
        table("s", "id int");
        create(EAGER, "SELECT id, pg_sleep(id)::text AS nap FROM s");
        insert("s", "600");
        try (Statement statement = db.connection().createStatement()) {
            // On a slow machine the time may be up before the refresh has begun.
            for (int seconds = 1; modesOf("t").size() == 1; seconds *= 2) {
                statement.setQueryTimeout(seconds);
                assertThat(statement.executeQuery("TABLE t").next()).isFalse();
            }
            assertThat(statement.getWarnings().getMessage()).contains("stale");

            statement.setQueryTimeout(0);
            FutureTask<Boolean> read = new FutureTask<>(() -> statement.execute("TABLE t"));
            new Thread(read).start();
            Client watcher = sandbox.connectRaw();
            String asleep = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE '%nap%'";
            Await.until("the refresh sleeps", () -> !watcher.rows(asleep).isEmpty());
            statement.cancel();

            assertThatThrownBy(read::get).hasMessageContaining("cancelled");
        }
        assertThat(modesOf("t")).containsExactly("failed", "failed", "full");
    }

    @EngineTest
    void aNameIsFollowedHoweverItsMeaningChanges() {
        chain(EAGER);
        String other = sandbox.createSchema(Sandbox.uniqueName());
        table(other + ".a_totals", "n int");
        Client reader = sandbox.connect();

        insert("s", "3, 'c'");
        reader.begin();
        reader.run("SET LOCAL search_path = " + other, COUNT);
        reader.commit();
        assertThat(reader.value(COUNT)).isEqualTo("3");

        insert("s", "4, 'd'");
        reader.run("SET search_path = " + other, COUNT);
        reader.run("SELECT set_config('search_path', '" + sandbox.schema() + "', false)");
        assertThat(reader.value(COUNT)).isEqualTo("4");

        insert("s", "5, 'e'");
        reader.run("SET search_path = " + other + ", " + sandbox.schema(), COUNT, "DROP TABLE a_totals");
        assertThat(reader.value(COUNT)).isEqualTo("5");
    }

    @EngineTest
    void aPreparedChangeOfTheSearchPathIsFollowedToo() throws SQLException {
        chain(EAGER);
        String other = sandbox.createSchema(Sandbox.uniqueName());
        table(other + ".a_totals", "n int");
        insert("s", "3, 'c'");
        db.run("SET search_path = " + other, COUNT);

        try (PreparedStatement move = db.connection().prepareStatement("RESET search_path")) {
            move.executeLargeUpdate();
        }

        assertThat(db.value(COUNT)).isEqualTo("3");
    }

    @EngineTest
    void aLagThatWasRolledBackIsForgotten() {
        chain(EAGER);
        insert("s", "3, 'c'");
        db.begin();
        db.run("ALTER INCREMENTAL TABLE a_totals SET (target_lag = '1 hour')", COUNT);
        db.rollback();

        assertThat(db.value(COUNT)).isEqualTo("3");
    }

    @EngineTest
    void aTransactionThatWouldNotSeeARefreshGetsAWarning() {
        chain(EAGER);
        db.begin(Connection.TRANSACTION_REPEATABLE_READ);

        assertThat(db.warnings(COUNT)).singleElement().asString().contains("a_totals is stale", "inside a transaction");
        db.rollback();
        assertThat(modesOf("a_totals")).hasSize(1);
    }

    @EngineTest
    void aReaderStopsWaitingAndTheRefreshGoesOn() {
        table("s", "id int");
        db.run(
                "CREATE FUNCTION gate() RETURNS int LANGUAGE plpgsql AS $$ BEGIN WHILE NOT pg_try_advisory_xact_lock(7) LOOP PERFORM pg_sleep(0.01); END LOOP; RETURN 1; END $$");
        create(EAGER, "SELECT id, gate() FROM s");
        insert("s", "1");
        Client plain = sandbox.connectRaw();
        plain.run("SELECT pg_advisory_lock(7)");

        assertThat(sandbox.connect("&incremental.refreshWait=0.1").warnings("TABLE t"))
                .singleElement()
                .asString()
                .contains("goes on");
        plain.run("SELECT pg_advisory_unlock(7)");

        Await.until("the refresh ends", () -> plain.rows("TABLE t").size() == 1);
    }

    @EngineTest
    void aRoleThatOnlyReadsSeesTheFreshnessOfWhatItMayRead() {
        chain(EAGER);
        String role = Roles.create(sandbox);
        db.run("GRANT SELECT ON a_totals TO " + role);
        Client reader = Roles.login(sandbox, role);
        for (int i = 0; i < 4; i++) {
            db.refresh("a_totals"); // the later ones take the short way of idle tables
        }

        Map<String, String> own = status(db, "a_totals");
        assertThat(status(reader, "a_totals"))
                .containsEntry("last_success", own.get("last_success"))
                .containsEntry("target_lag_seconds", "0")
                .containsEntry("last_error", null)
                .containsEntry("watermark", null);
        assertThat(status(reader, "z_rows")).containsEntry("last_success", null);
        assertThat(reader.warnings(COUNT)).singleElement().asString().contains("a_totals is stale", "not granted");
    }

    @EngineTest
    void aRoleThatOnlyReadsRefreshesThroughAnotherLogin() {
        chain(EAGER);
        String role = Roles.create(sandbox);
        db.run("GRANT SELECT ON a_totals TO " + role);
        Client reader = sandbox.connect("&user=" + role + "&incremental.refresh.user=postgres");

        insert("s", "3, 'c'");
        assertThat(reader.value(COUNT)).isEqualTo("3");
        insert("s", "4, 'd'");
        reader.refresh("z_rows").wrote(1, 0, 0);
        reader.fails("REFRESH INCREMENTAL TABLE z_rows WHERE true", "permission denied");
        reader.fails("DELETE FROM a_totals", "permission denied");
    }

    @EngineTest
    void aReadersOwnLockDelaysItOnlyBriefly() {
        chain(EAGER);
        db.begin();
        db.run("LOCK s");

        assertThat(db.warnings(COUNT)).singleElement().asString().contains("a_totals is stale");
    }
}

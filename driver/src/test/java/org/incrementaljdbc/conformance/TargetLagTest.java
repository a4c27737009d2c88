package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.H2Fixture;
import org.incrementaljdbc.testing.Sandbox;

class TargetLagTest extends PipelineTestBase {
    private static final String EAGER = "WITH (target_lag = '0 seconds')";
    private static final String COUNT = "SELECT count(*) FROM a_totals";

    @EngineTest
    void aQueryRefreshesAStaleTableUpstreamFirst() {
        chain(EAGER);
        insert("s", "3, 'c'");

        assertThat(sandbox.connect().value(COUNT)).isEqualTo("3");
    }

    @EngineTest
    void aFreshTableIsLeftAloneUntilItsLagIsShortenedOrTakenBack() {
        chain("WITH (target_lag = '1 hour')");
        Client dashboard = sandbox.connect();
        insert("s", "3, 'c'");
        assertThat(dashboard.value(COUNT)).isEqualTo("2");

        db.run("ALTER INCREMENTAL TABLE a_totals SET (target_lag = '0 seconds')");
        assertThat(dashboard.value(COUNT)).isEqualTo("3");

        db.run("ALTER INCREMENTAL TABLE a_totals RESET (target_lag)");
        insert("s", "4, 'd'");
        assertThat(dashboard.value(COUNT)).isEqualTo("3");
        db.refuses("ALTER INCREMENTAL TABLE a_totals SET (target_lag = 5)", "target_lag", "5 minutes");
    }

    @EngineTest
    void aPreparedQueryRefreshesAtEachExecution() throws SQLException {
        chain(EAGER);
        try (PreparedStatement query = db.connection().prepareStatement("/* panel */ " + COUNT + " WHERE n = ?")) {
            query.setInt(1, 1);
            for (int id = 3; id < 5; id++) {
                insert("s", id + ", 'k" + id + "'");
                try (ResultSet rows = query.executeQuery()) {
                    assertThat(rows.next()).isTrue();
                    assertThat(rows.getInt(1)).isEqualTo(id);
                }
            }
        }
    }

    @EngineTest
    void soDoesAQueryThatFollowsAStatementOfOurs() {
        chain(EAGER);

        assertThat(db.value("INSERT INTO s VALUES (3, 'c'); VERIFY INCREMENTAL TABLE z_rows; " + COUNT))
                .isEqualTo("3");
    }

    @EngineTest
    void onlyAQueryThatReadsTheTableRefreshesIt() {
        chain(EAGER);
        db.rows("SELECT 'a_totals' AS a_totals FROM s a_totals -- FROM a_totals");
        db.rows("WITH a_totals AS (SELECT id FROM s) SELECT * FROM a_totals");
        assertThat(modesOf("a_totals")).hasSize(1);

        db.run(
                "CREATE VIEW inner_view AS SELECT * FROM a_totals",
                "CREATE VIEW outer_view AS SELECT * FROM inner_view");
        insert("s", "3, 'c'");
        assertThat(db.value("SELECT count(*) FROM outer_view")).isEqualTo("3");
        insert("s", "4, 'd'");
        assertThat(db.value("select (SELECT count(*) FROM " + engine.quote(sandbox.schema()) + "."
                        + engine.quote("a_totals") + ")"))
                .isEqualTo("4");
    }

    @EngineTest
    void aNamesakeInAnotherSchemaIsLeftAlone() {
        chain(EAGER);
        String other = sandbox.createSchema(Sandbox.uniqueName());
        table(other + ".a_totals", "n int");

        db.rows("SELECT * FROM " + other + ".a_totals");

        assertThat(modesOf("a_totals")).hasSize(1);
    }

    @EngineTest
    void aFailedRefreshGivesTheOldRowsAndAWarning() {
        chain(EAGER);
        insert("s", "3, 'c'");
        breakSource();

        assertThat(db.value(COUNT)).isEqualTo("2");
        assertThat(db.warnings(COUNT)).singleElement().asString().contains("a_totals is stale", "z_rows");
        assertThat(status(db, "z_rows").get("last_error")).isNotNull();

        mendSource();
        assertThat(db.warnings(COUNT)).isEmpty();
        assertThat(db.value(COUNT)).isEqualTo("3");
    }

    @EngineTest
    void aReadNeverWaitsAndNeverPassesOldUpstreamRowsOffAsFresh() {
        if (refusedWithoutTransactions()) {
            return;
        }
        chain(EAGER);
        Client holder = sandbox.connect();
        holder.begin();
        holder.refresh("z_rows");

        assertThat(db.warnings(COUNT)).singleElement().asString().contains("another session");
        assertThat(modesOf("a_totals")).hasSize(1);
    }

    @EngineTest
    void aReadInATransactionCommitsNothingOfIt() {
        if (refusedWithoutTransactions()) {
            return;
        }
        chain(EAGER);
        db.begin();
        insert("s", "3, 'c'");
        assertThat(db.value(COUNT)).isEqualTo("2");
        db.rollback();
        db.run("BEGIN");
        insert("s", "4, 'd'");
        // H2's driver notices the BEGIN, so the read is served as the one above was.
        assertThat(db.warnings(COUNT))
                .hasSize(engine instanceof H2Fixture ? 0 : 1)
                .allMatch(warning -> warning.contains("inside a transaction"));
        db.run("ROLLBACK");

        assertThat(db.value(COUNT)).isEqualTo("2");
        db.assertRows("SELECT id FROM s", "1", "2");
    }

    @EngineTest
    void thePropertyTurnsItOff() {
        chain(EAGER);
        insert("s", "3, 'c'");
        Client reader = sandbox.connect(Map.of("incremental.refreshOnRead", "false"));

        assertThat(reader.value(COUNT)).isEqualTo("2");
        assertThat(reader.warnings(COUNT)).isEmpty();
    }

    @EngineTest
    void fiftyReadersCauseOneRefresh() throws Exception {
        chain("WITH (target_lag = '1 hour')");
        insert("s", "3, 'c'");
        // As if an hour had passed.
        sandbox.tables().stream()
                .filter(table -> table.endsWith("_state"))
                .forEach(state ->
                        db.run("UPDATE " + state + " SET facts = replace(facts, 'last.success=1', 'last.success=')"));
        CountDownLatch ready = new CountDownLatch(50);
        List<Callable<String>> readers = Stream.generate(sandbox::connect)
                .limit(50)
                .<Callable<String>>map(reader -> () -> {
                    ready.countDown();
                    ready.await();
                    return reader.value(COUNT);
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(readers.size());
        try {
            for (Future<String> answer : threads.invokeAll(readers)) {
                assertThat(answer.get()).isIn("2", "3");
            }
        } finally {
            threads.shutdown();
        }

        assertThat(modesOf("z_rows")).containsExactly("incremental", "full");
        assertThat(modesOf("a_totals")).containsExactly("incremental", "full");
        assertThat(sandbox.connectRaw().value(COUNT)).isEqualTo("3");
    }

    @EngineTest
    void aTableThatIsNoLongerIncrementalLeavesTheReadersTransactionUsable() {
        if (refusedWithoutTransactions()) {
            return;
        }
        chain(EAGER);
        Client reader = sandbox.connect();
        reader.value(COUNT);
        db.run("DROP INCREMENTAL TABLE a_totals KEEP DATA");

        reader.run("BEGIN", "INSERT INTO s VALUES (3, 'c')");
        assertThat(reader.value(COUNT)).isEqualTo("2");
        reader.run("COMMIT");

        db.assertRows("SELECT id FROM s", "1", "2", "3");
    }

    @EngineTest
    void aReadInAFailedTransactionLeavesNoStaleAnswersBehind() {
        if (refusedWithoutTransactions()) {
            return;
        }
        chain(EAGER);
        for (int id = 3; id < 5; id++) {
            insert("s", id + ", 'k" + id + "'");
            db.rows("SELECT * FROM s");
            db.run("BEGIN");
            db.fails("INSERT INTO s VALUES (1, 'again')");
            db.tryToRun(COUNT);
            db.run("ROLLBACK");

            assertThat(db.value(COUNT)).isEqualTo(Integer.toString(id));
        }
    }
}

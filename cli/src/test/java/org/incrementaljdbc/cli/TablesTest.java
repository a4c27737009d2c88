package org.incrementaljdbc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The commands that take tables: refresh, status, verify and explain. */
class TablesTest extends ShellTestBase {
    private static final String NEW_ORDER = "INSERT INTO orders (id, amount) VALUES (3, 5)";

    @ParameterizedTest
    @EnumSource
    void tablesAreRefreshedInDependencyOrderWhetherNamedOrNot(Engine engine) throws Exception {
        Shell shell = pipeline(engine);
        for (String names : List.of("", " a_total STAGED", " --upstream a_total", " --downstream staged")) {
            shell.sql("UPDATE orders SET amount = amount + 1");

            Shell.Ended refresh =
                    shell.run(("refresh --json" + names).split(" ", -1)).expect(0);

            assertThat(refresh.column("table_name")).containsExactly("staged", "a_total");
            assertThat(refresh.column("rows_updated")).containsExactly("2", "1");
            assertThat(refresh.err()).isEqualTo("[1/2] staged\n[2/2] a_total\n");
        }
        assertThat(shell.run("refresh", "--quiet", "--full", "--skip-locked")).isEqualTo(new Shell.Ended(0, "", ""));
    }

    @ParameterizedTest
    @EnumSource
    void aNameIsNeverAnythingButAName(Engine engine) throws Exception {
        Shell shell = pipeline(engine);
        shell.sql("""
                CREATE SCHEMA "Other one";
                CREATE INCREMENTAL TABLE "Other one"."x; DROP TABLE orders" AS SELECT id FROM orders;
                CREATE INCREMENTAL TABLE "Sales" AS SELECT id FROM orders;""");

        for (String name :
                List.of("Sales", "Other one.x; DROP TABLE orders", "\"Other one\".\"x; DROP TABLE orders\"")) {
            assertThat(shell.run("refresh", "--json", name).expect(0).column("mode"))
                    .containsExactly("incremental");
        }
        assertThat(shell.run("verify", "--json", "--schema", "Other one")
                        .expect(0)
                        .column("extra_rows"))
                .containsExactly("0");
        for (String name : List.of("staged; DROP TABLE orders", "staged FULL", "staged--", "orders", "\"", "")) {
            assertThat(shell.run("refresh", name).expect(1).err()).contains("no incremental table is named " + name);
        }
        assertThat(shell.value("SELECT count(*) AS v FROM orders")).isEqualTo("2");
    }

    @Test
    void aFailedTableShowsInTheStatusAndHoldsUpNoOther() throws Exception {
        Shell shell = pipeline(Engine.POSTGRESQL);
        shell.sql(
                "CREATE INCREMENTAL TABLE a_ratio AS SELECT id, amount / divisor AS v FROM orders; UPDATE orders SET divisor = 0;"
                        + NEW_ORDER);
        shell.run("status", "--check").expect(0);

        Shell.Ended named = shell.run("refresh", "--json", "a_ratio", "staged").expect(1);
        assertThat(named.column("table_name")).containsExactly("staged");
        assertThat(named.err()).contains("a_ratio", "division by zero");
        Shell.Ended all = shell.run("refresh", "--json").expect(1);
        assertThat(all.column("table_name")).containsExactly("staged", "a_total");
        assertThat(all.column("rows_updated")).containsExactly("0", "1");
        assertThat(all.err()).contains("a_ratio", "division by zero");
        assertThat(shell.value("SELECT v FROM a_total")).isEqualTo("35");

        assertThat(shell.run("status").expect(0).out()).containsPattern("a_ratio +failed .*division by zero");
        assertThat(shell.run("status", "--check", "-q").expect(4).err()).isEqualTo("error: a_ratio is failed\n");
        assertThat(shell.run("status", "--json", "a_total").column("upstream"))
                .containsExactly("[\"\\\"public\\\".\\\"staged\\\"\"]");
    }

    @Test
    void aTableBeyondItsTargetIsOverdue() throws Exception {
        Shell shell = pipeline(Engine.POSTGRESQL);
        shell.sql(
                "ALTER INCREMENTAL TABLE staged SET (target_lag = '1 second'); ALTER INCREMENTAL TABLE a_total SET (target_lag = '1 day')");

        Shell.await(
                () -> shell.run("status", "--check").status() == 4,
                () -> shell.run("status").out());

        assertThat(shell.run("status", "--json").column("state")).containsExactly("overdue", "fresh");
    }

    @ParameterizedTest
    @EnumSource
    void verifyTellsADifferenceByItsStatus(Engine engine) throws Exception {
        Shell shell = pipeline(engine);
        shell.run("verify").expect(0);

        shell.sql("DELETE FROM orders WHERE id = 1");
        Shell.Ended differs = shell.run("verify", "--json").expect(4);
        assertThat(differs.column("extra_rows")).containsExactly("1", "0");
        assertThat(differs.err()).endsWith("error: not equal to the SELECT: staged\n");
        shell.run("verify", "--allow-extra").expect(0);

        shell.sql(NEW_ORDER);
        shell.run("verify", "--allow-extra").expect(4);
    }

    @Test
    void explainShowsEachTablesStepsAndWritesNothing() throws Exception {
        Shell shell = pipeline(Engine.POSTGRESQL);
        shell.sql(NEW_ORDER);

        assertThat(shell.run("explain").expect(0).out())
                .containsPattern("(?s)table +staged\nstrategy +merge.*\nsql .*table +a_total");
        assertThat(shell.run("explain", "--json", "staged").column("table_name"))
                .containsOnly("staged");
        assertThat(shell.value("SELECT count(*) AS v FROM staged")).isEqualTo("2");
    }

    @Test
    void aBackfillTakesItsBoundsAsTextAndCountsItsBatches() throws Exception {
        Shell shell = shell(Engine.POSTGRESQL);
        shell.sql("""
                CREATE TABLE events AS SELECT DATE '2024-01-01' + n AS day, 1 AS v FROM generate_series(0, 9) AS n;
                CREATE INCREMENTAL TABLE days WITH (event_time = day) AS SELECT * FROM events;
                UPDATE events SET v = 0;""");

        shell.run("refresh", "days", "--from=2024-01-02", "--to=2024-01-05'; DROP TABLE events; --")
                .expect(1);
        Shell.Ended backfill = shell.run("refresh", "days", "--from=2024-01-02", "--to=2024-01-05T00:00:00+00:00")
                .expect(0);

        assertThat(backfill.err()).endsWith("days: 3/3 batches\n");
        assertThat(shell.value("SELECT sum(v) AS v FROM days")).isEqualTo("7");
        assertThat(shell.run("refresh", "days", "--from=2024-01-02").expect(2).err())
                .contains("--from and --to together");
    }

    @Test
    void aCommandThatOnlyReadsCreatesNoFile() throws Exception {
        Shell shell = shell(Engine.DUCKDB);
        for (String command : List.of("status", "verify", "explain", "status")) {
            assertThat(shell.run(command).err()).contains("there is no database");
        }
    }

    @Test
    void anEmptyDatabaseIsNoErrorExceptToAMonitor() throws Exception {
        Shell shell = shell(Engine.DUCKDB);
        shell.sql("SELECT 1");
        for (String command : List.of("refresh", "status", "verify", "explain")) {
            assertThat(shell.run(command)).isEqualTo(new Shell.Ended(0, "", "there are no incremental tables\n"));
            assertThat(shell.run(command, "--json")).isEqualTo(new Shell.Ended(0, "[]\n", ""));
        }
        shell.run("status", "--check").expect(4);
    }
}

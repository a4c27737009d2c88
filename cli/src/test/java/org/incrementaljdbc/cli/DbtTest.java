package org.incrementaljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A small project that dbt has built twice, and the manifest that it then compiled. */
class DbtTest extends ShellTestBase {
    private static final String TAKINGS =
            "SELECT string_agg(dock || ' ' || (day_fares + month_fares), ', ' ORDER BY dock) AS v FROM public_finance.takings";

    private Shell shell;

    @BeforeEach
    void createDatabase() throws SQLException {
        shell = shell(Engine.POSTGRESQL);
    }

    @Test
    void aBuiltProjectIsAdoptedWithItsHistoryAndThenFollowsItsSources() throws IOException {
        shell.sql(resource("built.sql"));
        assertThat(actions(dbt(manifest()).expect(0)))
                .containsEntry("fct_rides", "adopted")
                .containsEntry("rider_history", "adopted")
                .containsEntry("stg_rides", "unchanged");
        shell.sql("""
                DELETE FROM raw.rides WHERE id = 1;
                INSERT INTO raw.rides VALUES (4, 2, 'B', 700, '2026-01-06', '2026-01-06');
                UPDATE raw.riders SET plan = 'day', changed = '2026-01-07' WHERE id = 2""");

        assertThat(actions(dbt(manifest()).expect(0))).containsEntry("dock_takings", "refreshed");
        assertThat(shell.value(TAKINGS)).isEqualTo("A 3.50, B 7.00");
        assertThat(
                        shell.value(
                                "SELECT count(*) || ' ' || count(dbt_valid_to) || ' ' || count(DISTINCT dbt_scd_id) AS v FROM rider_history"))
                .isEqualTo("4 2 4");
        assertThat(
                        shell.value(
                                "SELECT count(*) AS v FROM pg_indexes WHERE tablename = 'fct_rides' AND indexdef LIKE '%(dock)'"))
                .isEqualTo("1");
        assertThat(dbt(manifest()).column("rows_written")).containsOnly("0");
    }

    @Test
    void aDryRunWritesNothingAndAnEmptyDatabaseIsBuilt() throws IOException {
        shell.sql(resource("raw.sql"));
        assertThat(actions(dbt(manifest(), "--dry-run").expect(0)).values()).containsOnly("created");
        assertThat(shell.value("SELECT count(*) AS v FROM information_schema.tables WHERE table_schema LIKE 'public%'"))
                .isEqualTo("0");

        assertThat(actions(dbt(manifest(), "--select", "+fct_rides").expect(0)))
                .containsOnlyKeys("stg_rides", "fct_rides");
        dbt(manifest()).expect(0);
        assertThat(shell.value(TAKINGS)).isEqualTo("A 3.50");
        assertThat(actions(dbt(manifest().replace("group by dock", "group by 1"), "--dry-run", "-s", "tag:nightly")))
                .isEqualTo(Map.of("dock_takings", "rebuilt"));
    }

    @Test
    void aModelWhoseLoadedRowsWouldChangeIsLeftToDbt() throws IOException {
        shell.sql(resource("built.sql") + "UPDATE fct_rides SET fare = 9 WHERE ride_id = 1");

        assertThat(dbt(manifest()).expect(0).err()).contains("fct_rides: left to dbt", "1 row");
        assertThat(actions(dbt(manifest(), "--overwrite"))).containsEntry("fct_rides", "adopted");
    }

    @Test
    void aChangeThatDbtHasYetToLoadStopsNoTakeover() throws IOException {
        shell.sql(resource("built.sql") + "UPDATE raw.rides SET cents = 900, changed = '2026-02-01' WHERE id = 1");

        assertThat(actions(dbt(manifest()))).containsEntry("fct_rides", "adopted");
    }

    @Test
    void testsAreChecksAndCanAllBeRun() throws IOException {
        shell.sql(resource("built.sql"));
        dbt(manifest()).expect(0);
        shell.sql("INSERT INTO raw.rides VALUES (4, 99, 'Z', -5, '2026-01-06', '2026-01-06')");

        Shell.Ended failed = dbt(manifest()).expect(1);
        assertThat(failed.err()).contains("accepted_values_fct_rides_dock");
        assertThat(actions(failed)).containsEntry("dock_takings", "skipped");
        shell.sql("UPDATE raw.rides SET dock = 'C' WHERE id = 4");
        dbt(manifest()).expect(0);
        assertThat(dbt(manifest(), "--test").expect(0).column("result")).containsOnly("pass", "warn");
        shell.sql("UPDATE public_finance.takings SET day_fares = -1");
        assertThat(dbt(manifest(), "--test").expect(4).err()).contains("no_negative_takings");
    }

    @Test
    void aTableThatDbtHasReplacedIsAdoptedAgain() throws IOException {
        shell.sql(resource("built.sql"));
        dbt(manifest()).expect(0);
        shell.sql("""
                CREATE TABLE public_finance.successor AS SELECT * FROM public_finance.takings;
                DROP TABLE public_finance.takings CASCADE;
                ALTER TABLE public_finance.successor RENAME TO takings""");

        assertThat(actions(dbt(manifest()).expect(0))).containsEntry("dock_takings", "adopted");
    }

    @Test
    void aManifestOfTheWrongKindGivesTheRightCommand() throws IOException {
        String table = "\\\"" + shell.name + "\\\".\\\"public\\\".\\\"";
        for (String wrong : List.of(
                manifest().replace("/v12.json", "/v99.json"),
                manifest().replaceAll("\"compiled\": ?true", "\"compiled\": false"),
                manifest()
                        .replace("changed from " + table + "stg_rides\\\"", "changed from " + table + "fct_rides\\\""),
                "not JSON at all")) {
            assertThat(dbt(wrong).expect(2).err()).contains("dbt compile --full-refresh");
        }
    }

    private Shell.Ended dbt(String manifest, String... options) throws IOException {
        return shell.run(Stream.concat(Stream.of("dbt", file("manifest.json", manifest), "--json"), Stream.of(options))
                .toArray(String[]::new));
    }

    private static Map<String, String> actions(Shell.Ended ended) {
        List<String> models = ended.column("model");
        return IntStream.range(0, models.size())
                .boxed()
                .collect(Collectors.toMap(models::get, ended.column("action")::get));
    }

    private String manifest() throws IOException {
        return resource("manifest.json")
                .replace("\\\"postgres\\\"", "\\\"" + shell.name + "\\\"")
                .replaceAll("(\"database\": ?)\"postgres\"", "$1\"" + shell.name + "\"");
    }

    private static String resource(String name) throws IOException {
        try (InputStream file = DbtTest.class.getResourceAsStream("/dbt/" + name)) {
            return new String(file.readAllBytes(), UTF_8);
        }
    }
}

package org.incrementaljdbc.conformance.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.io.TempDir;

/** What changes a SELECT's rows and does not show in DuckDB's catalog. */
@OnlyOn("duckdb")
class CatalogTest extends EngineTestBase {
    @EngineTest
    void aMacrosDefaultChanges() {
        table("s", "id int PRIMARY KEY, ts timestamp", "1, :day1", "2, :day50");
        db.run(
                "CREATE MACRO scaled(n, factor := 2) AS n * factor",
                "CREATE VIEW v AS SELECT id, ts, scaled(id) AS n FROM s");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, n FROM v");
        refresh().isIncremental();

        db.run("CREATE OR REPLACE MACRO scaled(n, factor := 3) AS n * factor");

        refreshExactly().wrote(0, 2, 0);
        refresh().isIncremental();
    }

    @EngineTest
    void aMacroTakesTheNameOfABuiltInFunction() {
        table("s", "id int PRIMARY KEY, ts timestamp", "1, :day1", "2, :day50");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, abs(id) AS n FROM s");
        refresh().isIncremental();

        db.run("CREATE MACRO abs(n) AS n + n");

        refreshExactly().wrote(0, 2, 0);
    }

    static List<String> names() {
        return List.of("s", "\"it's \"\"a.b\"\" \\\"");
    }

    @EngineTest(cases = "names")
    void aSourceIsRecreatedBetweenTwoOpeningsOfItsFile(String source, @TempDir Path directory) {
        String load = "CREATE OR REPLACE TABLE " + source
                + " AS SELECT id, id * %d AS n, :day1 + to_days(id) AS ts FROM range(100) AS r (id)";
        String refresh = "REFRESH INCREMENTAL TABLE t";
        open(
                directory,
                load.formatted(1),
                definition("WITH (watermark = ts, deletes = 'keep', unique_key = id)", "SELECT id, n FROM " + source));
        open(directory, refresh);
        open(directory, load.formatted(2));

        open(directory, refresh, "UPDATE " + source + " SET n = -1 WHERE id = 1");

        try (Client reopened = open(directory)) {
            reopened.refresh("t").wroteNothing();
            reopened.assertRows("SELECT sum(n) FROM t", "9900");
        }
    }

    static List<String> settings() {
        return List.of(
                "Calendar = 'japanese'",
                "file_search_path = 'data'",
                "json_geometry_format = 'geojson'",
                "ieee_floating_point_ops = false",
                "error_on_division_by_zero = false",
                "regex_match_operator_semantics = 'full'",
                "scalar_subquery_error_on_multiple_rows = false");
    }

    @EngineTest(cases = "settings")
    void theSettingsOfTheCreateHold(String setting) {
        String shown = "SELECT current_setting('" + setting.split(" ", -1)[0] + "')::varchar AS setting";
        String usual = db.value(shown);
        db.run("SET SESSION " + setting);
        create("", shown);
        Client other = sandbox.connect();

        other.refresh("t").wroteNothing();

        assertThat(other.value(shown)).isEqualTo(usual).isNotEqualTo(db.value("FROM t"));
    }

    @EngineTest
    void aGlobalSettingNeitherReachesARefreshNorIsHiddenByOne() {
        table("s", "id int PRIMARY KEY, word varchar", "1, 'a'", "2, 'A'");
        create("", "SELECT word, count(*) AS n FROM s GROUP BY word");
        insert("s", "3, 'a'");

        db.run("SET default_collation = 'nocase'");
        refresh().isIncremental();
        db.run("RESET default_collation");

        db.assertRows("SELECT 'a' = 'A'", "false");
        assertTable("a,2", "A,1");
    }

    private static Client open(Path directory) {
        return Client.of("jdbc:incremental:duckdb:" + directory.resolve("shop.db"));
    }

    private static void open(Path directory, String... statements) {
        try (Client client = open(directory)) {
            client.run(statements);
        }
    }

    @EngineTest
    void anIndexedColumnChangesItsTypeAndTheTableKeepsAllElse() {
        table("s", "id int PRIMARY KEY, n int", "1, 10", "2, 20");
        db.run(
                "CREATE TABLE t (id int, n int, CHECK (id > 0))",
                "CREATE INDEX mine ON t (n)",
                "COMMENT ON COLUMN t.n IS 'counted'");
        create("WITH (adopt = true, on_schema_change = 'sync_all_columns')", "SELECT id, n FROM s");
        db.run("ALTER TABLE s ALTER n TYPE bigint", "INSERT INTO s VALUES (3, 3000000000)");

        refreshExactly().wrote(1, 0, 0);

        db.assertRows("SELECT index_name FROM duckdb_indexes() WHERE index_name = 'mine'", "mine");
        db.assertRows("SELECT comment FROM duckdb_columns() WHERE table_name = 't' AND comment IS NOT NULL", "counted");
        db.fails("INSERT INTO t VALUES (0, 0)", "CHECK");
    }

    static List<String> callsInAView() {
        return List.of("taxed(id)", "id.taxed()", "through(id)", "enum_code('x'::mood)");
    }

    @EngineTest(cases = "callsInAView")
    void aViewUsesTheMacrosAndTypesOfItsOwnSchema(String call) {
        String eu = sandbox.createSchema("eu");
        table(eu + ".s", "id int PRIMARY KEY", "1");
        db.run(
                "CREATE MACRO taxed(n) AS n + 1",
                "CREATE MACRO " + eu + ".taxed(n) AS n + 100",
                "CREATE MACRO through(n) AS taxed(n)",
                "CREATE TYPE mood AS ENUM ('x')",
                "CREATE TYPE " + eu + ".mood AS ENUM ('y', 'x')",
                "CREATE VIEW " + eu + ".v AS SELECT id, " + call + " AS n FROM s");
        create("", "SELECT * FROM " + eu + ".v");
        assertExact();

        insert(eu + ".s", "2");
        refreshExactly().wrote(1, 0, 0);

        db.run("CREATE OR REPLACE MACRO " + eu + ".taxed(n) AS n + 200");
        refreshExactly();
    }
}

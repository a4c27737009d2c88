package org.incrementaljdbc.conformance.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB's own SQL, which a general parser rejects or misreads. */
@OnlyOn("duckdb")
class SqlTest extends EngineTestBase {
    @BeforeEach
    void createSources() {
        table("s", "id int PRIMARY KEY, kind int, ts timestamp", "1, 7, :day1", "2, 8, :day1", "3, 8, :day50");
        table("kinds", "kind int PRIMARY KEY, label varchar", "7, 'ant'");
    }

    static List<String> incrementalQueries() {
        return List.of(
                "SELECT id, kind // 2 AS half\nFROM s WHERE kind // 2 = 4",
                "SELECT id, kind, FROM s",
                "SELECT\u00A0kind,\u00A0max(id) AS top FROM s GROUP BY kind",
                "SELECT kind, list(id) AS ids FROM (SELECT kind, id FROM s UNION ALL SELECT kind, -id FROM s ORDER BY id) GROUP BY kind",
                "SELECT kind, count(*) AS n FROM s GROUP BY ALL",
                "SELECT id, [kind, NULL] AS list, {'kind': kind} AS struct FROM s",
                "SELECT kind, list(id ORDER BY id) AS ids, arg_max(id, id) AS latest FROM s GROUP BY kind");
    }

    @EngineTest(cases = "incrementalQueries")
    void isIncremental(String query) {
        create("WITH (watermark = ts, deletes = 'keep')", query);
        change();

        refreshExactly().isIncremental();
    }

    static List<String> otherQueries() {
        return List.of(
                "FROM s",
                "FROM s SELECT kind",
                "SELECT id FROM s ANTI JOIN kinds USING (kind)",
                "SELECT id FROM s SEMI JOIN kinds ON s.kind = kinds.kind",
                "SELECT id, label FROM s ASOF JOIN kinds ON s.kind >= kinds.kind",
                "SELECT * EXCLUDE (id) FROM s",
                "SELECT * REPLACE (id % 2 AS id) FROM s",
                "SELECT * RENAME (id AS kind, kind AS id) FROM s",
                "SELECT COLUMNS('k.*'), id FROM s",
                "SELECT s FROM s",
                "SELECT id, unnest([kind, kind]) AS n FROM s",
                "SELECT id, kind FROM s UNION ALL BY NAME SELECT kind, 0 AS id FROM kinds",
                "SELECT kind % 2 AS odd, odd + 1 AS next, count(*) AS n FROM s WHERE odd >= 0 GROUP BY odd",
                "SELECT id, rank() OVER (PARTITION BY kind ORDER BY id) AS r FROM s QUALIFY r = 1",
                "SELECT kind, id.max() AS top FROM s GROUP BY kind",
                "SELECT n: kind, c: count(*) FROM s GROUP BY kind",
                "SELECT kind, count(*) AS n FROM query_table('s') GROUP BY kind");
    }

    @EngineTest(cases = "otherQueries")
    void isExact(String query) {
        create("", query);
        change();
        refreshExactly();

        db.run("DELETE FROM kinds WHERE kind = 7", "DELETE FROM s WHERE id = 2");
        refreshExactly();
    }

    static List<String> macros() {
        return List.of("sum(x)", "(SELECT max(kind) FROM kinds) + x", "x + count(*) OVER ()");
    }

    @EngineTest(cases = "macros")
    void aMacroIsNotTakenForAPlainScalar(String body) {
        db.run("CREATE MACRO hidden(x) AS " + body);
        create("", "SELECT hidden(id) AS n FROM s");
        change();

        refreshExactly();
    }

    static List<String> unsteadyQueries() {
        return List.of(
                "SELECT id, aged(ts) AS old FROM s", "SELECT kind, count(*) AS n FROM s GROUP BY kind USING SAMPLE 2");
    }

    @EngineTest(cases = "unsteadyQueries")
    void aWatermarkIsRefused(String query) {
        db.run("CREATE MACRO aged(born) AS age(born)");

        assertRefused(definition("WITH (watermark = ts, deletes = 'keep')", query), "aged|SAMPLE");
    }

    @EngineTest
    void aFileIsASource(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("rows.csv"), "id,n\n1,1\n");
        create("", "SELECT id, n FROM '" + file + "'");
        Files.writeString(file, "id,n\n2,2\n");

        refreshExactly().wrote(1, 0, 1);
    }

    @EngineTest
    void aTableMayLiveInAnAttachedDatabase() {
        String query = "SELECT kind, max(id) AS top FROM s GROUP BY kind";
        db.run(
                "ATTACH ':memory:' AS marts",
                "CREATE INCREMENTAL TABLE marts.t WITH (watermark = ts, deletes = 'keep') AS " + query);
        change();

        db.refresh("marts.main.t").isIncremental();

        db.assertHolds("marts.t", query);
    }

    @EngineTest
    void aFileGoesOnUnderAnotherName(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("first.duckdb");
        try (Client first = Client.of("jdbc:incremental:duckdb:" + file)) {
            first.run("CREATE TABLE s AS SELECT 1 AS n", definition("", "SELECT n FROM s"), "INSERT INTO s VALUES (2)");
        }

        try (Client moved =
                Client.of("jdbc:incremental:duckdb:" + Files.move(file, directory.resolve("moved.duckdb")))) {
            moved.refresh("t").wrote(1, 0, 0);
        }
    }

    record Change(String type, String before, String after) {}

    static List<Change> changesThatEqualityHides() {
        return List.of(
                new Change("varchar COLLATE nocase", "'ant'", "'ANT'"),
                new Change("interval", "'1 day'", "'24 hours'"),
                new Change("int[]", "[1, NULL]", "[NULL, 1]"));
    }

    @EngineTest(cases = "changesThatEqualityHides")
    void aChangeThatEqualityHidesIsSeen(Change change) {
        table("typed", "id int PRIMARY KEY, v " + change.type(), "1, " + change.before(), "2, " + change.before());
        create("", "SELECT id, v FROM typed");
        // DuckDB's own UPDATE skips a value that equals the old one.
        db.run("DELETE FROM typed WHERE id = 1", "INSERT INTO typed VALUES (1, " + change.after() + ")");

        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void aMirrorKeepsTheCollationOfItsSource() {
        table("words", "id int PRIMARY KEY, word varchar COLLATE nocase, ts timestamp", "1, 'ant', :day1");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT word, count(*) AS n FROM words GROUP BY word");
        insert("words", "2, 'ANT', :day2");

        refresh();

        db.assertRows("SELECT n FROM t", "2");
    }

    @EngineTest
    void aGroupUnderAStatedCollationIsSpelledAsItsRowsAre() {
        create("", "SELECT label COLLATE nocase AS label, count(*) AS n FROM kinds GROUP BY 1");

        db.run("UPDATE kinds SET label = 'ANT'");

        refreshExactly();
    }

    @EngineTest
    void aTieInNanosecondsIsNotRoundedAway() {
        String stamp = "'2024-01-01 00:00:00.123456789'";
        table("ticks", "id int PRIMARY KEY, ts timestamp_ns", "1, " + stamp);
        create("WITH (watermark = ts, deletes = 'keep', lookback = '0 seconds')", "SELECT id FROM ticks");

        insert("ticks", "2, " + stamp);

        refreshExactly();
    }

    @EngineTest
    void aRowThatAForeignKeyRefersToCanChange() {
        table("t", "id int PRIMARY KEY, kind int");
        create("WITH (adopt = true)", "SELECT id, kind FROM s");
        table("notes", "id int REFERENCES t (id)", "1");

        db.run("UPDATE s SET kind = 9");

        refreshExactly().wrote(0, 3, 0);
        db.assertRows("FROM notes", "1");
    }

    static List<String> collatedKeys() {
        return List.of(
                "CREATE TABLE words (word varchar COLLATE nocase PRIMARY KEY, n int)",
                "SET SESSION default_collation = 'nocase'; CREATE TABLE words (word varchar PRIMARY KEY, n int)");
    }

    @EngineTest(cases = "collatedKeys")
    void aKeyUnderACollationLetsInEqualValues(String source) {
        db.run(source);
        insert("words", "'ant', 1");
        create("", "SELECT word, n FROM words");

        insert("words", "'ANT', 2");

        refreshExactly();
    }

    private void change() {
        insert("s", "4, 7, :day51");
        insert("kinds", "8, 'bee'");
        db.run("UPDATE s SET kind = 8, ts = :day51 WHERE id = 1");
    }
}

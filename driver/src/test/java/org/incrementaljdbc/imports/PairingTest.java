package org.incrementaljdbc.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.EngineTest;

/** Each kind of source under each kind of dataset, between any two engines. */
class PairingTest extends ImportTestBase {
    private static final String COLUMNS = "id int PRIMARY KEY, v int, ts timestamp";

    @EngineTest(cases = "pairings")
    void eachKindOfSourceFeedsEachKindOfDataset() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day20", "3, 1, :day20");
        String script = """
                IMPORT VERSIONED SOURCE s AS v
                IMPORT UPDATEABLE SOURCE s FROM shop WITH LUD[ts] AS u
                import source s with lud[ts] with trackdeletes as tracked
                DEFINE VERSIONED DATASET vv FROM v END
                DEFINE UPDATEABLE DATASET vu FROM v END
                DEFINE VERSIONED DATASET uv FROM u END
                DEFINE UPDATEABLE DATASET uu FROM u END
                DEFINE VERSIONED DATASET total AS SELECT sum(v) AS v FROM tracked END
                """;
        db.run(script);
        source.run(
                "DELETE FROM s WHERE id = 1",
                "UPDATE s SET v = 2, ts = :day21 WHERE id = 2",
                "INSERT INTO s VALUES (4, 1, :day21)");

        db.run(script);

        for (String table : List.of("v", "tracked", "vv")) {
            db.assertRows("SELECT id, v FROM " + table, "2,2", "3,1", "4,1");
        }
        for (String table : List.of("u", "vu", "uv", "uu")) {
            db.assertRows("SELECT id, v FROM " + table, "1,1", "2,2", "3,1", "4,1");
        }
        db.assertRows("SELECT v FROM total", "4");
    }

    @EngineTest(cases = "pairings")
    void aLudTakesTiesNullsAndLateRowsAndIgnoresTheFarFuture() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day20", "3, 1, NULL", "4, 1, TIMESTAMP '2999-01-01 00:00:00'");
        assertThat(db.report("IMPORT SOURCE s WITH LUD[ts]")
                        .isFull()
                        .wrote(4, 0, 0)
                        .get("watermark"))
                .startsWith("2024-01-20");
        db.refresh("s").isIncremental().wroteNothing();
        source.run("INSERT INTO s VALUES (5, 1, :day20), (6, 1, :day18)", "UPDATE s SET v = 2 WHERE id IN (3, 4)");

        db.refresh("s").isIncremental().wrote(2, 2, 0);

        assertImported("1,1", "2,1", "3,2", "4,2", "5,1", "6,1");
    }

    @EngineTest(cases = "pairings")
    void verifyFindsWhatALudMissesAndABackfillOrFullMendsIt() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day1", "3, 1, :day1", "4, 1, :day20");
        db.run("IMPORT SOURCE s WITH LUD[ts]");
        source.run("UPDATE s SET v = 2 WHERE id < 3", "DELETE FROM s WHERE id = 3");
        Map<String, List<String>> before = contents();

        Map<String, String> verdict = db.row("VERIFY INCREMENTAL TABLE s");

        assertThat(verdict).containsEntry("missing_rows", "2").containsEntry("extra_rows", "3");
        assertThat(verdict.get("sample")).contains("kept");
        assertThat(contents()).isEqualTo(before);
        db.report("REFRESH INCREMENTAL TABLE s WHERE id = 1").wrote(0, 1, 0);
        db.report("REFRESH INCREMENTAL TABLE s FULL").isFull().wrote(0, 1, 1);
        assertImported("1,2", "2,2", "4,1");
        db.refresh("s").isIncremental().wroteNothing();
    }

    @EngineTest(cases = "pairings")
    void aSourceWithNoKeyIsVersionedOrGivenOne() {
        table("id int, v int", "1, 1", "1, 1", "NULL, 2");
        source.run("CREATE VIEW once AS SELECT DISTINCT id, v FROM s");
        assertRefused(db, "IMPORT SOURCE s", "primary key", "unique_key", "VERSIONED");
        assertRefused(db, "IMPORT SOURCE s WITH (unique_key = id)", "more than once");
        db.run("IMPORT VERSIONED SOURCE s IMPORT SOURCE once WITH (unique_key = id)");
        source.run("INSERT INTO s VALUES (1, 1)", "UPDATE s SET v = 3 WHERE id IS NULL");

        db.refresh("s").isFull().because("every row").wrote(2, 0, 1);
        db.refresh("once").wrote(0, 1, 0);

        assertImported("1,1", "1,1", "1,1", "null,3");
        db.assertRows("SELECT * FROM once", "1,1", "null,3");
    }

    @EngineTest(cases = "pairings")
    void aRecentRowThatRepeatsAnOldOnesStatedKeyIsAnError() {
        table("id int, v int, ts timestamp", "1, 1, :day1", "2, 1, :day20");
        db.run("IMPORT SOURCE s WITH LUD[ts] WITH (unique_key = id)");
        db.refresh("s").isIncremental().wroteNothing();
        source.run("INSERT INTO s VALUES (1, 2, :day21)");

        assertRefused(db, "REFRESH INCREMENTAL TABLE s", "\\(id\\) = \\(1\\)", "more than once");
    }

    @EngineTest(cases = "pairings")
    void aNewColumnIsFilledInForOldRowsToo() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day20", "3, 1, :day1");
        db.run("IMPORT SOURCE s WITH LUD[ts]");
        source.run("ALTER TABLE s ADD COLUMN note int DEFAULT 7", "DELETE FROM s WHERE id = 3");
        assertRefused(db, "REFRESH INCREMENTAL TABLE s", "note", "on_schema_change");

        db.run("ALTER INCREMENTAL TABLE s SET (on_schema_change = 'sync_all_columns')");
        db.report("IMPORT SOURCE s WITH LUD[ts]").because("columns");

        db.assertRows("SELECT id, note FROM s", "1,7", "2,7", "3,null");
    }

    @EngineTest(cases = "pairings")
    void aRecreatedSourceIsReadAgain() {
        table(COLUMNS, "1, 1, :day20");
        db.run("IMPORT SOURCE s WITH LUD[ts] WITH TRACKDELETES");
        source.run("DROP TABLE s");
        assertRefused(db, "REFRESH INCREMENTAL TABLE s", "source shop", "no table or view s");
        table(COLUMNS, "2, 2, :day1");

        db.refresh("s").wrote(1, 0, 1);
    }

    @EngineTest(cases = "pairings")
    void aReadThatFailsHalfWayChangesNothing() {
        table("id int PRIMARY KEY, v varchar(20)", "0, '0'");
        String failing = family(there).equals("mysql") ? "(SELECT 1 UNION SELECT length(v))" : "CAST(v AS int)";
        source.run("CREATE VIEW brittle AS SELECT id, " + failing + " AS v FROM s");
        db.run("IMPORT VERSIONED SOURCE brittle");
        int rows = family(there).equals("duckdb") ? 300_000 : 20_000;
        source.run(
                "INSERT INTO s SELECT n, '1' FROM " + there.engine().numbers(rows),
                "INSERT INTO s VALUES (999999, 'many')");
        Map<String, List<String>> before = contents();

        db.fails("REFRESH INCREMENTAL TABLE brittle", "source shop");
        db.fails("IMPORT VERSIONED SOURCE brittle AS another", "source shop");

        assertThat(contents()).isEqualTo(before);
        source.run("DELETE FROM s WHERE id > 1");
        db.refresh("brittle").wrote(1, 0, 0);
    }
}

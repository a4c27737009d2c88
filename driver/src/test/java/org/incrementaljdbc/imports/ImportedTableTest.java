package org.incrementaljdbc.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.incrementaljdbc.progress.Progress;
import org.incrementaljdbc.progress.ProgressSource;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;

/** An imported table is an incremental table like any other. */
class ImportedTableTest extends ImportTestBase {
    private static final String COLUMNS = "id int PRIMARY KEY, v int, ts timestamp";

    @EngineTest(cases = "fromPostgresql")
    void refreshAllGoesFromTheTableToItsDatasets() {
        table(COLUMNS, "1, 1, :day1");
        db.run("IMPORT SOURCE s WITH LUD[ts] DEFINE VERSIONED DATASET a_total AS SELECT sum(v) AS v FROM s END");
        source.run("INSERT INTO s VALUES (2, 5, :day2)");

        db.run("REFRESH ALL INCREMENTAL TABLES");

        db.assertRows("SELECT v FROM a_total", "6");
        db.refresh("a_total").isIncremental().wroteNothing();
        assertThat(db.rows("SHOW INCREMENTAL TABLES"))
                .anyMatch(row -> row.startsWith("s,merge,incremental,2024-01-02"));
    }

    @EngineTest(cases = "fromPostgresql")
    void aStrayLudHidesNoLaterRowAndAWidenedColumnIsFollowed() {
        table("id int PRIMARY KEY, v int, epoch bigint", "1, 1, 1767225601000");
        db.run("IMPORT SOURCE s WITH LUD[epoch]");
        source.run("INSERT INTO s VALUES (2, 2, 1767225700)");
        db.refresh("s").isIncremental().wrote(1, 0, 0);

        source.run("ALTER TABLE s ALTER v TYPE bigint", "INSERT INTO s VALUES (3, 5000000000, 1767225701)");
        db.refresh("s");

        db.assertRows("SELECT v FROM s", "1", "2", "5000000000");
    }

    @EngineTest(cases = "fromPostgresql")
    void aQueryRefreshesAnImportedTableThatIsOlderThanItsLag() {
        table(COLUMNS, "1, 1, :day1");
        db.run("IMPORT SOURCE s WITH (target_lag = '0 seconds')");
        source.run("INSERT INTO s VALUES (2, 5, :day2)");

        connect(Map.of()).assertRows("SELECT id FROM s", "1");
        connect(Map.of(URL, there.url())).assertRows("SELECT id FROM s", "1", "2");
    }

    @EngineTest(cases = "fromPostgresql")
    void showCreateGivesAnImportThatMakesTheSameTable() {
        table(COLUMNS, "1, 1, :day1");
        db.run("IMPORT SOURCE s WITH TRACKDELETES WITH LUD[ts]", "ALTER INCREMENTAL TABLE s SET (lookback = '1 hour')");
        db.report("IMPORT SOURCE s WITH LUD[ts] WITH TRACKDELETES").wroteNothing();

        String statement = db.row("SHOW CREATE INCREMENTAL TABLE s").get("create_statement");
        connect(Map.of()).run("DROP INCREMENTAL TABLE s");

        assertThat(statement)
                .matches(
                        "IMPORT UPDATEABLE SOURCE s FROM .shop. WITH LUD\\[ts] WITH TRACKDELETES WITH \\(lookback = '1 hour'\\) AS .*");
        assertThat(here.tables()).isEmpty();
        db.report(statement).wrote(1, 0, 0);
    }

    @EngineTest(cases = "fromPostgresql")
    void explainWritesNothing() {
        table(COLUMNS, "1, 1, :day1");
        assertThat(db.rows("EXPLAIN IMPORT SOURCE s WITH LUD[ts]"))
                .contains("rebuild,yes", "key,id", "source,s from shop: LUD \"ts\", lookback 3 days, deletes keep");
        assertThat(here.tables()).isEmpty();
        db.run("IMPORT SOURCE s WITH LUD[ts] WITH TRACKDELETES");
        source.run("DELETE FROM s");
        Map<String, List<String>> before = here.contents();

        assertThat(String.join("\n", db.rows("EXPLAIN REFRESH INCREMENTAL TABLE s")))
                .contains("rebuild,no", "copy the recent rows", "copy every key", "CREATE INDEX");

        assertThat(here.contents()).isEqualTo(before);
    }

    @EngineTest(cases = "fromPostgresql")
    void anotherImportNeverCostsKeptRowsUnlessItSaysSo() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day1");
        source.run("CREATE TABLE other (id int PRIMARY KEY)");
        db.run(
                "IMPORT SOURCE s WITH (full_refresh = false)",
                "DEFINE VERSIONED DATASET d FROM s END",
                "CREATE TABLE plain (id int)");
        source.run("DELETE FROM s WHERE id = 1");

        db.report("IMPORT SOURCE " + there.schema() + ".S WITH LUD[ts] AS s").wroteNothing();
        assertRefused(db, "IMPORT SOURCE other AS s", "imports .*s from shop");
        assertRefused(connect(Map.of("incremental.source.eu.url", there.url())), "IMPORT SOURCE s", "from shop");
        assertRefused(db, "IMPORT SOURCE s AS d", "is not imported");
        assertRefused(db, "IMPORT SOURCE s AS plain", "ordinary table");
        assertRefused(db, "ALTER INCREMENTAL TABLE s AS SELECT 1", "imported table");
        assertRefused(db, "IMPORT VERSIONED SOURCE s", "full_refresh");
        assertRefused(db, "REFRESH INCREMENTAL TABLE s FULL", "full_refresh");

        db.run("ALTER INCREMENTAL TABLE s SET (full_refresh = true)");
        db.report("IMPORT VERSIONED SOURCE s").wrote(0, 0, 1);
    }

    @EngineTest(cases = "fromPostgresql")
    void versionedTakesEveryRowAndWarnsOfALud() throws SQLException {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day20");
        try (Statement statement = db.connection().createStatement()) {
            assertThat(statement.executeUpdate("IMPORT VERSIONED SOURCE s WITH LUD[ts] WITH TRACKDELETES"))
                    .isEqualTo(2);
            assertThat(statement.getWarnings().getMessage()).contains("LUD is not used");
        }
        source.run("UPDATE s SET v = 2 WHERE id = 1");

        db.refresh("s").wrote(0, 1, 0);
    }

    @EngineTest(cases = "fromPostgresql")
    void aTruncatedTableIsFilledAgain() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day20");
        db.run("IMPORT SOURCE s WITH LUD[ts]", "TRUNCATE TABLE s");

        db.refresh("s").isFull().wrote(2, 0, 0);
    }

    @EngineTest(cases = "fromPostgresql")
    void aRowThatCommitsLateIsTakenHoweverOldItsLud() {
        table(COLUMNS, "1, 1, :day1");
        db.run("IMPORT SOURCE s WITH LUD[ts]");
        Client slow = there.connectRaw();
        slow.begin();
        slow.run("INSERT INTO s VALUES (2, 1, :day2)");
        source.run("INSERT INTO s VALUES (3, 1, :day40)");
        db.refresh("s").wrote(1, 0, 0);
        db.refresh("s").wroteNothing();
        slow.commit();

        db.refresh("s").isIncremental().wrote(1, 0, 0);
    }

    @EngineTest(cases = "fromPostgresql")
    void aRefreshRollsBackWithTheCallersTransaction() {
        table(COLUMNS, "1, 1, :day1");
        db.run("IMPORT SOURCE s WITH LUD[ts]");
        source.run("INSERT INTO s VALUES (2, 1, :day2), (3, 1, :day40)");

        db.begin();
        db.refresh("s").wrote(2, 0, 0);
        assertThat(db.row("VERIFY INCREMENTAL TABLE s")).containsEntry("missing_rows", "0");
        db.rollback();

        assertImported("1,1");
        db.refresh("s").wrote(2, 0, 0);
    }

    @EngineTest(cases = "fromPostgresql")
    void refreshesAtOnceQueue() {
        table(COLUMNS, "1, 1, :day1");
        db.run("IMPORT SOURCE s WITH LUD[ts]");
        source.run("INSERT INTO s VALUES (2, 1, :day2)");

        List<CompletableFuture<Long>> inserted =
                Stream.generate(() -> connect(Map.of(URL, there.url()))).limit(3).toList().stream()
                        .map(client -> CompletableFuture.supplyAsync(
                                () -> client.refresh("s").counts().get(0)))
                        .toList();

        assertThat(inserted.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(0L, 0L, 1L);
    }

    @EngineTest(cases = "fromPostgresql")
    void progressCountsTheRowsAndARefreshMovesOnlyTheRecentOnes() throws SQLException {
        table("id int PRIMARY KEY, v int");
        source.run("INSERT INTO s SELECT n, n FROM " + there.engine().numbers(20_000));
        List<Progress> told = new ArrayList<>();
        db.connection().unwrap(ProgressSource.class).onProgress(told::add);

        db.run("IMPORT SOURCE s WITH LUD[v] WITH (lookback = 9)");

        assertThat(told).hasSizeGreaterThan(3).endsWith(new Progress(Progress.Unit.ROWS, "s", 20_000, 20_000));
        assertThat(told.stream().map(Progress::done)).isSorted();
        source.run("UPDATE s SET v = 20001 WHERE id = 1");
        db.refresh("s").wrote(0, 1, 0);
        assertThat(told.get(told.size() - 1).done()).isBetween(1L, 11L);
    }

    @EngineTest(cases = "fromPostgresql")
    void mistakesAreNamed() {
        table("id int PRIMARY KEY, note text, ts timestamp");
        Client two = connect(Map.of(URL, there.url(), "incremental.source.EU.url", there.url()));

        assertRefused(two, "IMPORT SOURCE s", "FROM", "EU, shop");
        assertRefused(db, "IMPORT SOURCE s FROM shpo", "incremental.source.shpo.url", "shop");
        assertRefused(connect(Map.of()), "IMPORT SOURCE s", "incremental.source.NAME.url");
        assertRefused(db, "IMPORT SOURCE nowhere.s AS s", "source shop", "schema|no table");
        assertRefused(db, "IMPORT SOURCE s WITH LUD[stamp]", "LUD\\[stamp]", "id, note, ts");
        assertRefused(db, "IMPORT SOURCE s WITH LUD[note]", "LUD\\[note]", "type text");
        assertRefused(db, "IMPORT SOURCE s WITH (strategy = append)", "strategy does not apply");
        assertRefused(db, "IMPORT SOURCE s WITH (lookback = 1)", "LUD");
        two.run("IMPORT SOURCE s FROM eu WITH LUD[ts]");
        assertRefused(two, "ALTER INCREMENTAL TABLE s SET (lookback = 5)", "length of time");
        assertRefused(db, "REFRESH INCREMENTAL TABLE s", "incremental.source.EU.url");
    }
}

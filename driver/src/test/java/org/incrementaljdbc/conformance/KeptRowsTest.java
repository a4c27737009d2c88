package org.incrementaljdbc.conformance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

/** Rows that exist only in the table never go because its definition changed. */
class KeptRowsTest extends EngineTestBase {
    private static final String KEEP = "WITH (watermark = ts, deletes = 'keep', source_key = id)";
    private static final String ROWS = "SELECT id, n, ts FROM s";
    private static final String TOTALS = "SELECT kind, sum(n) AS total FROM s GROUP BY kind";
    private static final String OTHER = "SELECT id, kind, n, ts FROM s";
    private static final String REPLACE = "CREATE OR REPLACE INCREMENTAL TABLE t ";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, n int, ts timestamp", "1, 7, 10, :day1", "2, 7, 20, :day50");
    }

    record Table(String options, String query) {}

    static List<Table> keepers() {
        return List.of(
                new Table(KEEP, ROWS),
                new Table(KEEP, TOTALS),
                new Table(
                        "WITH (deletes = 'keep', source_key = id)",
                        "SELECT kind, max(n) - min(n) AS spread FROM s GROUP BY kind"),
                new Table("WITH (watermark = ts, strategy = 'append')", ROWS),
                new Table("WITH (event_time = ts)", ROWS),
                new Table("", "{{ config(materialized='incremental', unique_key='id') }} " + ROWS));
    }

    @EngineTest(cases = "keepers")
    void aRebuildIsRefusedUntilTheRowsAreDroppedOnPurpose(Table table) {
        create(table.options(), table.query());
        db.run("DELETE FROM s WHERE id = 1");

        assertRefused(REPLACE + KEEP + " AS " + OTHER, "kept rows", "ALTER", "FULL");
        assertRefused(REPLACE + "AS " + OTHER + " WITH NO DATA", "kept rows");
        assertRefused("DEFINE DATASET t FROM s END", "kept rows");

        db.run("REFRESH INCREMENTAL TABLE t FULL");
        replace("", OTHER).isFull();
        assertExact();
    }

    @EngineTest(cases = "keepers")
    void aTableWithNoSuchRowsIsRebuilt(Table table) {
        create(table.options(), table.query());
        insert("s", "3, 7, 30, :day51");

        replace(KEEP, OTHER).isFull();

        assertExact();
    }

    static List<String> queries() {
        return List.of(ROWS, TOTALS);
    }

    @EngineTest(cases = "queries")
    void anUpdateThatIsWaitingIsNoKeptRow(String query) {
        create(KEEP, query);
        db.run("UPDATE s SET n = 0, ts = :day51");

        replace(KEEP, OTHER).isFull();

        assertExact();
    }

    @EngineTest
    void adoptedRowsCount() {
        table("t", "kind int, top int", "9, 90");
        create(
                "WITH (adopt = true, watermark = ts, source_key = id)",
                "SELECT kind, max(n) AS top FROM s GROUP BY kind");

        assertRefused(REPLACE + KEEP + " AS " + OTHER, "kept rows");
    }

    @EngineTest
    void aSelectThatNoLongerRunsCanBeReplacedOnlyIfNothingIsLost() {
        create(KEEP, ROWS);
        db.run("ALTER TABLE s RENAME COLUMN n TO m");
        replace(KEEP, "SELECT id, m FROM s").isFull();

        db.run("ALTER TABLE s RENAME COLUMN m TO n", "DELETE FROM s WHERE id = 1");
        assertRefused(REPLACE + KEEP + " AS " + ROWS, "kept rows");
    }

    @EngineTest(cases = "queries")
    void onlyAStatedApplyEndsKeeping(String query) {
        create(KEEP, query);
        db.run("DELETE FROM s WHERE id = 1");

        assertRefused("ALTER INCREMENTAL TABLE t RESET (deletes)", "kept rows", "deletes = 'keep'");
        assertRefused(REPLACE + "WITH (watermark = ts, source_key = id) AS " + query, "kept rows");

        replace("WITH (deletes = 'apply')", query);
        assertExact();
    }

    @EngineTest
    void aViewThatDropsASourceDoesNotDropItsKeptRows() {
        assumeTrue(engine.has(Capability.PRIMARY_KEYS));
        table("archive", "id int PRIMARY KEY, n int", "8, 80");
        db.run("CREATE VIEW v AS SELECT id, n FROM s UNION ALL SELECT id, n FROM archive");
        create("WITH (deletes = 'keep')", "SELECT max(n) AS top FROM v");
        db.run("DELETE FROM archive", "CREATE OR REPLACE VIEW v AS SELECT id, n FROM s");

        assertRefused("REFRESH INCREMENTAL TABLE t", "kept rows", "view");
    }

    @EngineTest
    void protectionCanBeAddedByADeployScript() {
        create("WITH (watermark = ts, source_key = id)", ROWS);

        replace("WITH (watermark = ts, source_key = id, full_refresh = false)", ROWS);
        db.run("DELETE FROM s WHERE id = 1");

        refresh().wroteNothing();
    }

    @EngineTest
    void theSameTextFollowsANewColumnUnderAStarUnlessRowsAreKept() {
        create(KEEP, "SELECT * FROM s");
        db.run("ALTER TABLE s ADD COLUMN extra int");
        replace(KEEP, "SELECT * FROM s").isFull();
        assertExact();

        db.run("ALTER TABLE s ADD COLUMN more int", "DELETE FROM s WHERE id = 1");
        assertRefused(REPLACE + KEEP + " AS SELECT * FROM s", "kept rows");
    }
}

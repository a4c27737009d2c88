package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

/** OR REPLACE and FULL. A deleted source row, kept under the watermark, shows that the table was not rebuilt. */
class RebuildTest extends EngineTestBase {
    private static final String WATERMARK = "WITH (watermark = ts, deletes = 'keep')";
    private static final String QUERY = "SELECT id, word FROM s WHERE word <> 'a b'";

    @BeforeEach
    void createTableWithAKeptRow() {
        table("s", "id int PRIMARY KEY, word varchar(9), ts timestamp");
        insert("s", "1, '10', :day1", "2, '20', :day2", "3, '30', :day50");
        create(WATERMARK, QUERY);
        db.run("DELETE FROM s WHERE id = 1");
    }

    /** New logic is refused while there are any. */
    private void dropKeptRows() {
        db.run("REFRESH INCREMENTAL TABLE t FULL");
    }

    @EngineTest
    void orReplaceCreatesATableThatIsNotThere() {
        db.report("CREATE OR REPLACE INCREMENTAL TABLE other AS SELECT id FROM s")
                .isFull()
                .wrote(2, 0, 0);
    }

    @EngineTest
    void newLogicReachesRowsFarBehindTheWatermark() {
        dropKeptRows();
        replace(WATERMARK, "SELECT id, concat(word, '!') AS word FROM s").isFull();
        assertExact();

        insert("s", "4, '40', :day51");
        refreshExactly().isIncremental().wrote(1, 0, 0);
    }

    static List<String> sameLogic() {
        return List.of(
                QUERY,
                "SELECT id,\r\n\tword\n\n\nFROM s WHERE word<>'a b';",
                "SELECT id, /* the text */ word FROM s -- all of it\n WHERE word <> 'a b'");
    }

    @EngineTest(cases = "sameLogic")
    void theSameLogicIsARefresh(String query) {
        insert("s", "4, '40', :day51");

        replace(WATERMARK, query).isIncremental().wrote(1, 0, 0);

        db.assertRows("SELECT id FROM t", "1", "2", "3", "4");
    }

    static List<String> sameMeaning() {
        return List.of(
                "WITH (watermark = ts, deletes = 'keep', strategy = 'merge', unique_key = id)",
                "WITH (watermark = ts, deletes = 'keep', append_only = false, source_key = id)",
                "REFRESH ON CHANGES IN (s WITH (watermark = ts, deletes = 'keep'))");
    }

    @EngineTest(cases = "sameMeaning")
    void statingWhatHeldAlreadyIsARefresh(String clauses) {
        insert("s", "4, '40', :day51");

        replace(clauses, QUERY).isIncremental().wrote(1, 0, 0);
        replace(WATERMARK, QUERY).isIncremental().wroteNothing();

        db.assertRows("SELECT id FROM t", "1", "2", "3", "4");
    }

    @EngineTest
    void theOrderOfAKeysColumnsCostsNoKeptRow() {
        dropKeptRows();
        replace("WITH (watermark = ts, deletes = 'keep', unique_key = (id, word))", QUERY);
        db.run("DELETE FROM s WHERE id = 2");

        replace("WITH (watermark = ts, deletes = 'keep', unique_key = (word, id))", QUERY)
                .wroteNothing();

        db.assertRows("SELECT id FROM t", "2", "3");
    }

    static List<String> otherLiterals() {
        return List.of("'a  b'", "'A b'", "'a /* */b'");
    }

    @EngineTest(cases = "otherLiterals")
    void spaceAndCaseInsideALiteralAreLogic(String literal) {
        dropKeptRows();
        replace(WATERMARK, QUERY.replace("'a b'", literal)).isFull();

        assertExact();
    }

    @EngineTest
    void aNewLookbackIsNoRebuildAndHoldsFromThenOn() {
        replace("WITH (lookback = '30 days', WATERMARK = 'ts', deletes = keep)", QUERY)
                .isIncremental();
        insert("s", "4, '40', :day30");

        refresh().wrote(1, 0, 0);

        db.assertRows("SELECT id FROM t", "1", "2", "3", "4");
    }

    @EngineTest
    void anOptionThatChangesRowsTakesEffect() {
        replace("WITH (watermark = ts, deletes = 'apply')", QUERY);

        assertExact();
    }

    @EngineTest
    void columnsMayBeAddedDroppedReorderedAndRetyped() {
        dropKeptRows();
        replace(WATERMARK, "SELECT ts, CAST(word AS int) AS word, id FROM s");
        assertExact();

        replace("", "SELECT count(*) AS n FROM s");
        insert("s", "4, '40', :day51");
        refreshExactly();
    }

    @EngineTest
    void theKeyMayChange() {
        dropKeptRows();
        replace("WITH (watermark = ts, deletes = 'keep', unique_key = word)", "SELECT 0 * id AS id, word FROM s");
        insert("s", "4, '40', :day51");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void helpersOfTheOldDefinitionGo() {
        dropKeptRows();
        List<String> before = sandbox.tables();

        replace(WATERMARK, "SELECT word, max(id) AS id FROM s GROUP BY word");
        replace(WATERMARK, QUERY);

        assertThat(sandbox.tables()).hasSameSizeAs(before);
    }

    @EngineTest
    void aFailedReplacementLeavesTheOldTableAndDefinition() {
        dropKeptRows();
        insert("s", "4, 'forty', :day51");
        Map<String, List<String>> before = sandbox.contents();

        db.fails("CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT id, CAST(word AS int) AS n FROM s", "forty");

        assertThat(sandbox.contents().get("t")).isEqualTo(before.get("t"));
        assertThat(sandbox.tables()).containsExactlyInAnyOrderElementsOf(before.keySet());
        refresh().isIncremental().wrote(1, 0, 0);
    }

    @EngineTest
    void orReplaceNeverTakesAnOrdinaryTable() {
        table("ledger", "id int", "7");

        assertRefused("CREATE OR REPLACE INCREMENTAL TABLE ledger AS SELECT id FROM s", "ledger", "ordinary|adopt");
    }

    @EngineTest
    void aTableCannotBeItsOwnSource() {
        assertRefused("CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT id, word FROM t", "itself|own|cycle");
    }

    @EngineTest
    void fullRecomputesEverythingAndWritesTheDifference() {
        db.run("UPDATE s SET word = 'unstamped' WHERE id = 2");
        insert("s", "4, 'late', :day3");

        db.report("REFRESH INCREMENTAL TABLE t FULL").isFull().wrote(1, 1, 1);

        assertExact();
        refresh().isIncremental().wroteNothing();
    }

    @EngineTest
    void fullRepairsATableThatSomeoneEdited() {
        db.run("UPDATE t SET word = 'edited'", "DELETE FROM t WHERE id = 3", "INSERT INTO t VALUES (9, 'stray')");

        db.run("REFRESH INCREMENTAL TABLE t FULL");

        assertExact();
    }

    @EngineTest
    void aFailedFullLeavesTheOldRows() {
        dropKeptRows();
        replace(WATERMARK, "SELECT id, CAST(word AS int) AS n FROM s");
        db.run("UPDATE s SET word = 'twenty' WHERE id = 2");

        db.fails("REFRESH INCREMENTAL TABLE t FULL", "twenty");

        assertTable("2,20", "3,30");
    }

    @EngineTest
    void viewsAndIndexesSurviveEveryKindOfRebuild() {
        db.run("CREATE VIEW reader AS SELECT id, word FROM t", "CREATE INDEX by_word ON t (word)");

        db.run("REFRESH INCREMENTAL TABLE t FULL");
        replace(WATERMARK, "SELECT id, word FROM s WHERE id > 2");
        replace(WATERMARK, "SELECT id, word, ts FROM s");

        db.assertRows("SELECT * FROM reader", "2,20", "3,30");
        db.fails("CREATE INDEX by_word ON t (word)", "by_word");
    }
}

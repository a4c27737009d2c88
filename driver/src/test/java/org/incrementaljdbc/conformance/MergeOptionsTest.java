package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class MergeOptionsTest extends EngineTestBase {
    private static final String KEYED = "WITH (watermark = ts, deletes = 'keep', unique_key = id, ";
    private static final String LATEST = KEYED + "latest_by = version)";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, a int, b int, ts timestamp", "1, 1, 1, :day1", "2, 2, 2, :day20");
    }

    static List<String> onlyB() {
        return List.of(
                KEYED + "merge_update_columns = b)",
                KEYED + "merge_exclude_columns = ('A'))",
                "WITH (unique_key = id, merge_update_columns = 'id, b')");
    }

    @EngineTest(cases = "onlyB")
    void aMergeUpdatesOnlyTheColumnsThatItMay(String options) {
        create(options, "SELECT id, a, b FROM s");
        db.run("UPDATE s SET a = 7, ts = :day21", "UPDATE s SET b = 8 WHERE id = 1");
        insert("s", "3, 3, 3, :day21");

        refresh().wrote(1, 1, 0);
        refresh().wroteNothing();

        assertTable("1,1,8", "2,2,2", "3,3,3");
    }

    @EngineTest
    void anExcludedAggregateKeepsItsFirstValue() {
        create(
                "WITH (watermark = ts, deletes = 'keep', source_key = id, merge_exclude_columns = at_first)",
                "SELECT a, sum(b) AS at_first, sum(b) AS total FROM s GROUP BY a");
        insert("s", "3, 1, 10, :day21");

        refresh().wrote(0, 1, 0);

        assertTable("1,1,11", "2,2,2");
    }

    @EngineTest
    void fullSetsExcludedColumnsToo() {
        create(KEYED + "merge_exclude_columns = a)", "SELECT id, a, b FROM s");
        db.run("UPDATE s SET a = 7");

        db.run("REFRESH INCREMENTAL TABLE t FULL");

        assertExact();
    }

    static List<String> predicates() {
        return List.of(
                "'DBT_INTERNAL_DEST.a >= 2'",
                "('dbt_internal_dest.a >= 2 OR dbt_internal_dest.b = 0', 'DBT_INTERNAL_SOURCE.a = DBT_INTERNAL_DEST.a')",
                "'DBT_INTERNAL_DEST.a > 100 -- nothing'");
    }

    @EngineTest(cases = "predicates")
    void noRowIsDuplicatedForMissingThePredicates(String predicates) {
        create(KEYED + "incremental_predicates = " + predicates + ")", "SELECT id, a, b FROM s");
        db.run("UPDATE s SET a = 3 - a, ts = :day21");
        insert("s", "3, NULL, 3, :day21");

        refreshExactly().wrote(1, 2, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void aPredicateThatCannotRunFailsTheCreate() {
        db.fails(
                definition(KEYED + "incremental_predicates = 'DBT_INTERNAL_DEST.nope > 1')", "SELECT * FROM s"),
                "nope");

        assertThat(sandbox.tables()).containsExactly("s");
    }

    static List<String> feeds() {
        return List.of("n int", "n int PRIMARY KEY");
    }

    private void createFeed(String number) {
        table(
                "feed",
                number + ", id int, version int, ts timestamp",
                "1, 1, 5, :day1",
                "2, 1, 3, :day1",
                "3, NULL, 1, :day1",
                "4, 2, NULL, :day20");
    }

    @EngineTest(cases = "feeds")
    @Essential
    void theGreatestVersionWinsWhateverTheOrderOfArrival(String number) {
        createFeed(number);
        create(LATEST, "SELECT id, version FROM feed");
        insert("feed", "5, 1, 4, :day21", "6, NULL, 2, :day21", "7, 2, 1, :day21", "8, 2, NULL, :day22");

        refresh().wrote(0, 2, 0);

        assertTable("1,5", "null,2", "2,1");
        assertThat(db.row("VERIFY INCREMENTAL TABLE t")).containsEntry("missing_rows", "0");
    }

    @EngineTest(cases = "feeds")
    void aVersionThatTheSourceHasPurgedStillBeatsAnOlderOne(String number) {
        createFeed(number);
        create(LATEST, "SELECT id, version FROM feed");
        db.run("DELETE FROM feed");
        insert("feed", "5, 1, 4, :day21");

        refresh().wroteNothing();
    }

    @EngineTest(cases = "feeds")
    void withoutAWatermarkTheNextVersionTakesADeletedOnesPlace(String number) {
        createFeed(number);
        create("WITH (unique_key = id, latest_by = version)", "SELECT id, version FROM feed");
        db.run("DELETE FROM feed WHERE n IN (1, 3)");

        refresh();

        assertTable("1,3", "2,null");
    }

    @EngineTest(cases = "feeds")
    void aTieIsSettledOnceAndForAll(String number) {
        createFeed(number);
        insert("feed", "5, 3, 1, :day20", "6, 3, 1, :day20");
        create(LATEST, "SELECT id, version, n FROM feed");

        refresh().wroteNothing();
        db.report("REFRESH INCREMENTAL TABLE t FULL").wroteNothing();
    }
}

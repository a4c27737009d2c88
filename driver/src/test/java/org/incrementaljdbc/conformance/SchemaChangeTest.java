package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

class SchemaChangeTest extends EngineTestBase {
    private static final String ALTER = "ALTER INCREMENTAL TABLE t AS ";

    @BeforeEach
    void createSource() {
        table(
                "s",
                "id int PRIMARY KEY, word varchar(9), price decimal(6, 2), ts timestamp",
                "1, 'old', 1.50, :day1",
                "2, 'new', 2.00, :day20");
    }

    private void createWith(String choice, String query) {
        create("WITH (watermark = ts, deletes = 'keep', unique_key = id, on_schema_change = '" + choice + "')", query);
        refresh();
    }

    private void addARow() {
        insert("s", "3, 'added', 3.25, :day30");
        refresh();
    }

    @EngineTest
    void byDefaultEveryKindOfChangeIsRefusedByName() {
        create("WITH (watermark = ts, deletes = 'keep', unique_key = id)", "SELECT id, word FROM s");

        assertRefused(ALTER + "SELECT id, word, price FROM s", "price", "on_schema_change");
        assertRefused(ALTER + "SELECT id FROM s", "word");
        assertRefused(ALTER + "SELECT id, word AS term FROM s", "word", "term");
        assertRefused(ALTER + "SELECT id, price AS word FROM s", "word");
    }

    @EngineTest
    void columnsAreMatchedByNameWhateverTheirOrder() {
        createWith("fail", "SELECT id, id + 10 AS a, id + 20 AS b FROM s");

        db.run(ALTER + "SELECT id + 20 AS b, id + 10 AS a, id FROM s");
        addARow();

        assertTable("1,11,21", "2,12,22", "3,13,23");
    }

    @EngineTest
    void aColumnThatWasIgnoredAtFirstIsFilledInForOldRows() {
        createWith("ignore", "SELECT * FROM s");
        db.run("ALTER TABLE s ADD COLUMN note int", "UPDATE s SET note = 7");
        refresh();

        db.run("ALTER INCREMENTAL TABLE t SET (on_schema_change = append_new_columns)");
        refresh();

        db.assertRows("SELECT id, note FROM t", "1,7", "2,7");
    }

    record Choice(String name, String rows) {}

    static List<Choice> choices() {
        return List.of(
                new Choice("ignore", "1,old 3,null"),
                new Choice("append_new_columns", "1,old,null 3,null,3.25"),
                new Choice("sync_all_columns", "1,null 3,3.25"));
    }

    @EngineTest(cases = "choices")
    void aColumnIsAddedAndOneDroppedAsTheOptionSays(Choice choice) {
        createWith(choice.name(), "SELECT id, word FROM s");

        db.run(ALTER + "SELECT id, price AS " + engine.quote("Unit \"price\"; --") + " FROM s");
        addARow();

        db.assertRows("SELECT * FROM t WHERE id <> 2", choice.rows().split(" ", -1));
    }

    @EngineTest
    void syncWidensAColumnAndKeepsItsValues() {
        createWith("sync_all_columns", "SELECT id, CAST(round(price) AS integer) AS price FROM s");
        db.run("CREATE VIEW ids AS SELECT id FROM t");

        db.run(ALTER + "SELECT id, price FROM s");
        addARow();

        assertTable("1,2.00", "2,2.00", "3,3.25");
        db.assertRows("SELECT count(*) FROM ids", "3");
    }

    @EngineTest
    void syncRefusesToRoundTheRowsThatAreThere() {
        createWith("sync_all_columns", "SELECT id, price FROM s");

        assertRefused(ALTER + "SELECT id, CAST(price AS integer) AS price FROM s", "1\\.5");
    }

    @EngineTest
    void aValueThatANewTypeCannotHoldIsShownWithItsColumn() {
        createWith("sync_all_columns", "SELECT id, price FROM s");
        insert("s", "3, 'added', 1234.56, :day30");
        refresh();

        assertRefused(
                ALTER + "SELECT id, CAST(price AS decimal(6, 4)) AS price FROM s", "price.*1234\\.56", "Keep a type");
    }

    static List<String> overWidenedColumns() {
        return List.of(
                "SELECT id, n, word, price FROM v",
                "SELECT word, max(n) AS top, max(price) AS dearest FROM v GROUP BY word",
                "SELECT word, sum(price) AS total FROM v GROUP BY word");
    }

    @EngineTest(cases = "overWidenedColumns")
    void aWidenedColumnIsFollowedWithNoOptionAndKeptRowsStay(String query) {
        String columns = "id int PRIMARY KEY, n %s, word varchar(%d), price decimal(%s), ts timestamp";
        table("v", columns.formatted("int", 3, "4, 1"), "1, 1, 'old', 1.5, :day1", "2, 2, 'new', 2.5, :day20");
        create("WITH (watermark = ts, deletes = 'keep', source_key = id)", query);
        db.run("DROP TABLE v");
        table("v", columns.formatted("bigint", 20, "12, 3"), "2, 2, 'new', 2.5, :day20");
        insert("v", "3, 5000000000, 'rather longer', 123456.789, :day21");

        refresh();

        insert("v", "1, 1, 'old', 1.5, :day1");
        db.assertHolds("t", query);
    }

    static List<String> keepingTypes() {
        return List.of("ignore", "append_new_columns");
    }

    @EngineTest(cases = "keepingTypes")
    void aNewRowIsNeverRoundedToFitAnOldType(String choice) {
        createWith(choice, "SELECT id, CAST(price AS integer) AS price FROM s");
        db.run(ALTER + "SELECT id, price FROM s");
        insert("s", "3, 'added', 3.25, :day30");

        assertRefused("REFRESH INCREMENTAL TABLE t", "3\\.25");
    }

    @EngineTest
    void theKeyCannotBeAColumnThatOldRowsLack() {
        create(
                "WITH (watermark = ts, deletes = 'keep', source_key = id, on_schema_change = 'sync_all_columns')",
                "SELECT word, count(*) AS n FROM s GROUP BY word");

        assertRefused(ALTER + "SELECT word AS term, count(*) AS n FROM s GROUP BY word", "term");
    }

    static List<String> strategies() {
        return List.of(
                "unique_key = id",
                "watermark = ts, deletes = 'keep', unique_key = id",
                "watermark = ts, strategy = 'append'",
                "watermark = ts, deletes = 'keep', strategy = 'delete+insert', unique_key = word",
                "watermark = ts, deletes = 'keep', source_key = id, partition_by = word",
                "event_time = ts");
    }

    @EngineTest(cases = "strategies")
    void aSourceThatChangesUnderAStarStopsTheRefreshUntilTheOptionIsSet(String options) {
        create("WITH (" + options + ")", "SELECT * FROM s");
        db.run("ALTER TABLE s ADD COLUMN extra int", "ALTER TABLE s DROP COLUMN price");
        insert("s", "3, 'added', :day21, 7");
        assertRefused("REFRESH INCREMENTAL TABLE t", "extra", "price", "on_schema_change");

        db.run("ALTER INCREMENTAL TABLE t SET (on_schema_change = 'sync_all_columns')");

        refreshExactly().wrote(1, 0, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest(cases = "strategies")
    void rowsThatTheSourceHasLostSurviveANewColumn(String options) {
        create("WITH (" + options + ", on_schema_change = 'append_new_columns')", "SELECT * FROM s");
        db.run("DELETE FROM s WHERE id = 1", "ALTER TABLE s ADD COLUMN extra int");
        insert("s", "3, 'added', 3.25, :day21, 7");

        refresh();

        db.assertRows("SELECT id, extra FROM t WHERE id > 1", "2,null", "3,7");
        db.assertRows("SELECT count(*) FROM t WHERE id = 1", options.startsWith("unique_key") ? "0" : "1");
    }

    @EngineTest(cases = "strategies")
    void fullTakesTheNewColumnsWhateverTheOption(String options) {
        create("WITH (" + options + ")", "SELECT * FROM s");
        db.run("ALTER TABLE s RENAME COLUMN price TO cost", "REFRESH INCREMENTAL TABLE t FULL");

        db.assertRows("SELECT cost FROM t", "1.50", "2.00");
        refreshExactly().wroteNothing();
    }

    static List<String> lenientChoices() {
        return List.of("ignore", "append_new_columns", "sync_all_columns");
    }

    @EngineTest(cases = "lenientChoices")
    void aTableWithNoKeyFollowsANewColumnOfItsSource(String choice) {
        table("bag", "n int", "1", "1", "2");
        create("WITH (on_schema_change = '" + choice + "')", "SELECT * FROM bag");
        db.run("ALTER TABLE bag ADD COLUMN m int", "UPDATE bag SET m = 7 WHERE n = 1");
        refresh();
        db.run("DELETE FROM bag WHERE n = 2", "INSERT INTO bag VALUES (1, 8)");

        refresh();

        db.assertHolds("t", choice.equals("ignore") ? "SELECT n FROM bag" : "SELECT n, m FROM bag");
    }

    @EngineTest(cases = "lenientChoices")
    void aTableWithNoKeyFollowsANewColumnOfItsSelect(String choice) {
        create("WITH (on_schema_change = '" + choice + "')", "SELECT word FROM s");
        db.run(ALTER + "SELECT price, word FROM s", "DELETE FROM s WHERE id = 1");

        addARow();

        db.assertHolds("t", choice.equals("ignore") ? "SELECT word FROM s" : "SELECT word, price FROM s");
    }

    @EngineTest
    void aColumnBeforeTheKeyMayGo() {
        createWith("sync_all_columns", "SELECT word, id FROM s");

        db.run(ALTER + "SELECT id FROM s");
        addARow();

        assertTable("1", "2", "3");
    }
}

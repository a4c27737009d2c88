package org.incrementaljdbc.conformance;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;

/** Stated and derived keys, and tables that have none. */
class KeyTest extends EngineTestBase {
    private static final String BY_CODE = "WITH (watermark = ts, deletes = 'keep', unique_key = code)";

    static List<String> trackers() {
        return List.of("watermark = ts, deletes = 'keep'", "tracking = 'compare'");
    }

    @EngineTest(cases = "trackers")
    @Essential
    void nullMatchesNullInEachPartOfAKey(String tracker) {
        table("s", "a int, b varchar(9), n int, ts timestamp");
        insert("s", "NULL, NULL, 0, :day1", "0, NULL, 0, :day1", "NULL, '', 0, :day1", "0, '', 0, :day1");
        create("WITH (" + tracker + ", unique_key = (a, b))", "SELECT a, b, n FROM s");
        db.run("UPDATE s SET n = 1, ts = :day2 WHERE a IS NULL OR b IS NULL");

        refreshExactly().isIncremental().wrote(0, 3, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest(cases = "trackers")
    void aChangeToOrFromNullIsAChange(String tracker) {
        table("s", "id int PRIMARY KEY, word varchar(9), ts timestamp");
        insert("s", "1, NULL, :day1", "2, '', :day1", "3, NULL, :day1");
        create("WITH (" + tracker + ")", "SELECT id, word FROM s");
        db.run("UPDATE s SET word = CASE id WHEN 1 THEN '' END, ts = :day2");

        refreshExactly().wrote(0, 2, 0);
    }

    @EngineTest
    void aRenamedCompositePrimaryKeyIsDerived() {
        table("s", "a int, b int, n int, ts timestamp, PRIMARY KEY (a, b)", "1, 1, 0, :day1", "1, 2, 0, :day1");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT n, b AS line, a AS invoice FROM s");
        db.run("UPDATE s SET n = 1, ts = :day2 WHERE b = 2");

        refreshExactly().wrote(0, 1, 0);
    }

    static List<String> keyless() {
        return List.of("SELECT a, n FROM s", "SELECT a % 2 AS a, b FROM s", "SELECT n AS a, n AS b FROM s");
    }

    @EngineTest(cases = "keyless")
    void aWatermarkWithNoKeyNamesBothWaysOut(String query) {
        table("s", "a int, b int, n int, ts timestamp, PRIMARY KEY (a, b)");

        assertRefused(definition("WITH (watermark = ts, deletes = 'keep')", query), "unique_key", "append");
    }

    @EngineTest
    void aTableOfKeysAloneHasNothingToUpdate() {
        table("s", "id int PRIMARY KEY, ts timestamp", "1, :day1");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id FROM s");
        db.run("UPDATE s SET ts = :day2", "INSERT INTO s VALUES (2, :day2)");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void aStatedKeyMayChangeAndBeSwapped() {
        table("s", "id int PRIMARY KEY, code int, ts timestamp");
        insert("s", "1, 10, :day1", "2, 20, :day1", "3, 30, :day1", "4, 40, :day50");
        create(BY_CODE, "SELECT code, id FROM s");
        db.run("UPDATE s SET code = CASE id WHEN 1 THEN 20 WHEN 2 THEN 10 ELSE 35 END, ts = :day51 WHERE id < 4");

        refreshExactly().isIncremental().wrote(1, 2, 1);
    }

    @EngineTest
    void aStatedKeyMayBeComputed() {
        table("s", "id int PRIMARY KEY, word varchar(9), n int, ts timestamp", "1, 'a', 0, :day1", "2, 'b', 0, :day1");
        create(BY_CODE, "SELECT concat(word, '-', id) AS code, n FROM s");
        db.run("UPDATE s SET n = 1, word = 'b', ts = :day2");

        refreshExactly().isIncremental().wrote(1, 1, 1);
    }

    @EngineTest(cases = "trackers")
    @Essential
    void aRepeatedKeyFailsTheBuildAndShowsItsValue(String tracker) {
        table("s", "code int, n int, ts timestamp", "8128, 1, :day1", "8128, 2, :day2", "6, 1, :day1");

        assertRefused(definition("WITH (unique_key = code, " + tracker + ")", "SELECT code, n FROM s"), "8128");
    }

    /** How a second row with the key 8128 arrives. */
    record Repeat(String columns, String tracker, String rows) {}

    static List<Repeat> repeats() {
        List<Repeat> repeats = new ArrayList<>();
        for (String id : List.of("id int", "id int PRIMARY KEY")) {
            for (String tracker : trackers()) {
                repeats.add(new Repeat(id, tracker, "(3, 8128, 1, :day51)"));
                repeats.add(new Repeat(id, tracker, "(3, 8128, 0, :day51)"));
                repeats.add(new Repeat(id, tracker, "(3, 81280, 0, :day51), (4, 81280, 0, :day51)"));
            }
        }
        return repeats;
    }

    @EngineTest(cases = "repeats")
    void aRepeatedKeyFailsTheRefreshUntilItIsFixed(Repeat repeat) {
        table("s", repeat.columns() + ", code int, n int, ts timestamp", "1, 8128, 0, :day1", "2, 6, 0, :day50");
        create("WITH (unique_key = code, " + repeat.tracker() + ")", "SELECT code, n FROM s");
        db.run("INSERT INTO s VALUES (9, 28, 0, :day50), (10, 496, 0, :day90), " + repeat.rows());

        db.refuses("REFRESH INCREMENTAL TABLE t", "8128");
        db.refuses("REFRESH INCREMENTAL TABLE t FULL", "8128");
        assertTable("8128,0", "6,0");

        db.run("DELETE FROM s WHERE id = 3");
        refreshExactly();
    }

    @EngineTest
    void twoNullKeysAreARepeat() {
        table("s", "code int, n int, ts timestamp", "NULL, 1, :day1");
        create(BY_CODE, "SELECT code, n FROM s");
        insert("s", "NULL, 2, :day2");

        db.refuses("REFRESH INCREMENTAL TABLE t", "null");
    }

    @EngineTest
    void aKeyNeedBeUniqueOnlyAmongTheRowsThatPassTheFilter() {
        table("s", "code int, live int, n int, ts timestamp", "1, 0, 1, :day1", "1, 1, 2, :day1", "2, 1, 0, :day50");
        create(BY_CODE, "SELECT code, n FROM s WHERE live = 1");
        insert("s", "1, 0, 3, :day51");
        refreshExactly().wroteNothing();

        db.run("UPDATE s SET live = 0, ts = :day52 WHERE code = 1", "INSERT INTO s VALUES (1, 1, 4, :day52)");
        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void aJoinThatFansOutRepeatsAStatedKey() {
        table("s", "code int PRIMARY KEY", "8128");
        table("tags", "id int PRIMARY KEY, code int", "1, 8128");
        create("WITH (unique_key = code)", "SELECT s.code, tags.id FROM s JOIN tags ON tags.code = s.code");
        insert("tags", "2, 8128");

        db.refuses("REFRESH INCREMENTAL TABLE t", "8128");
    }

    @EngineTest
    @Essential
    void withNoKeyWholeRowsAreComparedAndDuplicatesCounted() {
        table("s", "id int, word varchar(9)", "1, 'a'", "2, 'a'", "3, 'a'", "4, NULL", "5, NULL", "6, 'b'");
        create("", "SELECT word FROM s");
        db.run("DELETE FROM s WHERE id IN (1, 4)", "INSERT INTO s VALUES (7, 'b'), (7, 'b')");

        refreshExactly().wrote(2, 0, 2);
        refreshExactly().wroteNothing();
    }
}

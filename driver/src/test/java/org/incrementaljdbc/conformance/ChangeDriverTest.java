package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

/** REFRESH ON CHANGES IN. */
class ChangeDriverTest extends EngineTestBase {
    private static final String QUERY = "SELECT l.id, b.title FROM loans l JOIN books b ON b.id = l.book";

    @BeforeEach
    void createSources() {
        table("books", "id int PRIMARY KEY, title varchar(9), version int", "1, 'Emma', 1", "2, 'Kim', 2");
        table("loans", "id int PRIMARY KEY, book int, ts timestamp", "1, 1, :day1", "2, 2, :day50");
    }

    @EngineTest
    void withNoListEverySourceIsTracked() {
        create("", QUERY);
        db.run("UPDATE books SET title = 'Ulysses' WHERE id = 1", "DELETE FROM loans WHERE id = 2");

        refreshExactly().isIncremental().wrote(0, 1, 1);
    }

    @EngineTest
    void aTableLevelWatermarkOverTwoSourcesNeedsTheList() {
        assertRefused(definition("WITH (watermark = ts, deletes = 'keep')", QUERY), "REFRESH ON CHANGES IN");
    }

    @EngineTest
    void aListedSourceMustHaveTheTableLevelWatermark() {
        db.fails(
                definition("WITH (watermark = ts, deletes = 'keep') REFRESH ON CHANGES IN (loans, books)", QUERY),
                "books",
                "\\bts\\b");

        assertThat(sandbox.tables()).containsExactly("books", "loans");
    }

    static List<String> loansAlone() {
        return List.of(
                "REFRESH ON CHANGES IN (loans)",
                "REFRESH ON CHANGES IN (L)",
                "REFRESH ON CHANGES IN (l WITH (watermark = ts, deletes = 'keep'))",
                "WITH (watermark = ts, deletes = 'keep') REFRESH ON CHANGES IN (loans)");
    }

    @EngineTest(cases = "loansAlone")
    void changedRowsJoinTheCurrentRowsOfAnUnlistedSource(String clauses) {
        create(clauses, QUERY);
        db.run("UPDATE books SET title = 'Ulysses' WHERE id = 1");
        refresh().isIncremental().wroteNothing();

        insert("loans", "3, 1, :day51");
        refresh().isIncremental().wrote(1, 0, 0);
        assertTable("1,Emma", "2,Kim", "3,Ulysses");

        db.run("REFRESH INCREMENTAL TABLE t FULL");
        assertExact();
    }

    @EngineTest
    void aRowReadAgainInTheLookbackDoesNotPullInAnUnlistedChange() {
        create("WITH (watermark = ts, deletes = 'keep') REFRESH ON CHANGES IN (loans)", QUERY);
        db.run("UPDATE books SET title = 'Ulysses' WHERE id = 2");

        refresh().wroteNothing();
    }

    @EngineTest
    void aSourceMayBeNamedWithItsSchema() {
        create("REFRESH ON CHANGES IN (" + sandbox.schema() + ".books)", QUERY);
        db.run("UPDATE books SET title = 'Ulysses' WHERE id = 1", "INSERT INTO loans VALUES (3, 2, :day51)");

        refresh().wrote(0, 1, 0);
    }

    static List<String> mixedTrackers() {
        return List.of(
                "REFRESH ON CHANGES IN (loans WITH (watermark = ts, deletes = 'keep'), books)",
                "WITH (watermark = ts, deletes = 'keep') REFRESH ON CHANGES IN (loans, books WITH (watermark = version, deletes = 'keep'))",
                "WITH (watermark = ts) REFRESH ON CHANGES IN (loans WITH (deletes = 'keep'), books WITH (tracking = 'compare'))");
    }

    @EngineTest(cases = "mixedTrackers")
    void eachSourceHasItsOwnTracker(String clauses) {
        create(clauses, QUERY);
        db.run(
                "UPDATE books SET title = 'Ulysses', version = 3 WHERE id = 1",
                "INSERT INTO loans VALUES (3, 1, :day51)");

        refreshExactly().isIncremental().wrote(1, 1, 0);
    }

    @EngineTest
    void eachSourceHasItsOwnPosition() {
        table("notes", "id int PRIMARY KEY, note varchar(9), ts timestamp", "1, 'torn', :day1");
        create(
                "WITH (watermark = ts, deletes = 'keep') REFRESH ON CHANGES IN (loans, notes)",
                "SELECT loans.id, note FROM loans LEFT JOIN notes ON notes.id = loans.id");
        refresh();
        insert("notes", "2, 'wet', :day2");

        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void aViewMayBeListedWithItsOwnColumnAsWatermark() {
        db.run("CREATE VIEW lent AS SELECT id, book, ts AS lent_at FROM loans WHERE book > 0");
        create(
                "REFRESH ON CHANGES IN (lent WITH (watermark = lent_at, deletes = 'keep'))",
                QUERY.replace("loans", "lent"));
        db.run("UPDATE loans SET book = 2, ts = :day51 WHERE id = 1");

        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    @EngineTest
    void aCteIsNoSource() {
        String query = "WITH recent AS (SELECT id FROM loans) SELECT id FROM recent";

        assertRefused(definition("REFRESH ON CHANGES IN (recent)", query), "recent");
    }

    @EngineTest
    void aTableThatTheSelectDoesNotReadIsNoSource() {
        assertRefused(definition("REFRESH ON CHANGES IN (books)", "SELECT id FROM loans"), "books");
    }

    @EngineTest
    void aTableReadTwiceIsOneSource() {
        create(
                "WITH (watermark = ts, deletes = 'keep')",
                "SELECT a.id, b.book FROM loans a LEFT JOIN loans b ON b.id = a.book");
        db.run(
                "UPDATE loans SET book = 1, ts = :day51 WHERE id = 2",
                "UPDATE loans SET book = 2, ts = :day51 WHERE id = 1");

        refreshExactly().isIncremental().wroteNothing();
        db.run("UPDATE loans SET book = NULL, ts = :day52 WHERE id = 1");
        refreshExactly().isIncremental().wrote(0, 2, 0);
    }

    @EngineTest
    void aQueryThatIsRecomputedWholeMayHaveAList() {
        create("REFRESH ON CHANGES IN (loans)", QUERY + " WHERE random() < 2");
        db.run("UPDATE books SET title = 'Ulysses'");
        insert("loans", "3, 1, :day51");

        refreshExactly().isFull();
    }
}

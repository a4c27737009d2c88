package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class AppendTest extends EngineTestBase {
    private static final String APPEND = "WITH (watermark = ts, strategy = 'append')";

    @BeforeEach
    void createSource() {
        table("s", "id int, word varchar(9), ts timestamp", "1, 'a', :day1", "2, 'b', :day20");
    }

    @EngineTest
    @Essential
    void addsEachRowOnceAsTheLookbackMovesOn() {
        create(APPEND, "SELECT id, word FROM s");

        for (int day = 21; day < 27; day++) {
            insert("s", day + ", 'new', :day" + day, day + ", 'late', :day" + (day - 3));
            refreshExactly().isIncremental().wrote(2, 0, 0);
        }
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void countsRowsThatAreTheSameInEveryColumn() {
        create(APPEND, "SELECT * FROM s");

        insert("s", "2, 'b', :day20", "2, 'b', :day20");
        refreshExactly().wrote(2, 0, 0);
        insert("s", "2, 'b', :day20");
        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void addsANewRowThatLooksLikeAnOldOne() {
        create(APPEND, "SELECT word FROM s");
        insert("s", "3, 'a', :day21", "4, 'b', :day21");

        refreshExactly().wrote(2, 0, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void addsRowsWithNullAndFutureStampsOnce() {
        insert("s", "3, NULL, NULL", "4, 'd', TIMESTAMP '2900-01-01 00:00:00'");
        create(APPEND, "SELECT id, word FROM s");
        insert("s", "3, NULL, NULL", "5, 'e', :day21");

        refreshExactly().wrote(2, 0, 0);
        refreshExactly().wroteNothing();
    }

    static List<String> appenders() {
        return List.of(APPEND, "WITH (strategy = 'append')");
    }

    @EngineTest(cases = "appenders")
    void addsEachNewVersionAndRemovesNothing(String options) {
        create(options, "SELECT id, word FROM s");

        db.run("UPDATE s SET word = 'a2', ts = :day21 WHERE id = 1");
        refresh().wrote(1, 0, 0);
        db.run("UPDATE s SET word = 'a3', ts = :day22 WHERE id = 1", "DELETE FROM s WHERE id = 2");
        refresh().wrote(1, 0, 0);
        refresh().wroteNothing();

        assertTable("1,a", "1,a2", "1,a3", "2,b");
    }

    @EngineTest
    void addsTheVersionsOfASourceWithAPrimaryKey() {
        table("keyed", "id int PRIMARY KEY, word varchar(9), ts timestamp", "1, 'a', :day1");
        create(APPEND, "SELECT id, word FROM keyed");
        db.run("UPDATE keyed SET word = 'a2', ts = :day2");

        refresh().wrote(1, 0, 0);
        refresh().wroteNothing();

        assertTable("1,a", "1,a2");
    }

    @EngineTest
    void aQueueThatIsEmptiedAfterEachRefreshLosesNothing() {
        create(APPEND, "SELECT word FROM s");

        db.run("DELETE FROM s", "INSERT INTO s VALUES (3, 'b', :day21)");
        refresh().wrote(1, 0, 0);

        assertTable("a", "b", "b");
    }

    @EngineTest
    void withAKeyAddsOnlyKeysNotYetThere() {
        create("WITH (watermark = ts, strategy = 'append', unique_key = id)", "SELECT id, word FROM s");
        db.run("UPDATE s SET word = 'changed', ts = :day21", "INSERT INTO s VALUES (NULL, 'c', :day21)");

        refresh().wrote(1, 0, 0);
        refresh().wroteNothing();

        assertTable("1,a", "2,b", "null,c");
    }

    @EngineTest
    void appliesTheFilter() {
        create(APPEND, "SELECT id FROM s WHERE word = 'a' OR word = 'c'");
        insert("s", "3, 'b', :day21", "4, 'c', :day21");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void goesOnAfterAFullRefreshWithoutRepeating() {
        create(APPEND, "SELECT id, word FROM s");
        db.run("UPDATE s SET word = 'b2', ts = :day21 WHERE id = 2");
        refresh();
        insert("s", "3, 'c', :day22");

        db.run("REFRESH INCREMENTAL TABLE t FULL");

        refreshExactly().wroteNothing();
    }

    @EngineTest
    void addsTheRowsOfAJoinOnce() {
        table("names", "word varchar(9) PRIMARY KEY, label varchar(9)", "'a', 'ant'", "'b', 'bee'");
        create(APPEND + " REFRESH ON CHANGES IN (s)", "SELECT label FROM s JOIN names USING (word)");
        insert("s", "3, 'a', :day21", "3, 'a', :day21");

        refreshExactly().isIncremental().wrote(2, 0, 0);
        refreshExactly().wroteNothing();
    }
}

package org.incrementaljdbc.conformance.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** Strings that the collation takes as equal are one key, and still different values. */
@OnlyOn({"mariadb", "mysql"})
class CollationTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table(
                "s",
                "code varchar(9) COLLATE utf8mb4_general_ci PRIMARY KEY, word varchar(9) COLLATE utf8mb4_general_ci, n int, ts timestamp",
                "'a', 'ant', 1, :day1",
                "'b', 'bee', 2, :day1");
    }

    static List<String> trackers() {
        return List.of("WITH (watermark = ts, deletes = 'keep')", "");
    }

    @EngineTest(cases = "trackers")
    void aKeyThatIsRespelledIsUpdated(String options) {
        create(options, "SELECT code, word FROM s");
        db.run("UPDATE s SET code = 'Á ', ts = :day2 WHERE n = 1");
        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    @EngineTest(cases = "trackers")
    void aGroupTakesTheSpellingOfItsRows(String options) {
        create(options, "SELECT word, sum(n) AS total FROM s GROUP BY word");
        db.run("UPDATE s SET word = 'ANT', ts = :day2 WHERE n = 1");
        refreshExactly().isIncremental().wrote(0, 1, 0);
        insert("s", "'c', 'Bee', 3, :day2");
        refresh();
        db.assertRows("SELECT lower(word), total FROM t", "ant,1", "bee,5");
    }

    @EngineTest
    void twoSpellingsOfAStatedKeyAreARepeat() {
        create("WITH (unique_key = word)", "SELECT word, n FROM s");
        insert("s", "'c', 'ANT', 3, :day2");
        db.refuses("REFRESH INCREMENTAL TABLE t", "ant");
    }

    @EngineTest
    void theTableKeepsItsSourcesCollation() {
        db.run("ALTER TABLE s MODIFY word varchar(9) CHARACTER SET latin1 COLLATE latin1_bin");
        create("", "SELECT DISTINCT word FROM s");
        insert("s", "'c', 'Ant', 3, :day2", "'d', 'ånt', 3, :day2");
        refreshExactly().wrote(2, 0, 0);
        db.assertRows("SELECT word FROM t WHERE word = 'Ant'", "Ant");
    }

    @EngineTest
    void longTextsThatDifferAtTheEndAreDifferentRows() {
        table("notes", "note text", "concat(repeat('x', 5000), 'a')");
        create("", "SELECT note FROM notes");
        db.run("UPDATE notes SET note = concat(repeat('x', 5000), 'A')");
        refreshExactly().wrote(1, 0, 1);
    }

    @EngineTest
    void aTableWhoseNameDiffersInCaseIsLeftAlone() {
        create("", "SELECT code FROM s");
        db.refuses("CREATE INCREMENTAL TABLE T AS SELECT n FROM s", "letter case|exists");
        assertThat(sandbox.tables()).doesNotContain("T");
        refreshExactly().wroteNothing();
    }
}

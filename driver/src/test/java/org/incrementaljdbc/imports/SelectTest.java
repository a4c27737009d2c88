package org.incrementaljdbc.imports;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.testing.EngineTest;

/** A SELECT as the source, an expression as the LUD, and names in the source's own quotes. */
class SelectTest extends ImportTestBase {
    @EngineTest(cases = "pairings")
    void aSelectIsFollowedByItsLud() {
        table(
                "id int PRIMARY KEY, v varchar(9), secret int, made date, edited date",
                "1, 'a', 0, DATE '2024-01-01', NULL",
                "2, 'b', 0, DATE '2024-03-01', NULL");
        db.run(
                "IMPORT SOURCE (SELECT id, upper(v) AS v, made, edited FROM s) WITH LUD[coalesce(edited, made)] WITH (unique_key = id) AS s");
        source.run("UPDATE s SET v = 'c', edited = DATE '2024-03-02' WHERE id = 1");

        db.refresh("s").wrote(0, 1, 0);
        assertImported("1,C", "2,B");
    }

    @EngineTest(cases = "pairings")
    void eitherKindOfQuotesNamesTheSource() {
        table("id int PRIMARY KEY, v int", "1, 1");

        db.run("IMPORT SOURCE `s` WITH LUD[`v`]", "IMPORT SOURCE \"s\" WITH LUD[\"v\"]");
        assertImported("1,1");
    }

    @EngineTest(cases = "pairings")
    void aSelectNeedsANameAndAKey() {
        table("id int PRIMARY KEY, v int", "1, 1");

        assertRefused(db, "IMPORT SOURCE (SELECT id FROM s)", "expected AS");
        assertRefused(db, "IMPORT SOURCE (SELECT id FROM s) AS t", "unique_key");
    }

    @EngineTest(cases = "toPostgresql")
    void longNamesAreShortenedWithoutClashes() {
        String start = "a".repeat(63);
        table(
                "id int PRIMARY KEY"
                        + (family(there).equals("postgresql")
                                ? ", b int, c int"
                                : ", %1$sb int, %1$sc int".formatted(start)),
                "1, 2, 3");
        db.run("IMPORT SOURCE s");

        db.refresh("s").wroteNothing();
        db.assertRows("SELECT * FROM s", "1,2,3");
    }

    @EngineTest(cases = "fromPostgresql")
    void anErrorInAValueGivesItsRowsKey() {
        table("v numeric, id int PRIMARY KEY", "1, 1", "'NaN', 4711");

        if (family(here).equals("postgresql")) {
            assertThat(db.report("IMPORT SOURCE s").counts()).startsWith(2L);
        } else {
            assertRefused(db, "IMPORT SOURCE s", "\\(id\\) = \\(4711\\).*column v");
        }
    }
}

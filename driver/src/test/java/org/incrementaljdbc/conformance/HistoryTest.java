package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** {@code strategy = 'history'}. */
class HistoryTest extends EngineTestBase {
    private static final String BY_REFRESH = "WITH (strategy = 'history', unique_key = id)";
    private static final String BY_COLUMN = "WITH (strategy = 'history', unique_key = id, latest_by = ts)";
    private static final String TOWNS = "SELECT id, town FROM s";
    private static final String MOVES = "SELECT id, town, ts FROM s";

    @BeforeEach
    void createSource() {
        table(
                "s",
                "n int PRIMARY KEY, id int, town varchar(20), visits int, ts timestamp",
                "1, 1, 'Leeds', 0, :day1",
                "2, 2, 'York', 0, :day1");
    }

    @EngineTest
    @Essential
    void aChangeClosesAVersionADeleteClosesAKeyAndAReturnOpensAnother() {
        create(BY_REFRESH, TOWNS).wrote(2, 0, 0);
        db.run("UPDATE s SET town = 'Hull' WHERE id = 1", "DELETE FROM s WHERE id = 2");
        refresh().isIncremental().wrote(1, 2, 0);
        insert("s", "2, 2, 'York', 0, :day1");
        refresh().wrote(1, 0, 0);
        refresh().wroteNothing();

        assertVersions("1,Leeds,closed", "1,Hull,open", "2,York,closed", "2,York,open");
        db.assertRows(
                "SELECT a.town, b.town FROM t a JOIN t b ON a.id = b.id AND a.valid_to = b.valid_from", "Leeds,Hull");
        assertThat(db.row("VERIFY INCREMENTAL TABLE t")).containsEntry("sample", null);
    }

    @EngineTest
    @Essential
    void versionsThatArriveTogetherOrLateTakeTheirPlace() {
        create(BY_COLUMN, MOVES);
        insert("s", "3, 1, 'Bath', 0, :day9", "4, 1, 'Hull', 0, :day5");
        refresh().isIncremental();
        insert("s", "5, 1, 'Ely', 0, :day7");
        refresh().wrote(1, 1, 0);
        db.run("DELETE FROM s WHERE n IN (1, 4)");
        refresh().wroteNothing();

        assertDays("Leeds,1,5", "Hull,5,7", "Ely,7,9", "Bath,9,null");
        assertThat(db.row("VERIFY INCREMENTAL TABLE t")).containsEntry("sample", null);
    }

    @EngineTest
    void aRowThatIsUpdatedInPlaceLeavesItsEarlierVersions() {
        create(BY_COLUMN, MOVES);
        db.run("UPDATE s SET town = 'Hull', ts = :day5 WHERE id = 1");
        refresh();
        db.run("UPDATE s SET town = 'Ely' WHERE id = 1");
        refresh();
        db.run("UPDATE s SET town = 'Hull' WHERE id = 1");
        refresh();

        assertDays("Leeds,1,5", "Hull,5,5", "Ely,5,5", "Hull,5,null");
    }

    @EngineTest
    void aKeyThatReturnsUnderItsOldTimeIsOpenUntilItsNextVersion() {
        create(BY_COLUMN, MOVES);
        db.run("DELETE FROM s WHERE id = 1");
        refresh();
        insert("s", "1, 1, 'Leeds', 0, :day1");
        refresh().wrote(1, 0, 0);
        assertVersions("1,Leeds,closed", "1,Leeds,open", "2,York,open");
        db.run("UPDATE s SET town = 'Hull', ts = :day5 WHERE id = 1");
        refresh();

        db.assertRows(
                "SELECT town FROM t WHERE id = 1 AND valid_from <= :day6 AND (valid_to IS NULL OR valid_to > :day6)",
                "Hull");
        db.assertRows("SELECT town FROM t WHERE id = 1 AND valid_to IS NULL", "Hull");
    }

    static List<String> timings() {
        return List.of("", ", latest_by = ts");
    }

    @EngineTest(cases = "timings")
    void onlyTheCheckedColumnsMakeAVersion(String timing) {
        create(
                "WITH (strategy = 'history', unique_key = id, check_columns = town, valid_from = since, valid_to = ended"
                        + timing + ")",
                "SELECT id, town, visits, ts FROM s");
        db.run("UPDATE s SET visits = 1, ts = :day2");
        refresh().wroteNothing();
        db.run("UPDATE s SET town = 'Hull', ts = :day3 WHERE id = 1");
        refresh().wrote(1, 1, 0);

        db.assertRows("SELECT town, visits FROM t WHERE ended IS NULL AND since IS NOT NULL", "Hull,1", "York,0");
    }

    @EngineTest
    void groupsHaveVersionsToo() {
        create(
                "WITH (strategy = 'history', unique_key = town)",
                "SELECT town, count(*) AS people FROM s GROUP BY town");
        db.run("UPDATE s SET town = 'York'");
        refresh().isIncremental();

        db.assertRows("SELECT town, people FROM t WHERE valid_to IS NULL", "York,2");
        db.assertRows("SELECT town, people FROM t WHERE valid_to IS NOT NULL", "York,1", "Leeds,1");
    }

    @EngineTest
    void underKeepADeletedKeyStaysOpen() {
        create("WITH (strategy = 'history', unique_key = id, deletes = 'keep')", TOWNS);
        db.run("DELETE FROM s WHERE id = 2");

        refresh().wroteNothing();
    }

    @EngineTest
    void onlyADropErasesHistory() {
        create(BY_REFRESH, TOWNS);
        db.run("UPDATE s SET town = 'Hull' WHERE id = 1");
        db.run("REFRESH INCREMENTAL TABLE t FULL", "REFRESH INCREMENTAL TABLE t WHERE town = 'Leeds'");
        replace(BY_REFRESH, TOWNS + " WHERE id = 1");
        assertVersions("1,Leeds,closed", "1,Hull,open", "2,York,closed");

        db.refuses("CREATE OR REPLACE INCREMENTAL TABLE t AS " + TOWNS, "erase its history");
        db.refuses("ALTER INCREMENTAL TABLE t SET (strategy = 'merge')", "erase its history");
        db.refuses("ALTER INCREMENTAL TABLE t SET (valid_to = ended)", "needs the column ended");
        replace(BY_REFRESH, "SELECT id, town, visits FROM s");
        assertVersions("1,Leeds,closed", "1,Hull,closed", "1,Hull,open", "2,York,closed", "2,York,open");
    }

    @EngineTest
    void anotherTableCanStartAHistory() {
        create("", TOWNS);
        replace(BY_REFRESH, TOWNS);

        assertVersions("1,Leeds,open", "2,York,open");
    }

    @EngineTest
    void badDefinitionsAndRowsAreRefused() {
        assertRefused(definition("WITH (strategy = 'history')", TOWNS), "needs unique_key");
        assertRefused(definition("WITH (check_columns = town)", TOWNS), "needs strategy = 'history'");
        assertRefused(definition(BY_REFRESH, "SELECT id, ts AS valid_to FROM s"), "has a column valid_to");
        insert("s", "3, 1, 'Hull', 0, NULL");
        assertRefused(definition(BY_REFRESH, TOWNS), "more than once");
        assertRefused(definition(BY_COLUMN, MOVES), "no time");
    }

    private void assertVersions(String... rows) {
        db.assertRows("SELECT id, town, CASE WHEN valid_to IS NULL THEN 'open' ELSE 'closed' END FROM t", rows);
    }

    private void assertDays(String... rows) {
        db.assertRows(
                "SELECT town, CAST(extract(day FROM valid_from) AS decimal(2)), CAST(extract(day FROM valid_to) AS decimal(2)) FROM t WHERE id = 1",
                rows);
    }
}

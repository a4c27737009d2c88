package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.Await;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** VERIFY reads the clock as the last refresh did. */
class VerifyClockTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, opened timestamp, closed timestamp", "1, :day1, :day2", "2, :day1, NULL");
    }

    static List<String> queries() {
        return List.of(
                "SELECT id, coalesce(closed, localtimestamp) AS seen FROM s",
                "SELECT id, seen FROM v",
                "SELECT count(*) AS n, max(seen) AS seen FROM v",
                "SELECT id, seen FROM v UNION ALL SELECT id, opened FROM s",
                "SELECT id, current_date AS today FROM s WHERE opened < current_timestamp");
    }

    @EngineTest(cases = "queries")
    void aFreshTableIsCleanAndAStaleOneIsNot(String query) {
        db.run("CREATE VIEW v AS SELECT id, coalesce(closed, localtimestamp) AS seen FROM s");
        create("", query);
        refresh();

        assertThat(verify()).containsEntry("missing_rows", "0").containsEntry("extra_rows", "0");

        db.run("DELETE FROM s WHERE id = 1");
        assertThat(verify()).doesNotContainEntry("extra_rows", "0");
    }

    @EngineTest
    void aRowThatOnlyTimeHasBroughtInIsNotMissing() {
        create("", "SELECT id FROM s WHERE opened < localtimestamp");
        db.run("INSERT INTO s SELECT 3, localtimestamp + INTERVAL '3' SECOND, NULL");
        Await.until(
                "its time has come",
                () -> db.value("SELECT count(*) FROM s WHERE opened < localtimestamp")
                        .equals("3"));

        assertThat(verify()).containsEntry("missing_rows", "0");
    }

    @EngineTest
    @Essential
    void aColumnThatTheClockSeldomChangesIsStillCompared() {
        create(
                "",
                "SELECT id, CASE WHEN closed < current_timestamp AND opened < current_date THEN 1 ELSE 0 END AS done FROM s");
        db.run("UPDATE s SET closed = :day2");

        assertThat(verify()).containsEntry("missing_rows", "1").containsEntry("extra_rows", "1");
    }

    private Map<String, String> verify() {
        return db.row("VERIFY INCREMENTAL TABLE t");
    }
}

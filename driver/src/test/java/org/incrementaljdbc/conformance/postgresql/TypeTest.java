package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** Types whose {@code =} hides a change, or that have none. */
@OnlyOn("postgresql")
class TypeTest extends EngineTestBase {
    record Change(String type, String before, String after) {}

    static List<Change> changes() {
        return List.of(
                new Change("numeric", "1.0", "1.00"),
                new Change("interval", "1 day", "24 hours"),
                new Change("float8", "0", "-0"),
                new Change("float8", "NaN", "Infinity"),
                new Change("json", "{\"a\": 1}", "{\"a\":1}"),
                new Change("jsonb", "[1.0]", "[1.00]"),
                new Change("point", "(1,2)", "(2,1)"),
                new Change("box", "(0,0),(1,2)", "(0,0),(2,1)"),
                new Change("int[]", "{1,NULL}", "{NULL,1}"),
                new Change("bytea", "\\x00", "\\x0000"));
    }

    @EngineTest(cases = "changes")
    void aChangeIsSeenWithAKeyAndWithout(Change change) {
        String row = ", '" + change.before() + "', :day1";
        table("s", "id int PRIMARY KEY, v " + change.type() + ", ts timestamp", 1 + row, 2 + row);
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, v FROM s");
        String windowed = "SELECT v, count(*) OVER (PARTITION BY id) AS n FROM s";
        db.run("CREATE INCREMENTAL TABLE bag AS " + windowed);
        db.run("UPDATE s SET ts = :day2", "UPDATE s SET v = '" + change.after() + "' WHERE id = 1");
        assertThat(db.row("VERIFY INCREMENTAL TABLE t")).containsEntry("missing_rows", "1");

        refreshExactly().wrote(0, 1, 0);
        db.refresh("bag").wrote(1, 0, 1);

        db.assertHolds("bag", windowed);
    }

    @EngineTest
    void aSumLosesTheScaleAndTheNanOfRowsThatLeft() {
        table("s", "id int PRIMARY KEY, kind int, n numeric", "1, 7, 1", "2, 7, 0.125", "3, 7, 'NaN'");
        create("", "SELECT kind, sum(n) AS total, avg(n) AS mean FROM s GROUP BY kind");

        db.run("DELETE FROM s WHERE id = 3");
        refreshExactly();
        db.run("DELETE FROM s WHERE id = 2");
        refreshExactly();
    }

    @EngineTest
    void equalGroupKeysThatAreSpeltDifferentlyAreOneGroup() {
        table("s", "id int PRIMARY KEY, kind numeric", "1, 1.0");
        create("", "SELECT kind, count(*) AS n FROM s GROUP BY kind");
        insert("s", "2, 1.00");

        refresh();

        db.assertRows("SELECT n FROM t", "2");
    }

    static List<Change> groupKeys() {
        return List.of(
                new Change("int[]", "{1,NULL}", "{}"),
                new Change("pair", "(,)", "(1,)"),
                new Change("float8", "NaN", "Infinity"),
                new Change("char(3)", "a", ""),
                new Change("jsonb", "null", "{}"),
                new Change("money", "1", "2"));
    }

    @EngineTest(cases = "groupKeys")
    void rowsMoveBetweenGroupsOfAnyType(Change change) {
        db.run("CREATE TYPE pair AS (a int, b int)");
        String before = ", '" + change.before() + "'";
        table("s", "id int PRIMARY KEY, kind " + change.type(), 1 + before, 2 + before, "3, NULL");
        create("", "SELECT kind, max(id) AS top FROM s GROUP BY kind");
        db.run("CREATE INCREMENTAL TABLE counts AS SELECT kind, count(*) AS n FROM s GROUP BY kind");
        db.run("UPDATE s SET kind = '" + change.after() + "' WHERE id = 2", "INSERT INTO s VALUES (4, NULL)");

        refreshExactly().wrote(1, 2, 0);
        db.refresh("counts").wrote(1, 2, 0);
    }

    @EngineTest
    void infiniteStampsHideNothing() {
        table("s", "id int PRIMARY KEY, ts timestamptz", "1, 'infinity'", "2, '-infinity'");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id FROM s");
        refresh();
        insert("s", "3, '0044-03-15 BC'");
        refreshExactly();

        insert("s", "4, :day1");
        refreshExactly();
    }

    @EngineTest
    void aMirrorKeepsTheCollationOfItsSource() {
        db.run("CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        table("s", "id int PRIMARY KEY, word text COLLATE blind, ts timestamp", "1, 'ant', :day1");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT word, count(*) AS n FROM s GROUP BY word");
        insert("s", "2, 'ANT', :day2");

        refresh();

        db.assertRows("SELECT n FROM t", "2");
    }

    @EngineTest
    void aDomainMayBeAKey() {
        db.run("CREATE DOMAIN code AS int CHECK (VALUE > 0)");
        table("s", "id code PRIMARY KEY, parent code", "1, NULL");
        create("", "SELECT c.id, p.id AS parent FROM s c LEFT JOIN s p ON p.id = c.parent");
        insert("s", "2, 1", "3, 9");

        refreshExactly().wrote(2, 0, 0);
    }

    @EngineTest
    void aBackfillTakesATimeOfDayAndAZonedTime() throws SQLException {
        table("shifts", "id int, starts time, ts timestamptz", "1, '08:30', '2024-01-01 12:00Z'");
        create("", "SELECT id, starts, ts FROM shifts");
        db.run("UPDATE shifts SET id = 2");

        try (PreparedStatement backfill =
                db.connection().prepareStatement("REFRESH INCREMENTAL TABLE t WHERE starts = ? AND ts = ?")) {
            backfill.setObject(1, LocalTime.of(8, 30));
            backfill.setObject(2, ZonedDateTime.parse("2024-01-01T13:00+01:00[Europe/Paris]"));
            backfill.executeUpdate();
        }

        assertExact();
    }
}

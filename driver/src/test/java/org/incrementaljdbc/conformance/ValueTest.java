package org.incrementaljdbc.conformance;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;

/** Values arrive whole, and every real change counts as one. */
class ValueTest extends EngineTestBase {
    record Change(String type, String before, String after) {}

    static List<Change> changes() {
        return List.of(
                new Change("varchar(20)", "'ant'", "'Ant'"),
                new Change("varchar(20)", "'ant'", "'ant '"),
                new Change("varchar(20)", "'NULL'", "NULL"),
                new Change("decimal(38, 18)", "12345678901234567890.000000000000000001", "12345678901234567890"),
                new Change("double precision", "0.3", "0.30000000000000004e0"),
                new Change("timestamp", ":day1", "TIMESTAMP '2024-01-01 00:00:00.000001'"),
                new Change("boolean", "false", "NULL"));
    }

    @EngineTest(cases = "changes")
    void aSmallChangeIsAChange(Change change) {
        table("s", "id int PRIMARY KEY, v " + change.type(), "1, " + change.before(), "2, " + change.before());
        create("", "SELECT id, v FROM s");
        db.run(
                "CREATE INCREMENTAL TABLE bag AS SELECT v FROM s",
                "UPDATE s SET v = " + change.after() + " WHERE id = 1");

        refreshExactly().wrote(0, 1, 0);
        db.refresh("bag").wrote(1, 0, 1);

        db.assertHolds("bag", "SELECT v FROM s");
    }

    @EngineTest
    void textThatMovesBetweenColumnsIsAChange() {
        table("s", "a varchar(9), b varchar(9)", "'x,', 'y'", "'x', NULL");
        create("", "SELECT a, b FROM s");
        db.run("DELETE FROM s", "INSERT INTO s VALUES ('x', ',y'), (NULL, 'x')");

        refreshExactly().wrote(2, 0, 2);
    }

    @EngineTest
    void aSumOfNothingButNullsIsNull() {
        table("s", "id int PRIMARY KEY, kind int, n decimal(9, 2)", "1, 7, 1.25", "2, 7, NULL");
        create("", "SELECT kind, sum(n) AS total, avg(n) AS mean, count(n) AS c FROM s GROUP BY kind");

        db.run("DELETE FROM s WHERE id = 1");
        refreshExactly();
        db.run("UPDATE s SET n = 0");
        refreshExactly();
    }

    @EngineTest
    void aHugeFloatThatLeavesASumTakesNothingWithIt() {
        table("s", "id int PRIMARY KEY, kind int, x double precision", "1, 7, 1e0", "2, 7, 1e30");
        create("", "SELECT kind, sum(x) AS total FROM s GROUP BY kind");
        db.run("DELETE FROM s WHERE id = 2");

        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void aKeyOfTenKilobytesWorks() {
        String key = new Random(1).longs(640).mapToObj(Long::toHexString).collect(joining());
        table("s", "code varchar(11000), n int, ts timestamp", "'short', 0, :day1");
        create("WITH (watermark = ts, deletes = 'keep', unique_key = code)", "SELECT code, n FROM s");
        db.run("CREATE INCREMENTAL TABLE totals AS SELECT code, max(n) AS n FROM s GROUP BY code");

        for (String change :
                List.of("INSERT INTO s VALUES ('" + key + "', 0, :day2)", "UPDATE s SET n = 1, ts = :day3")) {
            db.run(change, "REFRESH INCREMENTAL TABLE totals");
            refreshExactly();
            db.assertHolds("totals", "SELECT * FROM t");
        }
    }
}

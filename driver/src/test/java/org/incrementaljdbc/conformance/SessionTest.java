package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.H2Fixture;
import org.incrementaljdbc.testing.Sandbox;

/** The SELECT runs with the time zone and search path of its CREATE, and the caller's settings are put back. */
class SessionTest extends EngineTestBase {
    private static final String DAYS =
            "SELECT CAST(ts AS date) AS local_day, count(*) AS n FROM s GROUP BY CAST(ts AS date)";

    static List<String> trackers() {
        return List.of("WITH (watermark = ts, deletes = 'keep')", "");
    }

    @EngineTest(cases = "trackers")
    void theTimeZoneOfTheCreateHolds(String options) {
        Client auckland = createInHonoluluAndConnectFromAuckland(options);

        auckland.refresh("t").wrote(0, 1, 0);
        assertExact();
        auckland.report("REFRESH INCREMENTAL TABLE t FULL").wroteNothing();
        assertThat(auckland.row("VERIFY INCREMENTAL TABLE t")).containsEntry("missing_rows", "0");
        auckland.assertRows(engine.showTimeZone(), "Pacific/Auckland");
    }

    @EngineTest
    void theCallersTimeZoneIsBackWithinItsTransaction() {
        if (refusedWithoutTransactions()) {
            return;
        }
        Client auckland = createInHonoluluAndConnectFromAuckland("");
        auckland.begin();

        auckland.refresh("t");

        auckland.assertRows(engine.showTimeZone(), "Pacific/Auckland");
        auckland.commit();
        auckland.assertRows(engine.showTimeZone(), "Pacific/Auckland");
        assertExact();
    }

    @EngineTest
    void theCallersTimeZoneIsBackAfterAFailure() {
        Client auckland = createInHonoluluAndConnectFromAuckland("");
        db.run("DROP TABLE s");

        auckland.fails("REFRESH INCREMENTAL TABLE t");

        auckland.assertRows(engine.showTimeZone(), "Pacific/Auckland");
    }

    @EngineTest
    void aWatermarkMeansTheSameInstantInEveryZone() {
        db.run(engine.setTimeZone("Pacific/Auckland"));
        table("s", "id int PRIMARY KEY, ts timestamp with time zone", "1, :day5");
        create("WITH (watermark = ts, deletes = 'keep', lookback = '0 seconds')", "SELECT id FROM s");
        Client honolulu = sandbox.connect();
        honolulu.run(engine.setTimeZone("Pacific/Honolulu"), "REFRESH INCREMENTAL TABLE t");
        insert("s", "2, :day5");

        honolulu.refresh("t").wrote(1, 0, 0);
    }

    @EngineTest(cases = "trackers")
    void theSearchPathOfTheCreateHolds(String options) {
        String other = sandbox.createSchema(Sandbox.uniqueName());
        table("s", "id int PRIMARY KEY, ts timestamp", "1, :day1");
        table(other + ".s", "id int PRIMARY KEY, ts timestamp", "99, :day9");
        create(options, "SELECT id FROM s");
        insert("s", "2, :day2");
        Client elsewhere = sandbox.connect();
        elsewhere.run(engine.useSchema(other));

        elsewhere.refresh(sandbox.schema() + ".t").wrote(1, 0, 0);

        assertExact();
        elsewhere.assertRows("SELECT id FROM s", "99");
    }

    @EngineTest(cases = "trackers")
    void aTemporaryTableDoesNotShadowASource(String options) {
        table("s", "id int PRIMARY KEY, ts timestamp", "1, :day1");
        create(options, "SELECT id FROM s");
        insert("s", "2, :day2");
        Client shadowed = sandbox.connect();
        if (engine instanceof H2Fixture) {
            shadowed.fails("CREATE TEMPORARY TABLE s (id int)", "already exists");
            return;
        }
        shadowed.run("CREATE TEMPORARY TABLE s (id int, ts timestamp)", "INSERT INTO s VALUES (99, :day9)");
        if (!engine.has(Capability.NAMES_PAST_TEMPORARY_TABLES)) {
            shadowed.refuses("REFRESH INCREMENTAL TABLE t", "temporary table hides");
            assertTable("1");
            return;
        }

        shadowed.refresh("t").wrote(1, 0, 0);
        shadowed.report("REFRESH INCREMENTAL TABLE t FULL").wroteNothing();

        assertExact();
    }

    private Client createInHonoluluAndConnectFromAuckland(String options) {
        db.run(engine.setTimeZone("Pacific/Honolulu"));
        table("s", "id int PRIMARY KEY, ts timestamp with time zone", "1, TIMESTAMP '2024-01-01 01:00:00'");
        create(options, DAYS);
        insert("s", "2, TIMESTAMP '2024-01-01 23:00:00'");
        Client auckland = sandbox.connect();
        auckland.run(engine.setTimeZone("Pacific/Auckland"));
        return auckland;
    }
}

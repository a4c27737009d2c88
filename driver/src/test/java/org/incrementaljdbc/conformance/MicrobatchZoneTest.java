package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.Nested;

/** Batches of a column that holds instants, which not every engine has. */
class MicrobatchZoneTest {
    @Nested
    @OnlyOn("postgresql")
    class Postgresql extends Suite {}

    @Nested
    @OnlyOn("duckdb")
    class Duckdb extends Suite {}

    /** A change of the clocks, in UTC. */
    record Shift(String zone, String size, String instant) {}

    abstract static class Suite extends EngineTestBase {
        static List<Shift> shifts() {
            return List.of(
                    new Shift("America/New_York", "hour", "2023-11-05 06:00"),
                    new Shift("America/New_York", "day", "2023-03-12 07:00"),
                    new Shift("America/Havana", "day", "2023-11-05 05:00"),
                    new Shift("America/Sao_Paulo", "day", "2018-11-04 03:00"),
                    new Shift("Australia/Lord_Howe", "hour", "2023-04-01 15:00"));
        }

        @EngineTest(cases = "shifts")
        void noRowIsLostOrDoubledWhereTheClocksChange(Shift shift) {
            db.run(engine.setTimeZone(shift.zone()));
            table("s", "ts timestamptz");
            create("WITH (event_time = ts, lookback = 0, batch_size = '" + shift.size() + "')", "SELECT ts FROM s");
            db.run(engine.setTimeZone("Asia/Tokyo"));

            for (int minutes : List.of(-40, -10, 10, 50, 23 * 60 + 10)) {
                insert("s", "TIMESTAMPTZ '" + shift.instant() + ":00+00' + INTERVAL '" + minutes + " minutes'");
                refreshExactly().wrote(1, 0, 0);
            }
        }

        @EngineTest
        void boundsAreInTheZoneOfTheCreate() {
            db.run(engine.setTimeZone("America/New_York"));
            table("s", "n int, ts timestamptz", "1, '2024-03-10 04:59:00+00'", "2, '2024-03-10 05:00:00+00'");
            insert("s", "3, '2024-03-11 03:59:00+00'", "4, '2024-03-11 04:00:00+00'");
            create("WITH (event_time = ts, begin = '2024-03-10')", "SELECT * FROM s");
            db.run(engine.setTimeZone("Asia/Tokyo"), "UPDATE s SET n = -n");

            db.run("REFRESH INCREMENTAL TABLE t FROM '2024-03-10' TO '2024-03-11'");

            db.assertRows("SELECT n FROM t", "-2", "-3", "4");
        }

        static List<String> types() {
            return List.of("date", "timestamp", "timestamptz");
        }

        @EngineTest(cases = "types")
        void infiniteTimesAreBatchesOfTheirOwn(String type) {
            table("s", "n int, ts " + type, "1, 'infinity'", "2, '-infinity'", "3, '2024-01-01'");
            create("WITH (event_time = ts)", "SELECT * FROM s").wrote(3, 0, 0);
            insert("s", "4, 'infinity'", "5, '2024-01-02'");

            refreshExactly().wrote(2, 0, 0);
        }
    }
}

package org.incrementaljdbc.conformance.lakehouse;

import org.incrementaljdbc.testing.EngineTest;

/** What these engines show of a source only when asked in their own way. */
class SourceTest extends LakehouseTestBase {
    @EngineTest
    void aSourceThatWasReplacedIsReadFromTheStart() {
        table("s", "id int, ts timestamp", "1, :day50");
        create("WITH (watermark = ts, deletes = 'keep', unique_key = id)", "SELECT id FROM s");
        db.run("CREATE OR REPLACE TABLE s AS SELECT * FROM s UNION ALL SELECT 2, :day1");

        refreshExactly().wrote(1, 0, 0);
    }

    /** The batch starts at one o'clock, and ends when it is one o'clock again. */
    @EngineTest
    void theHourThatTheClocksRepeatHasItsOwnBatch() {
        db.run("SET TIME ZONE 'America/New_York'");
        db.run("CREATE TABLE s AS SELECT TIMESTAMP '2023-11-05 05:30:00.000000 UTC' AS ts");

        create("WITH (event_time = ts, batch_size = 'hour')", "SELECT ts FROM s")
                .wrote(1, 0, 0);
    }
}

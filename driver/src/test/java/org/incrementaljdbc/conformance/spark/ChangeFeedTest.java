package org.incrementaljdbc.conformance.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.conformance.lakehouse.LakehouseTestBase;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** Whenever Delta's change data feed cannot tell the whole story, the source is compared. */
@OnlyOn("spark")
class ChangeFeedTest extends LakehouseTestBase {
    private static final String LOGGED = "WITH (tracking = 'change_log', unique_key = id)";
    private static final String ROWS = "SELECT id, n FROM s";
    private static final String COLUMNS = "id int, n int";
    private static final String FEED = "ALTER TABLE s SET TBLPROPERTIES (delta.enableChangeDataFeed = %s)";

    @BeforeEach
    void createSource() {
        table("s", COLUMNS, "1, 10", "2, 20");
    }

    @EngineTest
    void aFeedThatIsOffIsRefusedAndOneThatWasOffIsNotTrusted() {
        create(LOGGED, ROWS);
        db.run(FEED.formatted(false), "DELETE FROM s WHERE id = 1");
        db.refuses(
                "CREATE INCREMENTAL TABLE u " + LOGGED + " AS " + ROWS, "feed is off", "enableChangeDataFeed = true");
        db.run(FEED.formatted(true));

        assertCompared();
    }

    @EngineTest
    void changesThatWereVacuumedAreStillFound() {
        create(LOGGED, ROWS);
        db.run("UPDATE s SET n = 0 WHERE id = 1", "SET spark.databricks.delta.retentionDurationCheck.enabled = false");
        db.run("VACUUM s RETAIN 0 HOURS");

        assertCompared();
    }

    /** The new table is at the very version that the old one had reached. */
    @EngineTest
    void aRecreatedSourceIsComparedOnceAndThenFollowed() {
        create(LOGGED, ROWS);
        db.run("DROP TABLE s");
        table("s", COLUMNS, "2, 21", "3, 30");
        assertCompared();

        db.run("INSERT OVERWRITE s VALUES (3, 30), (NULL, 0)");
        assertThat(refreshExactly().wrote(1, 0, 1).get("reason")).isNull();
    }

    @EngineTest
    void aTableWithNoOptionReadsAFeedThatIsOnAndComparesOtherwise() {
        create("WITH (unique_key = id)", ROWS);
        db.run("DELETE FROM s WHERE id = 1");
        assertThat(db.rows("EXPLAIN " + REFRESH).toString()).contains("table_changes");
        refreshExactly().isIncremental().wrote(0, 0, 1);
        db.run(FEED.formatted(false), "UPDATE s SET n = 0");
        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    private void assertCompared() {
        assertThat(refreshExactly().isIncremental().get("reason")).contains("compared");
    }
}

package org.incrementaljdbc.conformance.postgresql;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** A watermark that keeps deleted rows reads old rows again when their storage was replaced. */
@OnlyOn("postgresql")
class ReloadTest extends EngineTestBase {
    private static final String KEEP = "WITH (watermark = ts, deletes = 'keep')";

    static List<String> queries() {
        return List.of("SELECT id, n FROM s", "SELECT sum(n) AS n FROM s");
    }

    @EngineTest(cases = "queries")
    void aTruncatedSourceIsReadAgainAndItsLostRowsStay(String query) {
        table("s", "id int PRIMARY KEY, n int, ts timestamp", "1, 10, :day1", "2, 20, :day50");
        create(KEEP, query);
        refresh();
        db.run("TRUNCATE s");
        insert("s", "1, 11, :day1", "3, 0, :day50");

        refresh();

        db.assertRows("SELECT sum(n) FROM t", "31");
    }

    @EngineTest
    void aTruncatedPartitionCountsAndANewOneDoesNot() {
        db.run(
                "CREATE TABLE s (id int PRIMARY KEY, n int, ts timestamp) PARTITION BY RANGE (id)",
                "CREATE TABLE low PARTITION OF s FOR VALUES FROM (0) TO (10)");
        insert("s", "1, 10, :day1", "2, 20, :day50");
        create(KEEP, "SELECT id, n FROM s");
        refresh();

        db.run("UPDATE s SET n = 11 WHERE id = 1", "CREATE TABLE high PARTITION OF s DEFAULT");
        refresh().wroteNothing();

        db.run("TRUNCATE low");
        insert("s", "1, 12, :day1", "2, 20, :day50");
        refreshExactly().wrote(0, 1, 0);
    }
}

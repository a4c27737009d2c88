package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** What identifies a source row, where its old values matter. */
class SourceKeyTest extends EngineTestBase {
    private static final String TOTALS = "SELECT kind, count(*) AS c, max(n) AS top FROM log GROUP BY kind";

    @BeforeEach
    void createSourceWithNoPrimaryKey() {
        table("log", "shop int, id int, kind int, n int, ts timestamp");
        insert("log", "1, 1, 7, 10, :day1", "NULL, 1, 7, 20, :day1", "1, 2, 8, 30, :day50");
    }

    @EngineTest
    @Essential
    void groupsOverAKeylessWatermarkNameBothWaysOut() {
        assertRefused(
                definition("WITH (watermark = ts, deletes = 'keep')", TOTALS), "log", "source_key", "append_only");
    }

    @EngineTest
    void aStatedKeyFollowsRowsBetweenGroups() {
        create("WITH (watermark = ts, deletes = 'keep', source_key = (shop, id))", TOTALS);
        db.run("UPDATE log SET kind = 8, ts = :day51 WHERE shop IS NULL");

        refreshExactly().isIncremental().wrote(0, 2, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void theSourceColumnsOfAUniqueKeyServe() {
        create(
                "WITH (watermark = ts, deletes = 'keep', unique_key = (shop, line))",
                "SELECT shop, id AS line, count(*) OVER (PARTITION BY kind) AS peers FROM log");
        db.run("UPDATE log SET kind = 8, ts = :day51 WHERE shop IS NULL");

        refreshExactly().isIncremental().wrote(0, 2, 0);
    }

    @EngineTest
    void aSourceKeyThatRepeatsGivesNoWrongCount() {
        create("WITH (watermark = ts, deletes = 'keep', source_key = n)", TOTALS);
        insert("log", "2, 2, 8, 8128, :day51", "2, 3, 8, 8128, :day51");

        db.tryToRun("REFRESH INCREMENTAL TABLE t")
                .ifPresentOrElse(refusal -> assertThat(refusal.getMessage()).contains("8128"), this::assertExact);
    }

    @EngineTest
    @Essential
    void appendOnlyNeedsNoKeyAndCountsEachRowOnce() {
        create("WITH (watermark = ts, deletes = 'keep', append_only = true)", TOTALS);

        insert("log", "1, 2, 8, 30, :day50", "1, 2, 8, 30, :day50", "1, 3, 7, 5, :day48", "1, 4, NULL, 1, NULL");
        refreshExactly().isIncremental().wrote(1, 2, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void compareNeedsNoKey() {
        create("", TOTALS);
        insert("log", "1, 2, 8, 30, :day50");
        refreshExactly().isIncremental().wrote(0, 1, 0);

        db.run("UPDATE log SET kind = 9 WHERE n = 20", "DELETE FROM log WHERE n = 30");
        refreshExactly().isIncremental().wrote(1, 1, 1);
    }
}

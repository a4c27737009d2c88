package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

/** ALTER … RESET takes options away. */
class ResetTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, n int, ts timestamp", "1, 1, :day1", "2, 2, :day50");
    }

    @EngineTest
    void withoutItsWatermarkATableIsCompared() {
        create("WITH (watermark = ts, lookback = '1 hour', deletes = 'apply')", "SELECT id, n FROM s");
        db.run("UPDATE s SET n = 9 WHERE id = 1");

        db.run("alter incremental table t reset (WATERMARK, lookback, latest_by)");

        refreshExactly().wrote(0, 1, 0);
        assertThat(db.row("SHOW CREATE INCREMENTAL TABLE t").get("create_statement"))
                .contains("deletes")
                .doesNotContain("watermark", "lookback");
    }

    @EngineTest
    void anExcludedColumnIsUpdatedAgain() {
        create("WITH (unique_key = id, merge_exclude_columns = n, full_refresh = false)", "SELECT id, n FROM s");
        db.run("UPDATE s SET n = 9");
        refresh().wroteNothing();

        db.run("ALTER INCREMENTAL TABLE t RESET (merge_exclude_columns, full_refresh)");

        refreshExactly().wrote(0, 2, 0);
        db.run("REFRESH INCREMENTAL TABLE t FULL");
    }

    @EngineTest
    void protectedHistoryIsNotDroppedByTheWay() {
        create("WITH (watermark = ts, full_refresh = false)", "SELECT id, n FROM s");
        db.run("DELETE FROM s WHERE id = 1");

        db.run("ALTER INCREMENTAL TABLE t RESET (watermark)");
        refresh();
        assertTable("1,1", "2,2");
    }

    @EngineTest
    void aMistakeChangesNothing() {
        create("WITH (watermark = ts, deletes = 'keep', unique_key = id, latest_by = n)", "SELECT id, n FROM s");

        assertRefused("ALTER INCREMENTAL TABLE t RESET (watermarc)", "watermark");
        assertRefused("ALTER INCREMENTAL TABLE t RESET (watermark = ts)", "line 1, column 44");
        assertRefused("ALTER INCREMENTAL TABLE t RESET (unique_key)", "latest_by.*unique_key");
    }

    @EngineTest
    void aKeyDoesNotEndAMicrobatchByTheWay() {
        create("WITH (event_time = ts)", "SELECT id, ts FROM s");
        db.run("DELETE FROM s WHERE id = 1");

        assertRefused("ALTER INCREMENTAL TABLE t SET (unique_key = id)", "kept rows.*microbatch");

        db.run("ALTER INCREMENTAL TABLE t SET (unique_key = id, strategy = 'microbatch')");
        refresh();
        db.assertRows("SELECT id FROM t", "1", "2");
    }

    @EngineTest
    void aProtectedModelStaysOne() {
        create(
                "WITH (unique_key = id, full_refresh = false)",
                "{{ config(materialized='incremental') }} SELECT id FROM s");

        assertRefused("ALTER INCREMENTAL TABLE t AS SELECT id FROM s", "dbt model.*kept rows");
    }
}

package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

class TableOptionsTest extends EngineTestBase {
    private static final String QUERY = "SELECT id, kind, ts FROM s";
    private static final String PROTECTED = "WITH (watermark = ts, unique_key = id, full_refresh = false)";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, ts timestamp", "1, 1, :day1", "2, 1, :day20");
    }

    record Conflict(String options, String one, String other) {}

    static List<Conflict> conflicts() {
        return List.of(
                new Conflict(
                        "merge_update_columns = kind, merge_exclude_columns = ts", "merge_update", "merge_exclude"),
                new Conflict("strategy = 'append', merge_update_columns = kind", "append", "merge_update_columns"),
                new Conflict("strategy = 'append', unique_key = id, latest_by = ts", "append", "latest_by"),
                new Conflict("strategy = 'append', watermark = ts, deletes = 'apply'", "append", "deletes"),
                new Conflict("strategy = 'delete+insert'", "delete.insert", "unique_key"),
                new Conflict("strategy = 'insert_overwrite'", "insert_overwrite", "partition_by"),
                new Conflict("strategy = 'microbatch'", "microbatch", "event_time"),
                new Conflict("strategy = 'merge', event_time = ts", "merge", "event_time"),
                new Conflict("strategy = 'full', watermark = ts", "full", "watermark"),
                new Conflict("strategy = 'full', full_refresh = false", "strategy", "full_refresh"),
                new Conflict("event_time = ts, watermark = ts", "event_time", "watermark"),
                new Conflict("event_time = ts, unique_key = id, begin = '2024-01-05'", "unique_key", "begin"),
                new Conflict("batch_size = 'day'", "batch_size", "event_time"),
                new Conflict("latest_by = ts", "latest_by", "unique_key"),
                new Conflict("event_time = kind", "event_time", "timestamp"),
                new Conflict("event_time = ts, begin = '2024-02-30'", "begin", "2024-02-30"),
                new Conflict("event_time = ts, concurrent_batches = 0", "concurrent_batches", "0"),
                new Conflict("partition_by = nope", "partition_by", "nope"));
    }

    @EngineTest(cases = "conflicts")
    void optionsThatCannotHoldAreRefusedByName(Conflict conflict) {
        assertRefused(definition("WITH (" + conflict.options() + ")", QUERY), conflict.one(), conflict.other());
    }

    @EngineTest
    void theStrategyIsDerivedInOrder() {
        assertThat(strategyOf("unique_key = id, event_time = ts, partition_by = kind"))
                .isEqualTo("strategy,merge");
        assertThat(strategyOf("event_time = ts, partition_by = kind")).isEqualTo("strategy,microbatch");
        assertThat(strategyOf("partition_by = kind")).isEqualTo("strategy,insert_overwrite");
    }

    private String strategyOf(String options) {
        return db.rows("EXPLAIN " + definition("WITH (" + options + ")", QUERY)).stream()
                .filter(row -> row.startsWith("strategy,"))
                .findFirst()
                .orElseThrow();
    }

    @EngineTest
    void strategyFullRecomputesAndWritesTheDifference() {
        create("WITH (strategy = 'full', unique_key = id)", QUERY);
        db.run("UPDATE s SET kind = 2 WHERE id = 1");

        refreshExactly().isFull().wrote(0, 1, 0);
    }

    @EngineTest
    void protectedHistoryIsRebuiltByNothing() {
        create(PROTECTED, QUERY);
        db.run("DELETE FROM s WHERE id = 1");
        String replace = "CREATE OR REPLACE INCREMENTAL TABLE t ";

        assertRefused("REFRESH INCREMENTAL TABLE t FULL", "full_refresh");
        assertRefused(replace + PROTECTED + " AS " + QUERY + " WHERE id > 0", "full_refresh");
        assertRefused(replace + "AS " + QUERY, "full_refresh");
        assertRefused(replace + "AS " + QUERY + " WITH NO DATA", "full_refresh");
        replace(PROTECTED, QUERY).wroteNothing();

        db.run("ALTER INCREMENTAL TABLE t SET (full_refresh = true)", "REFRESH INCREMENTAL TABLE t FULL");
        assertExact();
    }

    static List<String> strategies() {
        return List.of(
                "",
                PROTECTED,
                "WITH (strategy = 'append', watermark = ts)",
                "WITH (strategy = 'delete+insert', unique_key = kind, watermark = ts, deletes = 'keep')",
                "WITH (partition_by = kind, watermark = ts, deletes = 'keep', source_key = id)",
                "WITH (event_time = ts)");
    }

    @EngineTest(cases = "strategies")
    void withNoDataLeavesTheBuildToTheFirstRefresh(String options) {
        db.run(definition(options, QUERY + " WITH NO DATA"));
        assertTable();
        assertRefused("REFRESH INCREMENTAL TABLE t WHERE id = 1", "NO DATA");

        refresh().wrote(2, 0, 0);
        insert("s", "3, 1, :day21");
        refresh().isIncremental().wrote(1, 0, 0);

        db.assertHolds("t", QUERY);
    }

    @EngineTest(cases = "strategies")
    void withNoDataReadsNoRow(String options) {
        table("bad", "id int PRIMARY KEY, kind int, ts timestamp, word varchar(9)", "1, 1, :day1, 'x'");

        db.run(definition(options, "SELECT id, kind, ts FROM bad WHERE CAST(word AS integer) > 0 WITH NO DATA"));

        assertTable();
    }

    @EngineTest
    void orReplaceWithNoDataLeavesTheOldRowsUntilTheNextRefresh() {
        create("", "SELECT id FROM s");
        insert("s", "3, 1, :day21");

        replace("", "SELECT id FROM s WITH NO DATA").wroteNothing();
        replace("WITH (event_time = ts)", QUERY + " WITH NO DATA").wroteNothing();
        assertTable("1", "2");

        refresh().isFull();
        db.assertHolds("t", QUERY);
    }
}

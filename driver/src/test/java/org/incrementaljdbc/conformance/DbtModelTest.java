package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class DbtModelTest extends EngineTestBase {
    private static final String NEWER =
            " {% if is_incremental() %} WHERE ts > (SELECT max(ts) FROM {{ this }}) {% endif %}";
    private static final String MODEL = "SELECT id, kind, ts FROM {{ ref('s') }}" + NEWER;

    @BeforeEach
    void createSource() {
        table("s", "id int, kind int, ts timestamp", "1, 1, :day1", "2, 1, :day2", "3, 2, :day3");
    }

    private static String config(String arguments) {
        return "{{ config(materialized='incremental', " + arguments + ") }}\n";
    }

    record Outcome(String config, String rows) {}

    static List<Outcome> strategies() {
        return List.of(
                new Outcome("unique_key='id'", "1,1 2,1 3,2 4,1"),
                new Outcome("unique_key=['id'], incremental_strategy='append'", "1,1 2,1 3,2 4,1"),
                new Outcome("tags=['x']", "1,1 2,1 3,2 2,1 4,1"),
                new Outcome("incremental_strategy='delete+insert'", "1,1 2,1 3,2 2,1 4,1"),
                new Outcome("incremental_strategy='delete+insert', unique_key=\"kind\"", "2,1 3,2 4,1"),
                new Outcome(
                        "incremental_strategy='insert_overwrite', partition_by={'field': 'kind'}", "1,1 2,1 3,2 4,1"),
                new Outcome(
                        "unique_key='kind', latest_by='id', event_time='ts', incremental_strategy='merge'", "3,2 4,1"));
    }

    @EngineTest(cases = "strategies")
    @Essential
    void theSelectIsTheBatchAndNoRowThatItLacksIsDeleted(Outcome outcome) {
        create("", config(outcome.config()) + MODEL);
        db.run("DELETE FROM s WHERE id = 3", "UPDATE s SET ts = :day4 WHERE id = 2");
        insert("s", "4, 1, :day4");

        refresh().isIncremental();
        refresh().wroteNothing();

        db.assertRows("SELECT id, kind FROM t", outcome.rows().split(" ", -1));
    }

    @EngineTest
    void theBlockIsOffForTheFirstBuildAndForFull() {
        create(
                "WITH (unique_key = id)",
                "SELECT id, {%- if is_incremental() -%} 1 {% else %} 0 {%- endif %} AS block FROM s WHERE id = 1");
        assertTable("1,0");
        refresh();
        assertTable("1,1");
        db.run("REFRESH INCREMENTAL TABLE t FULL");
        assertTable("1,0");
    }

    @EngineTest
    void theBlockIsOffInATableModel() {
        create("", "{{ config(materialized='table') }} " + MODEL);
        db.run("DELETE FROM s WHERE id = 1", "UPDATE s SET kind = 9");

        refresh();

        db.assertHolds("t", "SELECT * FROM s");
    }

    @EngineTest
    void theBranchesMayListTheirColumnsInDifferentOrders() {
        create(
                "WITH (unique_key = id)",
                "SELECT {% if is_incremental() %} kind, id {% else %} id, kind {% endif %} FROM s -- all");

        refresh().wroteNothing();
    }

    @EngineTest
    void aValueThatOnlyTheBlockGivesIsNotRounded() {
        create("WITH (unique_key = id)", "SELECT id, kind {% if is_incremental() %} + 0.5 {% endif %} AS kind FROM s");

        assertRefused("REFRESH INCREMENTAL TABLE t", "\\.5");
    }

    @EngineTest
    void aSnapshotKeepsThePartitionsOfEarlierRuns() {
        table("stock", "id int PRIMARY KEY", "1");
        create(
                "",
                config("incremental_strategy='insert_overwrite', partition_by='run'")
                        + "SELECT id, (SELECT max(id) FROM s) AS run FROM stock");
        insert("s", "4, 1, :day4");

        refresh();

        assertTable("1,3", "1,4");
    }

    @EngineTest
    void aKeyThatRepeatsInTheBatchIsAnError() {
        create("", config("unique_key='id'") + MODEL);
        insert("s", "4, 1, :day4", "4, 2, :day4");

        assertRefused("REFRESH INCREMENTAL TABLE t", "\\(4\\)");
    }

    @EngineTest
    void aModelAsPeopleWriteItRunsAndWarnsOfWhatIsIgnored() throws SQLException {
        String model = """
                {# It's the {{ nightly }} model; see the wiki #}
                {{
                  config(
                    materialized = "incremental", cluster_by = ['kind'], enabled = True, full_refresh = False,
                    incremental_strategy = 'microbatch', event_time = 'ts', batch_size = 'day',
                    begin = '2024-01-02', lookback = 2, concurrent_batches = false,
                    partition_by = {"field": "ts", "data_type": "timestamp", "granularity": "day"},
                    post_hook = [], meta = {'a': {'b': 1}},
                  )
                }}
                WITH rows_in AS (SELECT * FROM {{ source('SCHEMA', "s") }}) -- {{ var('unused') }}
                SELECT * FROM rows_in
                """.replace("SCHEMA", sandbox.schema()).replace("\n", "\r\n");

        try (Statement statement = db.connection().createStatement()) {
            statement.execute(definition("", model));
            assertThat((Throwable) statement.getWarnings()).hasMessageContaining("cluster_by");
        }

        db.assertRows("SELECT id FROM t", "2", "3");
        assertRefused("REFRESH INCREMENTAL TABLE t FULL", "full_refresh");
    }

    @EngineTest
    void withAWatermarkAndNoBlockTheDriverFindsTheChanges() {
        create("", config("unique_key='id', watermark='ts'") + "SELECT id, kind FROM {{ ref('s') }} WHERE kind > 0");
        db.run("UPDATE s SET kind = 0, ts = :day4 WHERE id = 1");

        refresh().wrote(0, 0, 1);
    }

    @EngineTest
    void onlyAChangeOfLogicRebuilds() {
        create("", config("unique_key='id'") + MODEL);

        replace("", config("unique_key = [\"id\"], tags='new'") + "{# why #}" + MODEL)
                .isIncremental();
        replace("", config("unique_key='id'") + MODEL.replace("ts >", "ts >=")).isFull();
    }

    record Mistake(String model, String named) {}

    static List<Mistake> mistakes() {
        return List.of(
                new Mistake(config("pre_hook='DELETE FROM s'") + MODEL, "pre_hook"),
                new Mistake("{{ config({'post-hook': ['x']}) }}" + MODEL, "post-hook"),
                new Mistake(config("enabled=false") + MODEL, "enabled"),
                new Mistake(config("uniqe_key='id'") + MODEL, "unique_key"),
                new Mistake(config("unique_key=var('key')") + MODEL, "var"),
                new Mistake(config("incremental_strategy='merge'") + MODEL, "unique_key"),
                new Mistake(config("tags='x'") + "SELECT * FROM s", "unique_key"),
                new Mistake(config("watermark='ts'") + MODEL, "watermark"),
                new Mistake("{{ config(materialized='view') }} SELECT * FROM s", "view"),
                new Mistake("SELECT {{ dbt_utils.star(ref('s')) }} FROM s", "dbt_utils"),
                new Mistake("{% set n = 1 %} SELECT * FROM s", "set n"),
                new Mistake("SELECT * FROM s {% if is_incremental() and x %} {% endif %}", "and x"),
                new Mistake("SELECT * FROM s {% if is_incremental() %} {% else %} {% else %} {% endif %}", "else"),
                new Mistake("SELECT * FROM s {% if is_incremental() %}", "endif"),
                new Mistake("SELECT '{{ var(\"day\") }}' AS d FROM {{ ref('s') }}", "var"));
    }

    @EngineTest(cases = "mistakes")
    void whatIsNotSupportedIsNamed(Mistake mistake) {
        assertRefused(definition("", mistake.model()), mistake.named());
    }

    static List<String> bracketsAcrossBlocks() {
        return List.of(
                "{% if is_incremental() %} WITH r AS ( {% else %} WITH r AS ( {% endif %} SELECT id FROM s) SELECT * FROM r",
                "SELECT * FROM (SELECT id FROM s {% if not is_incremental() %} ) {% else %} WHERE id > 3) {% endif %} AS r",
                "SELECT id FROM s WHERE {% if is_incremental() %} ( {% endif %} id > 0 {% if is_incremental() %} ) {% endif %}");
    }

    @EngineTest(cases = "bracketsAcrossBlocks")
    void aBracketNeedOnlyBeClosedOnceTheBlocksAreExpanded(String model) {
        create("", config("unique_key='id'") + model);
        insert("s", "4, 1, :day4");

        refresh().wrote(1, 0, 0);
        assertTable("1", "2", "3", "4");
    }

    @EngineTest
    void aBracketThatOneBranchLeavesOpenIsRefused() {
        assertRefused(
                definition("", "SELECT id FROM s WHERE {% if is_incremental() %} ( {% endif %} id > 0"),
                "never closed");
    }
}

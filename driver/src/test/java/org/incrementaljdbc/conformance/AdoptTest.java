package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class AdoptTest extends EngineTestBase {
    private static final String ROWS = "SELECT id, kind, ts FROM s";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, ts timestamp", "1, 1, :day1", "2, 2, :day10", "3, 3, :day20");
    }

    static List<String> strategies() {
        return List.of(
                "watermark = ts, unique_key = id",
                "watermark = ts, strategy = 'append'",
                "watermark = ts, strategy = 'delete+insert', unique_key = kind",
                "watermark = ts, source_key = id, partition_by = kind",
                "event_time = ts");
    }

    private void adoptWithHistory(String options) {
        db.run("CREATE TABLE t AS " + ROWS, "DELETE FROM s WHERE id = 1");
        insert("s", "4, 3, :day21");
        create("WITH (adopt = true, " + options + ")", ROWS);
    }

    @EngineTest(cases = "strategies")
    @Essential
    void keepsHistoryAndCatchesUp(String options) {
        adoptWithHistory(options);
        insert("s", "5, 3, :day22");

        refresh().isIncremental().wrote(1, 0, 0);

        db.assertRows("SELECT id FROM t", "1", "2", "3", "4", "5");
    }

    @EngineTest(cases = "strategies")
    void historySurvivesARecomputeThatTheUserDidNotAskFor(String options) {
        adoptWithHistory(options + ", on_schema_change = 'append_new_columns'");
        db.run("ALTER INCREMENTAL TABLE t AS SELECT * FROM s", "ALTER TABLE s ADD COLUMN extra int");

        refresh();

        db.assertRows("SELECT id FROM t", "1", "2", "3", "4");
    }

    @EngineTest
    void withoutAWatermarkTheTableComesToEqualItsSelect() {
        adoptWithHistory("unique_key = id");

        refreshExactly().wroteNothing();
    }

    @EngineTest
    void theTableKeepsItsOwnColumnOrderAndTypes() {
        table("t", "ts timestamp, kind bigint, id bigint", ":day1, 9, 1");

        create("WITH (adopt = true, watermark = ts, unique_key = id)", ROWS).wrote(2, 1, 0);
        db.report("REFRESH INCREMENTAL TABLE t FULL").wroteNothing();

        db.assertHolds("t", "SELECT ts, kind, id FROM s");
    }

    @EngineTest
    void aTableThatDoesNotFitIsLeftAsItWas() {
        table("t", "id int, kind int, ts timestamp", "7, 1, :day1", "7, 2, :day1");
        String options = "WITH (adopt = true, watermark = ts, unique_key = id)";

        assertRefused(definition(options, ROWS), "\\(7\\)", "adopt");
        assertRefused(definition(options, "SELECT id, ts FROM s"), "kind");
    }

    @EngineTest
    void theSameStatementCanRunAgainAndWhereThereIsNoTable() {
        String options = "WITH (adopt = true, watermark = ts, unique_key = id)";
        replace(options, ROWS).wrote(3, 0, 0);
        db.run("DELETE FROM s WHERE id = 1", "DROP INCREMENTAL TABLE t KEEP DATA");

        replace(options, ROWS).wroteNothing();
        replace(options, ROWS).wroteNothing();
    }

    @EngineTest
    void aModelGoesOnFromWhereDbtLeftIt() {
        db.run("CREATE TABLE t AS " + ROWS, "DELETE FROM s WHERE id = 1");
        insert("s", "4, 3, :day21");

        create(
                        "WITH (adopt = true)",
                        ROWS + " {% if is_incremental() %} WHERE ts > (SELECT max(ts) FROM {{ this }}) {% endif %}")
                .wrote(1, 0, 0);

        db.assertRows("SELECT id FROM t", "1", "2", "3", "4");
    }
}

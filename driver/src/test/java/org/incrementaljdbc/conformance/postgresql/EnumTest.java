package org.incrementaljdbc.conformance.postgresql;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** Mirrors and hidden stages hold an enum as text, so they do not keep its type from being dropped. */
@OnlyOn("postgresql")
class EnumTest extends EngineTestBase {
    private static final String KEEPING = "WITH (watermark = ts, deletes = 'keep', unique_key = label)";
    private static final String BY_STAGE = "SELECT stage::text AS label, count(*) AS n FROM s GROUP BY stage";

    record Table(String options, String query) {}

    @BeforeEach
    void createSource() {
        db.run("CREATE TYPE stage AS ENUM ('new', 'it''s old', 'lost')");
        table(
                "s",
                "id int PRIMARY KEY, stage stage, ts timestamp",
                "1, 'new', :day1",
                "2, 'lost', :day1",
                "3, 'it''s old', :day1",
                "4, NULL, :day1");
    }

    static List<Table> tables() {
        String compare = "WITH (tracking = 'compare')";
        return List.of(
                new Table("", BY_STAGE),
                new Table(compare, BY_STAGE),
                new Table(KEEPING, BY_STAGE),
                new Table(compare, "SELECT max(stage)::text AS last, count(DISTINCT stage) AS n FROM s"),
                new Table(compare, "SELECT id FROM s ORDER BY stage, id LIMIT 2"),
                new Table(
                        "",
                        "SELECT stage::text FROM (SELECT stage FROM s UNION ALL SELECT stage FROM s) u ORDER BY u.stage LIMIT 3"));
    }

    @EngineTest(cases = "tables")
    void itCanBeReplacedByOneWithOtherLabels(Table table) {
        create(table.options(), table.query());
        db.run("UPDATE s SET stage = 'new', ts = :day2 WHERE id = 4");
        refreshExactly().isIncremental();

        db.run("UPDATE s SET stage = NULL WHERE stage = 'lost'");
        replaceType("'won', 'it''s old', 'new'");
        refreshExactly();

        db.run("UPDATE s SET stage = 'won', ts = :day3 WHERE id IN (1, 2)");
        refreshExactly().isIncremental();
    }

    @EngineTest
    void keptRowsFollowLabelsThatAreRenamed() {
        keepEveryRow();

        db.run("ALTER TYPE stage RENAME VALUE 'new' TO 'open'", "ALTER TYPE stage RENAME VALUE 'lost' TO 'new'");
        refresh();

        db.assertRows("SELECT label FROM t WHERE label <> 'it''s old'", "open", "new");
        db.assertRows("SELECT sum(n) FROM t", "4");
    }

    @EngineTest
    void aKeptRowWhoseLabelIsGoneStopsTheRefreshUntilItIsBack() {
        keepEveryRow();
        replaceType("'new', 'it''s old'");

        db.fails("REFRESH INCREMENTAL TABLE t", "lost");

        db.run("ALTER TYPE stage ADD VALUE 'lost'");
        refresh();
        db.assertRows("SELECT n FROM t WHERE label = 'lost'", "1");
    }

    @EngineTest
    void aBackfillFindsKeptRowsByIt() {
        create(KEEPING, "SELECT stage AS label, count(*) AS n FROM s GROUP BY stage");
        db.run("DELETE FROM s WHERE id = 2");

        db.run("REFRESH INCREMENTAL TABLE t WHERE label = 'lost'");

        assertExact();
    }

    @EngineTest
    void groupingByTheKeyStillSelectsOtherColumns() {
        db.run("ALTER TABLE s ADD notes jsonb");
        create("WITH (tracking = 'compare')", "SELECT id, stage, notes, count(*) AS n FROM s GROUP BY id");
        db.run("UPDATE s SET stage = 'lost'");

        refreshExactly().isIncremental();
    }

    private void keepEveryRow() {
        create(KEEPING, BY_STAGE);
        db.run("DELETE FROM s");
        refresh();
    }

    private void replaceType(String labels) {
        db.run(
                "ALTER TYPE stage RENAME TO stage_before",
                "CREATE TYPE stage AS ENUM (" + labels + ")",
                "ALTER TABLE s ALTER stage TYPE stage USING stage::text::stage",
                "DROP TYPE stage_before");
    }
}

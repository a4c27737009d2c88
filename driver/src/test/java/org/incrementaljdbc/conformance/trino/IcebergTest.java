package org.incrementaljdbc.conformance.trino;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.conformance.lakehouse.LakehouseTestBase;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** Iceberg's snapshots, types and properties. */
@OnlyOn("trino")
class IcebergTest extends LakehouseTestBase {
    private static final String ROWS = "SELECT id, kind, ts FROM s";

    @BeforeEach
    void createSource() {
        table("s", "id int, kind int, ts timestamp", "1, 7, :day1", "2, 7, :day50", "3, NULL, :day50");
    }

    @EngineTest
    void aRefreshOfWholeRowsIsOneSnapshotOfTheTable() {
        create("WITH (strategy = 'full')", ROWS);
        db.run("UPDATE s SET kind = 8, ts = :day51 WHERE id > 1");
        long before = snapshots();

        refreshExactly();

        assertThat(snapshots()).isEqualTo(before + 1);
    }

    @EngineTest
    void aChangeWhoseOnlyKeyIsNullFindsItsGroup() {
        create("WITH (watermark = ts)", "SELECT kind, count(DISTINCT id) AS n FROM s GROUP BY kind");
        insert("s", "4, NULL, :day51");

        refresh().wrote(0, 1, 0);

        assertTable("7,2", "null,2");
    }

    @EngineTest
    void microbatchCutsDaysInTheZoneOfItsCreate() {
        db.run("SET TIME ZONE 'Asia/Kolkata'");
        create("WITH (event_time = at, lookback = 0)", "SELECT id, with_timezone(ts, 'UTC') AS at FROM s WHERE id > 1");
        db.run("SET TIME ZONE 'UTC'");
        insert("s", "4, 7, :day50");

        assertThat(refreshExactly().wrote(1, 0, 0).get("watermark")).contains("00:00:00", "Asia/Kolkata");

        assertThat(db.value(engine.showTimeZone())).isEqualTo("UTC");
    }

    @EngineTest
    void valuesOfEveryKindAreCompared() {
        create("", """
                SELECT nan() AS nan, kind * 0.1e0 AS d, CAST(kind AS real) AS r, kind * 1.5 AS n, kind > 0 AS b,
                  CAST(ts AS date) AS day, ARRAY[kind] AS a, MAP(ARRAY['k'], ARRAY[kind]) AS m, CAST(ts AS timestamp(0)) AS at
                FROM s""");
        db.run("UPDATE s SET kind = 9 WHERE id = 3");

        refresh().wrote(1, 0, 1);

        assertThat(db.row("VERIFY INCREMENTAL TABLE t"))
                .containsEntry("missing_rows", "0")
                .containsEntry("extra_rows", "0");
    }

    @EngineTest
    void anAdoptedTableKeepsItsPartitioningAndCommentsWhenItsColumnsChange() {
        db.run(
                "CREATE TABLE t (id int COMMENT 'the key', kind int) COMMENT 'mine' WITH (partitioning = ARRAY['kind'])");
        create("WITH (adopt = true, unique_key = id, on_schema_change = 'sync_all_columns')", ROWS);

        assertExact();
        assertThat(db.value("SHOW CREATE TABLE t")).contains("'the key'", "'mine'", "ARRAY['kind']");
    }

    @EngineTest
    void aNewColumnMayBeARowWithFieldsOfAnyName() {
        create("WITH (unique_key = id, on_schema_change = 'append_new_columns')", "SELECT id FROM s");

        db.run(
                "ALTER INCREMENTAL TABLE t AS SELECT id, CAST(ROW(id, ts) AS ROW(\"a b\" int, \"from\" timestamp(6) with time zone)) AS r FROM s");

        refresh();
        db.assertRows("SELECT r.\"a b\" FROM t", "1", "2", "3");
    }

    @EngineTest
    void whatCannotBeStoredExactlyIsRefused() {
        assertRefused(definition("", "SELECT CAST(ts AS timestamp(9)) AS fine FROM s"), "fine", "cannot store");
        assertRefused(definition("", "SELECT CAST('a' AS char(3)) AS padded FROM s"), "padded", "cannot store");
        assertRefused("CREATE INCREMENTAL TABLE system.runtime.t AS " + ROWS, "Iceberg");
        assertRefused(definition("WITH (owner = someone)", ROWS), "owner");
    }

    private long snapshots() {
        return Long.parseLong(db.value("SELECT count(*) FROM \"t$snapshots\""));
    }

    @EngineTest
    void aColumnThatIsReplacedWithNoWriteIsNoticed() {
        create("WITH (unique_key = id)", ROWS);
        db.run("ALTER TABLE s DROP COLUMN ts", "ALTER TABLE s ADD COLUMN ts timestamp(6)");
        refreshExactly().wrote(0, 3, 0);
    }
}

package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** Changes that touch no row's {@code xmin}, and sources that have none. Comparing must still be exact. */
@OnlyOn("postgresql")
class FingerprintTest extends EngineTestBase {
    private static final String PLAIN =
            "CREATE TABLE s (id int PRIMARY KEY, v int); INSERT INTO s VALUES (1, 1), (2, 2)";
    private static final String PARTITIONED = """
            CREATE TABLE s (id int PRIMARY KEY, v int) PARTITION BY RANGE (id);
            CREATE TABLE low PARTITION OF s FOR VALUES FROM (0) TO (10);
            CREATE TABLE high PARTITION OF s FOR VALUES FROM (10) TO (20);
            CREATE TABLE spare (id int PRIMARY KEY, v int);
            INSERT INTO s VALUES (1, 1), (11, 2);
            INSERT INTO spare VALUES (1, 5)""";
    private static final String ENUM = "CREATE TYPE mood AS ENUM ('glad', 'sad');";
    private static final String FUNCTION = "FUNCTION scaled(n int) RETURNS int IMMUTABLE LANGUAGE sql AS ";

    record Change(String name, String setUp, String change) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Change> changes() {
        return List.of(
                new Change(
                        "swapped partition",
                        PARTITIONED,
                        "ALTER TABLE s DETACH PARTITION low;"
                                + " ALTER TABLE s ATTACH PARTITION spare FOR VALUES FROM (0) TO (10)"),
                new Change("dropped partition", PARTITIONED, "DROP TABLE high"),
                new Change("truncated partition", PARTITIONED, "TRUNCATE low"),
                new Change("write to a partition", PARTITIONED, "UPDATE low SET v = 9"),
                new Change("row moved between partitions", PARTITIONED, "UPDATE s SET id = 12, v = 9 WHERE id = 1"),
                new Change("re-added column", PLAIN, "ALTER TABLE s DROP v; ALTER TABLE s ADD v int DEFAULT 9"),
                new Change("rewritten column", PLAIN, "ALTER TABLE s ALTER v TYPE int USING v + 1"),
                new Change(
                        "swapped column names",
                        PLAIN + "; ALTER TABLE s ADD w int DEFAULT 9",
                        "ALTER TABLE s RENAME v TO old; ALTER TABLE s RENAME w TO v"),
                new Change(
                        "child that repeats its parent's key",
                        PLAIN + "; CREATE TABLE child (id int NOT NULL, v int); INSERT INTO child VALUES (1, 9)",
                        "ALTER TABLE child INHERIT s"),
                new Change(
                        "dropped primary key",
                        PLAIN,
                        "ALTER TABLE s DROP CONSTRAINT s_pkey; INSERT INTO s VALUES (1, 9)"),
                new Change(
                        "renamed enum label",
                        ENUM
                                + "CREATE TABLE s AS SELECT 1 AS id, 'glad'::mood AS v; ALTER TABLE s ADD PRIMARY KEY (id)",
                        "ALTER TYPE mood RENAME VALUE 'glad' TO 'merry'"),
                new Change(
                        "renamed label in an array",
                        ENUM
                                + "CREATE TABLE s AS SELECT 1 AS id, '{glad}'::mood[] AS v; ALTER TABLE s ADD PRIMARY KEY (id)",
                        "ALTER TYPE mood RENAME VALUE 'glad' TO 'merry'"),
                new Change(
                        "replaced function",
                        "CREATE TABLE base (id int PRIMARY KEY); INSERT INTO base VALUES (1); CREATE " + FUNCTION
                                + "'SELECT n'; CREATE VIEW s AS SELECT id, scaled(id) AS v FROM base",
                        "CREATE OR REPLACE " + FUNCTION + "'SELECT n * 2'"),
                new Change(
                        "refreshed materialized view",
                        "CREATE TABLE base AS SELECT 1 AS id, 1 AS v; CREATE MATERIALIZED VIEW s AS TABLE base",
                        "UPDATE base SET v = 2; REFRESH MATERIALIZED VIEW s"),
                new Change("frozen rows", PLAIN, "UPDATE s SET v = 9 WHERE id = 1; VACUUM (FREEZE) s"),
                new Change("frozen and moved rows", PLAIN, "UPDATE s SET v = 9 WHERE id = 1; VACUUM (FULL, FREEZE) s"));
    }

    @EngineTest(cases = "changes")
    void rowsAndGroupsFollow(Change change) {
        String rows = "SELECT id, v::text AS v FROM s";
        String groups = "SELECT v::text AS v, count(*) AS n FROM s GROUP BY 1";
        db.run(change.setUp().split(";", -1));
        create("", rows);
        db.run("CREATE INCREMENTAL TABLE groups AS " + groups, "REFRESH INCREMENTAL TABLE groups");
        refresh();
        List<String> before = db.rows(rows);

        db.run(change.change().split(";", -1));

        assertThat(db.rows(rows)).isNotEqualTo(before);
        refreshExactly();
        db.refresh("groups");
        db.assertHolds("groups", groups);
        refreshExactly().isIncremental().wroteNothing();
    }

    @EngineTest
    void maintenanceIsNoRebuildAndLosesNoKeptRow() {
        table("s", "id int PRIMARY KEY, kind int, ts timestamp", "1, 7, :day1", "2, 7, :day50");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT kind, max(id) AS top FROM s GROUP BY kind");
        db.run("DELETE FROM s WHERE id = 2", "VACUUM FULL s", "VACUUM FULL t", "INSERT INTO s VALUES (0, 7, :day51)");

        refresh().isIncremental().wroteNothing();
    }

    @EngineTest
    void onlyLeavesOutTheChildren() {
        db.run(PLAIN, "CREATE TABLE child () INHERITS (s)");
        create("", "SELECT v, count(*) AS n FROM ONLY s GROUP BY v");
        db.run("INSERT INTO child VALUES (3, 1)", "INSERT INTO s VALUES (4, 2)");

        refreshExactly();
    }

    @EngineTest
    void equalRowsAreNotRewritten() {
        table("s", "id int PRIMARY KEY, v int, ts timestamp", "1, 1, :day1", "2, 2, :day1");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, v FROM s");
        String version = "SELECT xmin, ctid FROM t WHERE id = 1";
        String before = db.value(version);
        db.run("UPDATE s SET v = id * id, ts = :day2");

        refresh().wrote(0, 1, 0);

        assertThat(db.value(version)).isEqualTo(before);
    }

    @EngineTest
    void theKeyIsIndexed() {
        db.run(PLAIN);

        create("", "SELECT v, id AS code FROM s");

        assertThat(db.rows("SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = 't'::regclass"))
                .anyMatch(index -> index.contains("code"));
    }
}

package org.incrementaljdbc.conformance.postgresql;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.BeforeEach;

/** Tables that the user made, or that belong to another role. */
@OnlyOn("postgresql")
class TargetTest extends EngineTestBase {
    private static final String ROWS = "SELECT id, shop, ts FROM s";
    private static final String OWNERS =
            "SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 's'";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, shop int, ts timestamp", "1, 1, :day1", "2, 2, :day1", "3, NULL, :day20");
    }

    static List<String> strategies() {
        return List.of(
                "watermark = ts, deletes = 'keep'",
                "watermark = ts, deletes = 'keep', partition_by = shop",
                "event_time = ts, concurrent_batches = 2");
    }

    @EngineTest(cases = "strategies")
    void aPartitionedTableStaysPartitioned(String options) {
        db.run(
                "CREATE TABLE t (shop bigint, id int NOT NULL, ts timestamp) PARTITION BY LIST (shop)",
                "CREATE TABLE t1 PARTITION OF t FOR VALUES IN (1)",
                "CREATE TABLE t_rest PARTITION OF t DEFAULT");
        create("WITH (adopt = true, " + options + ")", ROWS).wrote(3, 0, 0);
        db.run("UPDATE s SET shop = CASE id WHEN 1 THEN NULL ELSE 1 END, ts = :day21 WHERE id < 3");

        refresh().isIncremental().wrote(0, 2, 0);
        db.report("REFRESH INCREMENTAL TABLE t FULL").wroteNothing();
        db.assertRows("SELECT id FROM t1", "2");

        replace("WITH (adopt = true, unique_key = (id, shop))", ROWS + " WHERE id > 1");
        db.assertRows("SELECT id FROM t1 UNION ALL SELECT -id FROM t_rest", "2", "-3");
    }

    static List<String> endings() {
        return List.of("", " FULL");
    }

    @EngineTest(cases = "endings")
    void viewsOfAWidenedColumnSurviveWithTheirGrantsAndNoOthers(String ending) {
        String reader = grantedRole();
        create("WITH (watermark = ts, deletes = 'keep', on_schema_change = 'sync_all_columns')", "SELECT * FROM s");
        db.run(
                "CREATE INDEX by_shop ON t (shop)",
                "CREATE VIEW shops WITH (security_barrier) AS SELECT id, shop FROM t",
                "CREATE VIEW top AS SELECT max(shop) AS shop FROM shops",
                "COMMENT ON VIEW top IS 'it''s kept'",
                "GRANT SELECT (shop) ON shops TO " + reader,
                "ALTER DEFAULT PRIVILEGES IN SCHEMA " + sandbox.schema() + " GRANT SELECT ON TABLES TO " + reader,
                "ALTER TABLE s ALTER shop TYPE bigint");
        insert("s", "4, 5000000000, :day21");

        db.run("REFRESH INCREMENTAL TABLE t" + ending);

        db.assertRows(
                "SELECT shop, obj_description('top'::regclass), to_regclass('by_shop') FROM top",
                "5000000000,it's kept,by_shop");
        db.assertRows(
                "SELECT has_column_privilege('%1$s', oid, 'shop', 'SELECT'), has_table_privilege('%1$s', oid, 'SELECT'), reloptions"
                                .formatted(reader)
                        + " FROM pg_class WHERE oid = 'shops'::regclass",
                "t,f,{security_barrier=true}");
    }

    @EngineTest(cases = "strategies")
    void aLateCommitIsLoadedAndOlderHistoryStays(String options) {
        Client slow = sandbox.connectRaw();
        slow.begin();
        slow.run("INSERT INTO s VALUES (4, 4, :day5)");
        create("WITH (" + options + ")", ROWS);
        db.run("DELETE FROM s WHERE id < 3");
        refresh();
        slow.commit();

        refresh().wrote(1, 0, 0);
        refresh().wroteNothing();

        db.assertRows("SELECT id FROM t", "1", "2", "3", "4");
    }

    @EngineTest
    void aColumnThatAViewNeedsIsNotDropped() {
        create("WITH (watermark = ts, deletes = 'keep', on_schema_change = 'sync_all_columns')", ROWS);
        db.run("CREATE VIEW shops AS SELECT shop FROM t");

        db.fails("ALTER INCREMENTAL TABLE t AS SELECT id, ts FROM s", "shops");

        refreshExactly().wroteNothing();
    }

    @EngineTest(cases = "strategies")
    void theOwnerHasTheTableAndItsHelpersAndRunsItsSql(String options) {
        String first = grantedRole();
        String second = grantedRole();
        create("WITH (owner = " + first + ", " + options + ")", ROWS);
        db.assertRows(OWNERS, first);

        db.run("ALTER INCREMENTAL TABLE t SET (owner = " + second + ")");
        db.assertRows(OWNERS, second);
        insert("s", "4, 1, :day21");
        refreshExactly().wrote(1, 0, 0);

        db.run("REVOKE SELECT ON s FROM " + second);
        db.fails("REFRESH INCREMENTAL TABLE t", "permission denied");
        db.assertRows("SELECT current_user = session_user", "t");
    }

    @EngineTest
    void anAdoptedTableGoesToItsNewOwner() {
        String owner = grantedRole();
        db.run("CREATE TABLE t AS " + ROWS);

        create("WITH (adopt = true, owner = " + owner + ")", ROWS).wroteNothing();

        db.assertRows(OWNERS, owner);
    }

    @EngineTest
    void theOwnerMustBeARoleThatTheLoginWasGranted() {
        String stranger = grantedRole();
        db.run("REVOKE " + stranger + " FROM CURRENT_USER");

        assertRefused(definition("WITH (owner = " + stranger + ")", ROWS), stranger);
        assertRefused(definition("WITH (owner = no_such_role)", ROWS), "no_such_role");
        create("", ROWS);
        assertRefused("ALTER INCREMENTAL TABLE t SET (owner = " + stranger + ")", stranger);
    }

    private String grantedRole() {
        String role = Sandbox.uniqueName();
        db.run(
                "CREATE ROLE " + role + " ROLE CURRENT_USER",
                "GRANT ALL ON SCHEMA " + sandbox.schema() + " TO " + role,
                "GRANT SELECT ON s TO " + role);
        sandbox.onClose(() -> {
            try (Client admin = Client.of(sandbox.url())) {
                admin.run("DROP OWNED BY " + role + " CASCADE", "DROP ROLE " + role);
            }
        });
        return role;
    }
}

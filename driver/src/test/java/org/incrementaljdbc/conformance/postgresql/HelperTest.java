package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.PostgresqlFixture;
import org.incrementaljdbc.testing.Programs;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Where helper tables lie, who can read them, and what dumps and drops do to them. */
@OnlyOn("postgresql")
class HelperTest extends EngineTestBase {
    private static final String QUERY =
            "SELECT team, max(salary) > 0 AS paid, count(*) AS n FROM public.staff GROUP BY team";
    private static final String KEEP = "WITH (watermark = ts, deletes = 'keep')";
    private static final String COMPARE = "WITH (tracking = 'compare')";
    private static final String MIRRORS =
            "SELECT relnamespace::regnamespace FROM pg_class WHERE relkind = 'r' AND relname ~ '_mirror_'";

    @TempDir
    Path directory;

    private String ownerRole;
    private String otherRole;
    private Client owner;

    @Override
    protected Sandbox createSandbox() {
        return new PostgresqlFixture().createDatabase();
    }

    @BeforeEach
    void createSourceAndRoles() {
        table(
                "staff",
                "id int PRIMARY KEY, team int, salary int, ts timestamp",
                "1, 1, 987654321, :day1",
                "2, 2, 5, :day50");
        ownerRole = Roles.create(sandbox);
        otherRole = Roles.create(sandbox);
        db.run(
                "CREATE SCHEMA app AUTHORIZATION " + ownerRole,
                "GRANT SELECT ON staff TO " + ownerRole,
                "GRANT USAGE ON SCHEMA app TO " + otherRole);
        owner = Roles.login(sandbox, ownerRole);
    }

    static List<Boolean> mayCreateSchemas() {
        return List.of(true, false);
    }

    @EngineTest(cases = "mayCreateSchemas")
    void aGrantOnAllTablesOpensNoSourceRow(Boolean mayCreateSchemas) {
        if (mayCreateSchemas) {
            allowSchemas();
        }
        owner.run(
                "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO " + otherRole,
                "ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO " + otherRole);
        make("t", COMPARE);
        make("kept", KEEP);

        db.run("GRANT SELECT ON ALL TABLES IN SCHEMA app TO " + otherRole);

        assertThat(salariesSeenBy(otherRole)).isEmpty();
        assertThat(salariesSeenBy(ownerRole)).hasSize(5);
    }

    @EngineTest
    void onlyWhatCannotBeRebuiltStaysInTheTablesSchema() {
        allowSchemas();
        make("t", COMPARE);
        make("kept", KEEP);

        db.assertRows(MIRRORS, "app", "_incremental_app_" + ownerRole);

        owner.run("DROP INCREMENTAL TABLE app.t", "DROP INCREMENTAL TABLE app.kept");
        db.assertRows("SELECT nspname FROM pg_namespace WHERE nspname ~ '^_incr'");
    }

    @EngineTest
    void helpersMoveToASchemaThatTheOwnerIsGiven() {
        make("t", COMPARE);
        db.assertRows(MIRRORS, "app");
        db.run("CREATE SCHEMA _incremental_app_%1$s AUTHORIZATION %1$s".formatted(ownerRole));
        insert("staff", "3, 1, 1, :day50");

        owner.refresh("app.t").isIncremental().wrote(0, 1, 0);

        db.assertRows(MIRRORS, "_incremental_app_" + ownerRole);
        owner.run("DROP INCREMENTAL TABLE app.t");
        db.assertRows("SELECT count(*) FROM pg_namespace WHERE nspname ~ '^_incr'", "1");
    }

    @EngineTest
    void aMirrorMovesBackWhenItComesToKeepRows() {
        allowSchemas();
        make("t", KEEP.replace("keep", "apply"));

        owner.run("ALTER INCREMENTAL TABLE app.t SET (deletes = 'keep')");
        db.run("DELETE FROM staff");
        owner.refresh("app.t");

        db.assertRows(MIRRORS, "app");
        owner.assertRows("SELECT team FROM app.t", "1", "2");
    }

    @EngineTest
    void aDumpOfOneSchemaRestoresWithItsKeptRowsBesideNewerHelpers() {
        allowSchemas();
        make("t", COMPARE);
        make("kept", KEEP);
        db.run("DELETE FROM staff WHERE id = 1");
        run("pg_dump", "--schema=app", "--format=custom", "--file=" + dump());
        insert("staff", "3, 3, 1, :day50");
        owner.run("CREATE OR REPLACE INCREMENTAL TABLE app.t " + COMPARE
                + " AS SELECT max(ts) AS ts, id % 2 AS odd FROM public.staff GROUP BY 2");

        db.run("DROP SCHEMA app CASCADE");
        run("pg_restore", "--single-transaction", dump());
        owner.refresh("app.t");
        owner.refresh("app.kept");

        owner.assertHolds("app.t", QUERY);
        owner.assertRows("SELECT team FROM app.kept", "1", "2", "3");
        insert("staff", "4, 3, 1, :day50");
        owner.refresh("app.t").isIncremental().wrote(0, 1, 0);
    }

    static List<String> trackers() {
        return List.of(COMPARE, "WITH (watermark = ts, deletes = 'apply')");
    }

    @EngineTest(cases = "trackers")
    void droppedHelpersAreRebuilt(String options) {
        allowSchemas();
        make("t", options);
        db.run("DROP SCHEMA _incremental_app_" + ownerRole + " CASCADE", "DELETE FROM staff WHERE id = 1");

        owner.refresh("app.t");

        owner.assertHolds("app.t", QUERY);
    }

    @EngineTest
    void whatADropOfTheSchemaLeavesIsRemovedAndNeverUsed() {
        allowSchemas();
        make("t", COMPARE);
        make("other", COMPARE);
        db.run(
                "DROP SCHEMA app CASCADE",
                "CREATE SCHEMA app AUTHORIZATION " + ownerRole,
                "DELETE FROM staff WHERE id = 1");

        make("t", COMPARE);

        owner.assertHolds("app.t", QUERY);
        assertThat(db.rows(MIRRORS)).hasSize(1);
    }

    @EngineTest
    void aBackupRoleStillDumpsUntilItMayNotReadTheSource() {
        allowSchemas();
        db.run("GRANT SELECT ON staff TO " + otherRole);
        owner.run("ALTER DEFAULT PRIVILEGES IN SCHEMA app GRANT SELECT ON TABLES TO " + otherRole);
        make("t", COMPARE);

        assertThat(run("pg_dump", "--username=" + otherRole)).contains("_mirror_");

        db.run("REVOKE SELECT ON staff FROM " + otherRole);
        owner.refresh("app.t");
        assertThat(salariesSeenBy(otherRole)).isEmpty();
    }

    @EngineTest
    void aRoleThatReadsAllDataStillDumps() {
        allowSchemas();
        db.run("GRANT pg_read_all_data TO " + otherRole);
        make("t", COMPARE);

        assertThat(run("pg_dump", "--username=" + otherRole)).contains("_mirror_");
    }

    @EngineTest
    void helpersFollowANewOwner() {
        allowSchemas();
        db.run(
                "GRANT " + otherRole + " TO " + ownerRole,
                "GRANT SELECT ON staff TO " + otherRole,
                "GRANT CREATE ON SCHEMA app TO " + otherRole,
                "GRANT CREATE ON DATABASE " + db.value("SELECT current_database()") + " TO " + otherRole);
        make("t", COMPARE);

        owner.run("ALTER INCREMENTAL TABLE app.t SET (owner = " + otherRole + ")");
        insert("staff", "3, 1, 1, :day50");
        owner.refresh("app.t").isIncremental().wrote(0, 1, 0);

        db.assertRows(MIRRORS, "_incremental_app_" + otherRole);
    }

    private void allowSchemas() {
        db.run("GRANT CREATE ON DATABASE " + db.value("SELECT current_database()") + " TO " + ownerRole);
    }

    private void make(String table, String options) {
        owner.run("CREATE INCREMENTAL TABLE app." + table + " " + options + " AS " + QUERY);
    }

    /** The tables in which the role can read the secret salary. */
    private List<String> salariesSeenBy(String role) {
        Client reader = Roles.login(sandbox, role);
        return reader
                .rows("SELECT oid::regclass FROM pg_class WHERE relkind = 'r' AND oid > 16383"
                        + " AND has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(oid, 'SELECT')")
                .stream()
                .filter(table -> !reader.rows("SELECT 1 FROM " + table + " AS r WHERE r::text ~ '987654321'")
                        .isEmpty())
                .toList();
    }

    private String dump() {
        return directory.resolve("dump").toString();
    }

    private String run(String tool, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Programs.postgres(tool), "--dbname=" + db.value("SELECT current_database()")));
        command.addAll(List.of(arguments));
        return Programs.run(command);
    }
}

package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.PostgresqlFixture;
import org.incrementaljdbc.testing.Programs;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Who can read a change log, and what dumps and drops do to it. */
@OnlyOn("postgresql")
class LogRightsTest extends LogTestBase {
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
        table("s", "id int PRIMARY KEY, kind int, amount int", "1, 1, 10", "2, 2, 20");
        ownerRole = Roles.create(sandbox);
        otherRole = Roles.create(sandbox);
        db.run(
                "CREATE SCHEMA app AUTHORIZATION " + ownerRole,
                "GRANT CREATE ON SCHEMA public TO " + ownerRole,
                "ALTER TABLE s OWNER TO " + ownerRole);
        owner = Roles.login(sandbox, ownerRole);
    }

    @EngineTest
    void aGrantOnAllTablesOpensNoEntryOfALogBesideItsSource() {
        make("");
        owner.run(WRITE);
        db.run("GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + otherRole, "REVOKE ALL ON s FROM " + otherRole);

        assertEntries(4);
        Roles.login(sandbox, otherRole).assertRows("SELECT count(*) FROM " + log(), "0");
    }

    @EngineTest
    void backupRolesStillDump() {
        allowSchemas();
        db.run("GRANT SELECT ON s TO " + otherRole, "GRANT USAGE ON SCHEMA app TO " + otherRole);
        owner.run("ALTER DEFAULT PRIVILEGES IN SCHEMA app GRANT SELECT ON TABLES TO " + otherRole);
        make("");

        assertThat(log()).startsWith("_incremental_public_");
        assertThat(run("pg_dump", "--username=" + otherRole)).contains("COPY " + log());

        db.run("REVOKE SELECT ON s FROM " + otherRole);
        owner.refresh("app.t");
        Roles.login(sandbox, otherRole).fails("TABLE " + log(), "permission denied");
    }

    static List<String> schemas() {
        return List.of("public", "app");
    }

    @EngineTest(cases = "schemas")
    void aDumpOfOneSchemaRestores(String schema) {
        allowSchemas();
        make("");
        String dump = directory.resolve("dump").toString();
        run("pg_dump", "--schema=" + schema, "--format=custom", "--file=" + dump);
        owner.run(WRITE, "REFRESH INCREMENTAL TABLE app.t");
        db.run("DROP SCHEMA " + schema + " CASCADE");
        run("pg_restore", "--single-transaction", dump);
        db.run("GRANT USAGE ON SCHEMA public TO " + ownerRole);
        owner.run("DELETE FROM s WHERE id = 1", "REFRESH INCREMENTAL TABLE app.t");
        owner.assertHolds("app.t", SUMS);

        assertFollows();
        owner.run("DROP INCREMENTAL TABLE app.t");
        assertThat(hasTriggers("s")).isFalse();
        db.assertRows("SELECT nspname FROM pg_namespace WHERE nspname ~ '^_incr'");
    }

    @EngineTest
    void aRoleThatHasTheOwnersSharesItsLogAndLendsItNoRights() {
        db.run("GRANT " + ownerRole + " TO " + otherRole);
        Client member = Roles.login(sandbox, otherRole);
        member.run("CREATE INCREMENTAL TABLE app.compared AS " + SUMS);
        assertThat(hasTriggers("s")).isFalse();

        member.run("CREATE INCREMENTAL TABLE app.u " + LOGGED + " AS " + SUMS);
        make("");
        owner.run(WRITE);

        db.assertRows("SELECT proowner::regrole FROM pg_proc WHERE proname = '" + logName() + "'", ownerRole);
        assertFromTheLog(member.refresh("app.u"));
        assertFromTheLog(owner.refresh("app.t"));
    }

    @EngineTest
    void anOwnerThatMayCreateNothingBesideTheSourceGetsALogOnlyByAsking() {
        db.run("REVOKE CREATE ON SCHEMA public FROM " + ownerRole);
        owner.run("CREATE INCREMENTAL TABLE app.compared AS " + SUMS);
        assertThat(hasTriggers("s")).isFalse();

        make(LOGGED);
        assertFollows();
    }

    private void make(String options) {
        owner.run("CREATE INCREMENTAL TABLE app.t " + options + " AS " + SUMS);
    }

    private void assertFollows() {
        owner.run(WRITE);
        assertFromTheLog(owner.refresh("app.t"));
        owner.assertHolds("app.t", SUMS);
    }

    private void allowSchemas() {
        db.run("GRANT CREATE ON DATABASE " + db.value("SELECT current_database()") + " TO " + ownerRole);
    }

    private String run(String tool, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Programs.postgres(tool), "--dbname=" + db.value("SELECT current_database()")));
        command.addAll(List.of(arguments));
        return Programs.run(command);
    }
}

package org.incrementaljdbc.conformance.postgresql;

import java.sql.Connection;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.BeforeEach;

@OnlyOn("postgresql")
class RightsTest extends EngineTestBase {
    private static final String QUERY = "SELECT kind, max(id) AS top FROM s GROUP BY kind";
    private static final String HELPERS =
            " FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname ~ '^_incr'";

    private String ownerRole;
    private String otherRole;
    private Client owner;

    @BeforeEach
    void createSourceAndRoles() {
        table("s", "id int PRIMARY KEY, kind int, secret text, ts timestamp", "1, 7, '', :day1", "2, 8, '', :day50");
        ownerRole = Roles.create(sandbox);
        otherRole = Roles.create(sandbox);
        db.run("GRANT CREATE ON SCHEMA " + sandbox.schema() + " TO " + ownerRole, "GRANT SELECT ON s TO " + ownerRole);
        owner = Roles.login(sandbox, ownerRole);
    }

    static List<String> trackers() {
        return List.of("", "WITH (watermark = ts, deletes = 'apply')");
    }

    @EngineTest(cases = "trackers")
    void aGrantOnTheColumnsThatAreReadIsEnough(String options) {
        db.run("REVOKE SELECT ON s FROM " + ownerRole, "GRANT SELECT (id, kind, ts) ON s TO " + ownerRole);

        assertWholeLifeWorks(options, QUERY);
    }

    @EngineTest(cases = "trackers")
    void readingTheSourcesAndCreatingInOneSchemaIsEnough(String options) {
        assertWholeLifeWorks(options, QUERY);
    }

    @EngineTest(cases = "trackers")
    void aGrantOnAViewAloneIsEnough(String options) {
        db.run("CREATE VIEW v AS SELECT id, kind, ts FROM s", "GRANT SELECT ON v TO " + ownerRole);
        db.run("REVOKE SELECT ON s FROM " + ownerRole);

        assertWholeLifeWorks(options.replace("ts,", "ts, source_key = id,"), QUERY.replace("FROM s", "FROM v"));
    }

    static List<String> statementsThatRunOrChangeTheDefinition() {
        return List.of(
                "REFRESH INCREMENTAL TABLE t",
                "REFRESH INCREMENTAL TABLE t FULL",
                "VERIFY INCREMENTAL TABLE t",
                "CREATE OR REPLACE INCREMENTAL TABLE t AS " + QUERY);
    }

    @EngineTest(cases = "statementsThatRunOrChangeTheDefinition")
    void neitherAGranteeNorASuperuserRunsTheStoredSql(String statement) {
        owner.run(definition("", QUERY), "GRANT ALL ON t TO " + otherRole);
        db.run("GRANT SELECT ON s TO " + otherRole, "INSERT INTO s VALUES (3, 9)");

        Roles.login(sandbox, otherRole).refuses(statement, ownerRole);
        db.refuses(statement, ownerRole);
        db.run("SET ROLE " + ownerRole);
        db.refuses(statement, ownerRole);

        assertTable("7,1", "8,2");
    }

    static List<String> inheritance() {
        return List.of("INHERIT", "NOINHERIT");
    }

    @EngineTest(cases = "inheritance")
    void aMemberOfTheOwnersRoleRefreshesAsTheOwner(String inheritance) {
        db.run("ALTER ROLE " + otherRole + " " + inheritance, "GRANT " + ownerRole + " TO " + otherRole);
        owner.run(definition("", "SELECT id, current_user::text AS who FROM s"));
        insert("s", "3, 9");
        Client member = Roles.login(sandbox, otherRole);
        member.begin();

        member.refresh("t").wrote(1, 0, 0);

        member.assertRows("SELECT current_user", otherRole);
        member.commit();
        db.assertRows("SELECT DISTINCT who FROM t", ownerRole);
        db.assertRows("SELECT DISTINCT relowner::regrole" + HELPERS, ownerRole);
    }

    @EngineTest
    void helpersAreClosedWhateverTheDefaultPrivileges() {
        owner.run("ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO PUBLIC, " + otherRole);

        owner.run(definition("WITH (watermark = ts, deletes = 'keep')", QUERY), "REFRESH INCREMENTAL TABLE t");

        db.assertRows(
                "SELECT DISTINCT has_table_privilege('" + otherRole + "', oid, 'SELECT, INSERT, UPDATE, DELETE')"
                        + HELPERS,
                "f");
        Roles.login(sandbox, otherRole).assertRows("SELECT * FROM t", "7,1", "8,2");
    }

    @EngineTest
    void grantsAndCommentsSurviveARebuild() {
        owner.run(definition("", QUERY), "GRANT SELECT ON t TO " + otherRole);
        owner.run("COMMENT ON TABLE t IS 'tops'", "COMMENT ON COLUMN t.kind IS 'sort'");

        owner.run(
                "REFRESH INCREMENTAL TABLE t FULL",
                "CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT kind, id, ts FROM s");

        Roles.login(sandbox, otherRole).assertRows("SELECT kind FROM t", "7", "8");
        db.assertRows("SELECT obj_description('t'::regclass), col_description('t'::regclass, 1)", "tops,sort");
    }

    @EngineTest
    void aRevokedSourceIsAnErrorEvenWithAMirror() {
        owner.run(definition("WITH (watermark = ts, deletes = 'keep')", QUERY));
        db.run("REVOKE SELECT ON s FROM " + ownerRole);

        owner.fails("REFRESH INCREMENTAL TABLE t", "permission");
    }

    @EngineTest
    void comparingFollowsRowSecurity() {
        db.run("CREATE TABLE allowed AS SELECT 7 AS kind", "GRANT SELECT ON allowed TO PUBLIC");
        owner.run(definition("", QUERY));
        for (String change : List.of(
                "ALTER TABLE s ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON s USING (kind = 8)",
                "ALTER POLICY p ON s USING (kind IN (SELECT kind FROM allowed))",
                "UPDATE allowed SET kind = 8",
                "ALTER ROLE " + ownerRole + " BYPASSRLS")) {
            db.run(change);
            owner.refresh("t");
            owner.assertHolds("t", QUERY);
        }
    }

    @EngineTest
    void aViewReadsWithItsOwnersRights() {
        db.run("CREATE VIEW v AS SELECT id, kind FROM s", "GRANT SELECT ON v TO " + ownerRole);
        db.run("ALTER TABLE s ENABLE ROW LEVEL SECURITY", "CREATE POLICY p ON s USING (kind = 8)");
        owner.run(definition("", QUERY.replace("FROM s", "FROM v")));
        insert("s", "3, 7");

        owner.refresh("t");

        assertTable("7,3", "8,2");
    }

    @EngineTest
    void anotherRolesLateCommitIsNotLost() {
        db.run("UPDATE s SET ts = now()");
        owner.run(definition("WITH (watermark = ts, deletes = 'keep', lookback = '0 seconds')", QUERY));
        Client slow = sandbox.connectRaw();
        slow.begin();
        slow.run("SELECT 1");
        insert("s", "3, 8, '', now()");
        owner.run("REFRESH INCREMENTAL TABLE t", "REFRESH INCREMENTAL TABLE t");
        slow.run("INSERT INTO s VALUES (4, 9, '', now())");
        slow.commit();

        owner.refresh("t").wrote(1, 0, 0);
    }

    @EngineTest
    void aViewInPlaceOfTheStateIsNeverRead() {
        owner.run(definition("", QUERY));
        String state = db.value("SELECT relname" + HELPERS + " AND relname ~ '_state$'");
        owner.run(
                "ALTER TABLE " + state + " RENAME TO moved",
                "CREATE SEQUENCE calls",
                "CREATE VIEW " + state + " AS SELECT * FROM moved WHERE nextval('calls') > 0");

        for (String sql : List.of(
                "REFRESH INCREMENTAL TABLE t",
                "SHOW INCREMENTAL TABLES IN " + sandbox.schema(),
                "DROP INCREMENTAL TABLE t")) {
            db.begin(Connection.TRANSACTION_REPEATABLE_READ);
            db.tryToRun(sql);
            db.rollback();
        }

        db.assertRows("SELECT is_called FROM calls", "f");
    }

    /** From version 16, whoever creates a role is a member that may not become it. Before that, it is no member. */
    @EngineTest
    void havingCreatedTheOwnersRoleIsNotEnough() {
        db.run("ALTER ROLE " + otherRole + " CREATEROLE");
        Client creator = Roles.login(sandbox, otherRole);
        String made = Sandbox.uniqueName();
        creator.run("CREATE ROLE " + made);
        try {
            creator.refuses(definition("WITH (owner = " + made + ")", QUERY), "not granted");
        } finally {
            db.run("DROP ROLE " + made);
        }
    }

    private void assertWholeLifeWorks(String options, String query) {
        owner.run("EXPLAIN " + definition(options, query), definition(options, query));
        db.run("UPDATE s SET kind = 9, ts = :day51 WHERE id = 1", "DELETE FROM s WHERE id = 2");

        owner.refresh("t").wrote(1, 0, 2);

        owner.assertHolds("t", query);
        owner.run("VERIFY INCREMENTAL TABLE t", "REFRESH INCREMENTAL TABLE t FULL", "DROP INCREMENTAL TABLE t");
    }
}

package org.incrementaljdbc.conformance.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.BeforeEach;

/** Whoever may write in a database may write a table's state, and still gets no SQL run by another account. */
@OnlyOn({"mariadb", "mysql"})
class RightsTest extends EngineTestBase {
    private static final String QUERY = "SELECT id, kind FROM s";
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE t";
    private static final Helpers HELPERS = new Helpers(TableName.of("any", "t"), LexicalRules.MYSQL);
    private static final String STATE = HELPERS.state().name().text();
    private static final String SEAL = HELPERS.name("seal").text();

    /** What leaves a table as the first release made it for a login that could not create views. */
    private static final String[] UNSEAL = {"DROP VIEW IF EXISTS " + SEAL, "ALTER TABLE " + STATE + " COMMENT ''"};

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int", "1, 7");
    }

    @EngineTest
    void notEvenRootRunsAnotherAccountsSql() {
        Login owner = Login.with(sandbox, Login.USUAL);
        owner.connect().run(definition("", QUERY));

        for (String sql : List.of(
                REFRESH,
                "VERIFY INCREMENTAL TABLE t",
                "EXPLAIN " + REFRESH,
                "ALTER INCREMENTAL TABLE t SET (full_refresh = false)")) {
            assertRefused(sql, "belongs to " + owner.name());
        }
        db.run("DROP INCREMENTAL TABLE t");
        assertThat(sandbox.tables()).containsExactly("s");
    }

    static List<String> edits() {
        return List.of(
                "definition = replace(definition, 'kind', '0 AS kind')",
                "facts = replace(facts, 'setting.search_path=', 'setting.search_path=other')");
    }

    @EngineTest(cases = "edits")
    void anEditedStateIsRefusedUntilTheOwnerRestatesIt(String edit) {
        create("", QUERY);
        Login.with(sandbox, "SELECT, UPDATE").connect().run("UPDATE " + STATE + " SET " + edit);

        assertRefused(REFRESH, "changed with plain SQL");
        replace("", QUERY);
        refreshExactly();
    }

    @EngineTest
    void aSealThatWasReplacedOrDroppedIsRefused() {
        create("", QUERY);
        Login other = Login.with(sandbox, Login.USUAL);
        Client client = other.connect();

        client.run(
                "CREATE OR REPLACE VIEW " + SEAL + " AS SELECT '" + db.value("SELECT * FROM " + SEAL) + "' AS digests");
        assertRefused(REFRESH, "belongs to " + other.name());
        client.run("DROP VIEW " + SEAL);
        assertRefused(REFRESH, "no seal");

        replace("", QUERY).wroteNothing();
        refreshExactly();
    }

    @EngineTest
    void anOwnerWhoSeesNoGrantsRunsNothingOfAStatePassedOffAsUnsealed() {
        Client owner = Login.with(sandbox, Login.USUAL).connect();
        owner.run(definition("", QUERY), "DROP TABLE t", definition("", QUERY));
        Client other = Login.with(sandbox, Login.USUAL).connect();
        other.run(UNSEAL);
        other.run("UPDATE " + STATE + " SET " + edits().get(0));
        List<String> state = db.rows("SELECT * FROM " + STATE);

        for (String sql : List.of(
                REFRESH,
                REFRESH + " FULL",
                "VERIFY INCREMENTAL TABLE t",
                "EXPLAIN " + REFRESH,
                "ALTER INCREMENTAL TABLE t SET (full_refresh = false)")) {
            owner.refuses(sql, "no seal", "CREATE OR REPLACE");
        }

        assertTable("1,7");
        assertThat(db.rows("SELECT * FROM " + STATE)).isEqualTo(state);
    }

    static List<String> keepingQueries() {
        return List.of(QUERY, "SELECT kind, max(id) AS top FROM s GROUP BY kind");
    }

    @EngineTest(cases = "keepingQueries")
    void restatingAnUnsealedTableKeepsItsRowsAndEvaluatesNoStoredOption(String query) {
        String options = "WITH (watermark = id, deletes = 'keep')";
        db.run("CREATE FUNCTION planted() RETURNS int DETERMINISTIC BEGIN SET @ran = 1; RETURN 0; END");
        create(options, query);
        List<String> kept = db.rows("SELECT * FROM t");
        db.run(UNSEAL);
        db.run(
                "UPDATE " + STATE + " SET definition = replace(definition, '= id', '= id + planted()')",
                "UPDATE " + STATE + " SET definition = replace(definition, 'max(id)', 'planted()')",
                "DELETE FROM s");
        insert("s", "2, 8");

        replace(options, query).wrote(1, 0, 0);

        assertThat(db.rows("SELECT * FROM t")).hasSize(2).containsAll(kept);
        db.assertRows("SELECT @ran IS NULL", "1");
        refresh().wroteNothing();
    }

    @EngineTest
    void aLoginThatCannotSealMakesNoTable() {
        Login.with(sandbox, Login.USUAL.replace(", CREATE VIEW", ""))
                .connect()
                .refuses(definition("", QUERY), "CREATE VIEW");

        assertThat(sandbox.tables()).containsExactly("s");
    }

    @EngineTest
    void aReadRunsNoSqlButTheReadersOwn() throws InterruptedException {
        Client owner = Login.with(sandbox, Login.USUAL).connect();
        owner.run(definition("WITH (target_lag = '0.001 seconds')", QUERY));
        insert("s", "2, 8");
        Thread.sleep(2);

        Login.with(sandbox, Login.USUAL).connect().assertRows("SELECT id FROM t", "1");
        owner.run(UNSEAL);
        Login.with(sandbox, Login.USUAL).connect().assertRows("SELECT id FROM t", "1");

        owner.run("CREATE OR REPLACE INCREMENTAL TABLE t WITH (target_lag = '0.001 seconds') AS " + QUERY);
        insert("s", "3, 8");
        Thread.sleep(2);
        owner.assertRows("SELECT id FROM t", "1", "2", "3");
    }

    @EngineTest
    void definitionsThatFailLeaveTheOldOneSealed() {
        create("", QUERY);
        insert("s", "2, 7");
        for (String column : List.of("a", "b")) {
            db.refuses(
                    "CREATE OR REPLACE INCREMENTAL TABLE t WITH (unique_key = kind) AS SELECT kind, id AS " + column
                            + " FROM s",
                    "more than once");
        }

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void theMembersOfTheOwnersRoleShareATable() {
        Login member = Login.with(sandbox, Login.USUAL);
        String role = member.newRole("USAGE");
        db.run("GRANT " + role + " TO CURRENT_USER");
        create("WITH (owner = " + role + ")", QUERY);
        insert("s", "2, 8");

        member.connect().refresh("t").wrote(1, 0, 0);
        Login.with(sandbox, Login.USUAL).connect().refuses(REFRESH, "belongs to " + role);
    }

    @EngineTest
    void anEarlierDefinitionCannotBePutBack() {
        create("", QUERY);
        db.run("CREATE TABLE saved AS SELECT * FROM " + STATE);
        replace("", QUERY + " WHERE kind <> 7");
        db.run("UPDATE " + STATE + " AS state, saved SET state.definition = saved.definition");

        assertRefused(REFRESH, "changed with plain SQL");
    }

    @EngineTest
    void restatingATableKeepsNoEditedSetting() {
        String query = "SELECT id, kind / 3 AS third FROM s";
        create("", query);
        db.run("UPDATE " + STATE
                + " SET facts = replace(facts, 'div_precision_increment=4', 'div_precision_increment=0')");
        assertRefused(REFRESH, "changed with plain SQL");

        replace("", query);
        insert("s", "2, 8");

        refreshExactly();
    }

    @EngineTest
    void noChangeLogIsMadeWhereAnAccountCouldReadItAndNotTheSource() {
        String source = sandbox.createSchema(Sandbox.uniqueName()) + ".pay";
        table(source, "id int PRIMARY KEY, amount int", "1, 10");
        Login reader = Login.with(sandbox, "SELECT");

        assertRefused(
                definition("WITH (tracking = 'change_log')", "SELECT id FROM " + source + " WHERE amount < 5"),
                reader.name());
    }

    @EngineTest
    void noMirrorIsMadeWhereAnAccountCouldReadItAndNotTheSource() {
        String source = sandbox.createSchema(Sandbox.uniqueName()) + ".pay";
        String query = "SELECT kind, max(amount) AS top FROM " + source + " GROUP BY kind";
        table(source, "id int PRIMARY KEY, kind int, amount int, note int", "1, 7, 10, 0");
        Login reader = Login.with(sandbox, "SELECT");
        db.run("GRANT SELECT (id, kind) ON " + source + " TO " + reader.account());
        assertRefused(definition("", query), "mirror of .*pay", reader.name());

        db.run("GRANT SELECT (amount) ON " + source + " TO " + reader.account());
        create("", query);

        Login.with(sandbox, "SELECT");
        replace("", query).wroteNothing();
    }
}

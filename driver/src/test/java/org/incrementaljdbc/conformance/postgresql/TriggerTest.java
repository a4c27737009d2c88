package org.incrementaljdbc.conformance.postgresql;

import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.BeforeEach;
import org.postgresql.PGConnection;

@OnlyOn("postgresql")
class TriggerTest extends LogTestBase {
    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, amount int, note text", "1, 1, 10", "2, 2, 20", "3, 2, 5");
    }

    static List<String> writes() {
        return List.of(
                "MERGE INTO s USING (VALUES (1), (2), (7)) AS v (id) ON s.id = v.id WHEN MATCHED AND s.id = 1 THEN DELETE"
                        + " WHEN MATCHED THEN UPDATE SET amount = 0 WHEN NOT MATCHED THEN INSERT VALUES (v.id, 7, 7)",
                "INSERT INTO s VALUES (1, 5, 5), (8, 8, 8) ON CONFLICT (id) DO UPDATE SET kind = excluded.kind",
                "WITH gone AS (DELETE FROM s WHERE id = 1 RETURNING *) INSERT INTO s SELECT id + 10, 9, amount FROM gone",
                "DELETE FROM kinds WHERE kind = 2",
                "SET session_replication_role = replica; " + WRITE
                        + "; DELETE FROM s WHERE id = 1; RESET session_replication_role",
                "BEGIN; SAVEPOINT a; " + WRITE + "; RELEASE a; COMMIT");
    }

    @EngineTest(cases = "writes")
    void everyKindOfWriteIsLogged(String write) {
        table("kinds", "kind int PRIMARY KEY", "1", "2", "5", "7", "8", "9");
        db.run("ALTER TABLE s ADD FOREIGN KEY (kind) REFERENCES kinds ON DELETE CASCADE");
        follow(SUMS);
        sandbox.connectRaw().run(write);

        assertReadsOnlyTheLog();
    }

    @EngineTest
    void copyIsLogged() throws SQLException, IOException {
        follow(SUMS);
        db.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY s FROM STDIN (FORMAT csv)", new StringReader("4,4,4,x"));

        assertReadsOnlyTheLog();
    }

    static List<String> tablesOfAHierarchy() {
        return List.of("whole", "low", "low_odd");
    }

    @EngineTest(cases = "tablesOfAHierarchy")
    void aWriteIsLoggedWhicheverTableOfTheHierarchyItNames(String source) {
        db.run(
                "CREATE TABLE whole (id int PRIMARY KEY, amount int) PARTITION BY RANGE (id)",
                "CREATE TABLE low PARTITION OF whole FOR VALUES FROM (0) TO (10) PARTITION BY LIST (id)",
                "CREATE TABLE low_odd PARTITION OF low FOR VALUES IN (1, 3, 5, 7)",
                "INSERT INTO whole VALUES (1, 1), (3, 3)");
        follow("SELECT id, amount FROM " + source);
        db.run("CREATE TABLE high PARTITION OF whole FOR VALUES FROM (10) TO (99)", "INSERT INTO high VALUES (10, 1)");
        refreshExactly();
        db.run(
                "INSERT INTO low_odd VALUES (5, 5)",
                "UPDATE whole SET id = 11 WHERE id = 1",
                "UPDATE low SET amount = 0 WHERE id = 3",
                "DELETE FROM high WHERE id = 10");

        assertReadsOnlyTheLog();
        db.run("TRUNCATE low_odd");
        refreshExactly();
    }

    @EngineTest
    void aTableThatComesToInheritIsFollowedToo() {
        follow(SUMS);
        db.run("CREATE TABLE heir () INHERITS (s)", "INSERT INTO heir VALUES (1, 7, 7)");
        refreshExactly();
        refreshExactly();
        db.run("UPDATE heir SET amount = 8");

        assertReadsOnlyTheLog();
    }

    static List<List<String>> disturbances() {
        return List.of(
                List.of("ALTER TABLE s RENAME id TO n", "ALTER TABLE s RENAME n TO id"),
                List.of("ALTER TABLE s ALTER id TYPE text", "SELECT 1"),
                List.of("ALTER TABLE s DROP id", "ALTER TABLE s ADD id serial PRIMARY KEY"),
                List.of("ALTER TABLE s DROP note", "ALTER TABLE s ADD other json"),
                List.of("ALTER TABLE s DISABLE TRIGGER ALL", "ALTER TABLE s ENABLE TRIGGER ALL"),
                List.of("ALTER TABLE s DISABLE TRIGGER :name_update", "ALTER TABLE s ENABLE TRIGGER :name_update"),
                List.of("ALTER TABLE t RENAME TO u", "ALTER TABLE u RENAME TO t"),
                List.of("ALTER TABLE :log RENAME TO elsewhere", "ALTER TABLE :helpers.elsewhere RENAME TO :name"),
                List.of("DROP TABLE :log", "SELECT 1"),
                List.of("ALTER SCHEMA :helpers RENAME TO :schema_3", "ALTER SCHEMA :schema_3 RENAME TO :helpers"),
                List.of("ALTER TABLE s ALTER kind TYPE text", "ALTER TABLE s ALTER kind TYPE int USING kind::int"),
                List.of("DROP FUNCTION :name CASCADE", "SELECT 1"),
                List.of(
                        "ALTER SCHEMA :schema RENAME TO :schema_2; SET search_path = :schema_2",
                        "ALTER SCHEMA :schema_2 RENAME TO :schema; RESET search_path"),
                List.of(
                        "ALTER TABLE s RENAME TO old; CREATE TABLE s (LIKE old INCLUDING ALL); INSERT INTO s TABLE old",
                        "DELETE FROM old"));
    }

    @EngineTest(cases = "disturbances")
    void nothingMakesAWriteFailOrGoUnseen(List<String> around) {
        follow(SUMS);
        Client writer = sandbox.connectRaw();
        writer.run(WRITE);
        String log = log();
        String name = logName();
        Stream.of(around.get(0), WRITE, around.get(1))
                .forEach(sql -> writer.run(sql.replace(":log", log)
                        .replace(":name", name)
                        .replace(":helpers", log.replaceFirst("\\..*", ""))
                        .replace(":schema", sandbox.schema())));

        refreshExactly();
        writer.run(WRITE);
        refreshExactly();
        writer.run(WRITE);
        assertReadsOnlyTheLog();
    }

    @EngineTest
    void theLogGoesEvenAfterAPlainDropOfItsTable() {
        follow(SUMS);
        db.run("DROP TABLE t", WRITE);

        db.run("DROP INCREMENTAL TABLE t");
        db.assertRows("SELECT count(*) FROM pg_trigger WHERE tgrelid = 's'::regclass", "0");
        db.assertRows("SELECT count(*) FROM pg_proc WHERE pronamespace = current_schema()::regnamespace", "0");
    }

    @EngineTest
    void aWriterNeedsNoRightOnOurObjectsAndGetsNone() {
        String role = Sandbox.uniqueName();
        Client admin = Client.of(sandbox.url());
        admin.run("CREATE ROLE " + role + " LOGIN");
        sandbox.onClose(() -> {
            try (admin) {
                admin.run("DROP OWNED BY " + role + " CASCADE", "DROP ROLE " + role);
            }
        });
        db.run("GRANT ALL ON SCHEMA " + sandbox.schema() + " TO " + role);
        db.run("ALTER DEFAULT PRIVILEGES IN SCHEMA " + sandbox.schema() + " GRANT ALL ON TABLES TO " + role);
        follow(SUMS);
        db.run("GRANT ALL ON ALL TABLES IN SCHEMA " + sandbox.schema() + " TO " + role);
        Client writer = sandbox.connect("&user=" + role);
        writer.run(WRITE, "CREATE TABLE own (id int)");

        writer.fails("TABLE " + log(), "permission denied");
        writer.fails("CREATE TRIGGER x AFTER INSERT ON own EXECUTE FUNCTION " + logName() + "()", "permission denied");
        writer.refuses("CREATE INCREMENTAL TABLE theirs " + LOGGED + " AS " + SUMS, "only its owner");
        refreshExactly();
        writer.run(WRITE);
        assertReadsOnlyTheLog();
    }

    @EngineTest
    void writersWaitNeitherForEachOtherNorForARefresh() {
        follow(SUMS);
        Client first = sandbox.connectRaw();
        Client second = sandbox.connectRaw();
        second.run("SET lock_timeout = '1s'", "UPDATE s SET amount = 0 WHERE id = 1");
        db.begin();
        refresh();
        first.begin();
        first.run("UPDATE s SET amount = 1 WHERE id = 2");
        second.run("UPDATE s SET amount = 2 WHERE id = 3");
        first.commit();
        db.commit();

        assertReadsOnlyTheLog();
    }

    @EngineTest
    void aWriteBetweenTheSnapshotAndTheTriggersIsNotLost() {
        db.begin(Connection.TRANSACTION_REPEATABLE_READ);
        db.run("SELECT 1");
        sandbox.connectRaw().run(WRITE);
        create(LOGGED, SUMS);
        refresh();
        db.commit();

        refreshExactly();
    }

    @EngineTest
    void keysMeanTheSameWhateverTheWritersSettings() {
        table(
                "odd",
                "at timestamptz, span interval, \"x'y\" float8, tags text[], amount int, PRIMARY KEY (at, span, \"x'y\", tags)");
        follow("SELECT * FROM odd");
        sandbox.connectRaw()
                .run(
                        "SET TimeZone = 'Asia/Kolkata'; SET IntervalStyle = sql_standard; SET extra_float_digits = -3",
                        "INSERT INTO odd VALUES (now(), '-1 day -2 hours', pi(), '{a,NULL,\"b,c\"}', 1)");

        assertReadsOnlyTheLog();
    }

    @EngineTest
    void refusesWhereALogWouldMissChanges() {
        db.run("CREATE MATERIALIZED VIEW stored AS TABLE s");

        assertRefused(definition(LOGGED, "SELECT id FROM stored"), "change_log", "stored");
        db.run("ALTER TABLE s SET UNLOGGED");
        assertRefused(definition(LOGGED, SUMS), "change_log", "not a logged table");
    }

    @EngineTest
    void aSecondTruncateInOneTransactionIsSeen() {
        follow(SUMS);
        db.begin();
        for (int id : List.of(4, 5)) {
            db.run("TRUNCATE s", "INSERT INTO s VALUES (%1$d, %1$d, 1)".formatted(id));
            refreshExactly();
        }
        db.commit();
        refreshExactly();
    }

    @EngineTest
    void aLoggedKeyThatIsNoLongerAValueIsDropped() {
        db.run("CREATE TYPE letter AS ENUM ('a', 'b')");
        table("e", "id letter PRIMARY KEY");
        follow("SELECT id FROM e");
        db.run("INSERT INTO e VALUES ('a')", "ALTER TYPE letter RENAME VALUE 'a' TO 'z'");
        refreshExactly();
        db.run("INSERT INTO e VALUES ('b')");

        assertReadsOnlyTheLog();
    }

    @EngineTest
    void aRebuildEmptiesTheLog() {
        follow(SUMS);
        db.run(WRITE, "REFRESH INCREMENTAL TABLE t FULL");

        assertEntries(0);
    }

    private void follow(String query) {
        create(LOGGED, query);
    }
}

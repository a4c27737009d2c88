package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.PostgresqlFixture;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.Tag;

/** Extensions, settings and catalog objects that real servers have. */
@OnlyOn("postgresql")
@Tag("slow")
class DeploymentTest extends EngineTestBase {
    @Override
    protected Sandbox createSandbox() {
        return new PostgresqlFixture().createDatabase();
    }

    static List<String> queriesOnHiddenTypes() {
        return List.of(
                "SELECT DISTINCT email FROM s",
                "SELECT email, count(*) AS n FROM s GROUP BY email",
                "SELECT path, max(id) AS top FROM s GROUP BY path",
                "SELECT email, path, min(id) AS low FROM s GROUP BY 1, 2",
                "SELECT id, count(*) OVER (PARTITION BY email) AS n FROM s",
                "SELECT note::public.citext AS word, max(id) AS top FROM s GROUP BY 1");
    }

    @EngineTest(cases = "queriesOnHiddenTypes")
    void aTypeOffTheSearchPathIsComparedAsGroupByDoes(String query) {
        db.run("CREATE EXTENSION citext", "CREATE EXTENSION ltree", "CREATE SCHEMA app", "SET search_path = app");
        table(
                "s",
                "id int PRIMARY KEY, email public.citext, path public.ltree, note text",
                "1, 'ann', 'a.b', 'x'",
                "2, 'Ann', 'a.b', 'X'",
                "3, 'ANN', 'c', 'y'");
        create("", query);
        db.run("DELETE FROM s WHERE id = 1");

        refresh().isIncremental();

        db.assertRows(
                "SELECT lower(t::text) FROM t",
                db.rows("SELECT lower(q::text) FROM (" + query + ") AS q").toArray(String[]::new));
    }

    static List<String> operatorClasses() {
        return List.of("text_pattern_ops", "text_ops");
    }

    @EngineTest(cases = "operatorClasses")
    void aUniqueIndexWithAnotherEqualityIsNoKey(String operatorClass) {
        db.run(
                "CREATE EXTENSION citext",
                "CREATE TABLE s (name citext NOT NULL, n int)",
                "CREATE UNIQUE INDEX ON s (name " + operatorClass + ")",
                "INSERT INTO s VALUES ('ann', 1)");
        create("", "SELECT name, n FROM s");
        insert("s", "'Ann', 2");

        refreshExactly();
    }

    @EngineTest
    void oneWithTheSameEqualityIs() {
        db.run(
                "CREATE TABLE s (name varchar(9) NOT NULL, n int)",
                "CREATE UNIQUE INDEX ON s (name varchar_pattern_ops)",
                "INSERT INTO s VALUES ('ann', 1)");
        create("", "SELECT name, n FROM s");
        db.run("UPDATE s SET n = 2");

        refreshExactly().wrote(0, 1, 0);
    }

    static List<String> searches() {
        return List.of("to_tsvector('house', body)::text", "words(body)", "body @@ 'run'::tsquery");
    }

    @EngineTest(cases = "searches")
    void aChangedTextSearchConfigurationIsNoticed(String expression) {
        db.run(
                "CREATE TEXT SEARCH CONFIGURATION house (COPY = simple)",
                "SET default_text_search_config = 'public.house'",
                "CREATE FUNCTION words(t text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT to_tsvector(''house'', t)::text'");
        table("s", "id int PRIMARY KEY, body text", "1, 'running dogs'");
        create("", "SELECT id, " + expression + " AS found FROM s");
        refresh();
        refresh();
        db.run("ALTER TEXT SEARCH CONFIGURATION house ALTER MAPPING FOR asciiword WITH english_stem");

        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void aDefaultArgumentMustBeImmutableToo() {
        table("fees", "fee int", "1");
        table("s", "id int PRIMARY KEY, price int", "1, 10");
        db.run(
                "CREATE FUNCTION current_fee() RETURNS int STABLE LANGUAGE sql AS 'SELECT fee FROM fees'",
                "CREATE FUNCTION charged(price int, fee int DEFAULT current_fee()) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT price + fee'");
        create("", "SELECT id, charged(price) AS due FROM s");
        db.run("UPDATE fees SET fee = 5");

        refresh();

        assertTable("1,15");
    }

    @EngineTest
    void aCollateMaySettleTwoCollations() {
        table("codes", "id int PRIMARY KEY, name text COLLATE \"C\"", "1, 'x'");
        table("words", "id int PRIMARY KEY, name text COLLATE \"POSIX\"");
        create("", "SELECT name COLLATE \"C\" AS name FROM codes UNION ALL SELECT name FROM words");
        insert("words", "1, 'x'");

        refresh();

        assertTable("x", "x");
    }

    /** The extensions are not installed, so their catalogs are made by hand. */
    static List<String> otherStorage() {
        return List.of(
                "CREATE ACCESS METHOD other TYPE TABLE HANDLER heap_tableam_handler; ALTER TABLE s SET ACCESS METHOD other",
                "SET allow_system_table_mods = on; CREATE TABLE pg_catalog.pg_dist_partition AS SELECT 's'::regclass AS logicalrelid",
                "CREATE SCHEMA _timescaledb_catalog; CREATE TABLE chunk () INHERITS (s);"
                        + " CREATE TABLE _timescaledb_catalog.hypertable AS SELECT 'public'::name AS schema_name, 's'::name AS table_name");
    }

    @EngineTest(cases = "otherStorage")
    void rowVersionsAreTrustedOnlyInAPlainHeap(String change) {
        table("s", "id int PRIMARY KEY, n int", "1, 1");
        sandbox.connectRaw().run(change);
        create("", "SELECT id, n FROM s");
        refresh();
        db.run("UPDATE s SET n = 2");

        assertThat(db.rows("EXPLAIN REFRESH INCREMENTAL TABLE t"))
                .isNotEmpty()
                .noneMatch(line -> line.matches("(?s).*(xmin|ctid|row version).*"));
        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void aMissingLocaleDoesNotStopARefresh() {
        table("s", "id int PRIMARY KEY, n int", "1, 1");
        create("", "SELECT id, to_char(n, 'L9') AS price FROM s");
        String state = db.value("SELECT relname FROM pg_class WHERE relname ~ '^_incr.*_state$'");
        db.run("UPDATE " + state
                + " SET facts = regexp_replace(facts, 'lc_monetary=[^\\n]*', 'lc_monetary=xx_XX.UTF-8')");
        insert("s", "2, 2");

        refreshExactly().isFull();
        insert("s", "3, 3");
        refreshExactly().isIncremental();
    }

    @EngineTest
    void concurrentBatchesOutlastTheIdleTimeout() {
        table("s", "id int PRIMARY KEY, ts timestamp", "1, :day1", "2, :day2");
        db.run(
                "CREATE FUNCTION slow(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT n FROM pg_sleep(1.5)'",
                "SET idle_in_transaction_session_timeout = '1s'");

        create(
                "WITH (event_time = ts, batch_size = 'day', concurrent_batches = 2)",
                "SELECT id, ts, slow(id) AS n FROM s");

        db.assertRows("SELECT n FROM t", "1", "2");
        db.assertRows("SHOW idle_in_transaction_session_timeout", "1s");
    }

    @EngineTest
    void batchesInOneTransactionTakeNoLockEach() {
        db.run(
                "CREATE TABLE s AS SELECT n AS id, timestamp '2020-01-01' + n * interval '1 day' AS ts, 'x' AS note FROM generate_series(1, 200) AS n");
        db.begin();

        create("WITH (event_time = ts, batch_size = 'day')", "SELECT * FROM s");

        assertThat(Long.parseLong(db.value("SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid()")))
                .isLessThan(200);
        assertExact();
    }

    static List<String> creators() {
        return List.of("a member", "an outsider");
    }

    @EngineTest(cases = "creators")
    void anEventTriggerMayReassignNewTables(String creator) {
        String group = Roles.create(sandbox);
        String member = Roles.create(sandbox);
        table("s", "id int PRIMARY KEY, kind int", "1, 1");
        db.run(
                "GRANT " + group + " TO " + member,
                "GRANT ALL ON SCHEMA public TO " + group,
                "GRANT SELECT ON s TO " + group,
                "GRANT CREATE ON DATABASE " + db.value("SELECT current_database()") + " TO " + member,
                """
            CREATE FUNCTION own() RETURNS event_trigger LANGUAGE plpgsql AS $$ DECLARE made record; BEGIN
              FOR made IN SELECT * FROM pg_event_trigger_ddl_commands() WHERE object_type = 'table' AND starts_with(command_tag, 'CREATE') AND schema_name <> 'pg_temp' LOOP
                EXECUTE 'ALTER TABLE ' || made.object_identity || ' OWNER TO %s';
              END LOOP; END $$""".formatted(group),
                "CREATE EVENT TRIGGER own ON ddl_command_end EXECUTE FUNCTION own()");
        boolean isMember = creator.equals("a member");
        Client client = isMember ? Roles.login(sandbox, member) : db;
        client.run(definition("", "SELECT kind, max(id) AS top FROM s GROUP BY kind"));
        insert("s", "2, 1");

        client.refresh("t").isIncremental().wrote(0, 1, 0);

        db.assertRows("SELECT tableowner FROM pg_tables WHERE tablename = 't'", isMember ? group : "postgres");
    }
}

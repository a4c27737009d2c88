package org.incrementaljdbc.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.incrementaljdbc.testing.Server;

@OnlyOn("postgresql")
class PostgresSourceTest extends ImportTestBase {
    @EngineTest(cases = "fromPostgresql")
    void aLoginThatCanOnlyReadIsEnough() {
        String reader = Sandbox.uniqueName();
        table("id int PRIMARY KEY, v int", "1, 1");
        source.run(
                "CREATE ROLE %s LOGIN; GRANT USAGE ON SCHEMA %s TO %1$s; GRANT SELECT ON s TO %1$s; ALTER ROLE %1$s SET default_transaction_read_only = on"
                        .formatted(reader, there.schema()));
        there.onClose(() -> there.connectRaw().run("DROP OWNED BY %s; DROP ROLE %1$s".formatted(reader)));
        Client client =
                connect(Map.of(URL, there.url().replace("user=postgres&", ""), "incremental.source.shop.user", reader));

        client.run("IMPORT SOURCE s WITH LUD[v]");
        client.refresh("s").isIncremental();

        source.run("ALTER TABLE s ENABLE ROW LEVEL SECURITY");
        assertRefused(client, "IMPORT VERSIONED SOURCE s", "source shop", "hides every row");
        source.run("REVOKE SELECT ON s FROM " + reader);
        assertRefused(client, "REFRESH INCREMENTAL TABLE s", "source shop", "permission denied");
    }

    @EngineTest(cases = "fromPostgresql")
    void aStandbyServesAsASource() {
        Server first = Server.postgres();
        try (Sandbox primary = first.sandbox()) {
            primary.connectRaw().run("CREATE TABLE s (id int PRIMARY KEY, v int)", "INSERT INTO s VALUES (1, 1)");
            try (Sandbox standby = first.replica().sandbox()) {
                Client client = connect(Map.of(URL, standby.url()));

                client.report("IMPORT SOURCE s WITH LUD[v] WITH TRACKDELETES").wrote(1, 0, 0);
                client.refresh("s").isIncremental().wroteNothing();
            }
        }
    }

    @EngineTest(cases = "fromPostgresql")
    void aDatasetReadsOnlyTheKeysThatAnImportWrote() {
        table("id int PRIMARY KEY, v int", "1, 1", "2, 1", "3, 1");
        db.run(
                "IMPORT VERSIONED SOURCE s DEFINE VERSIONED DATASET d AS SELECT id, v FROM s END",
                "REFRESH INCREMENTAL TABLE d");
        source.run("UPDATE s SET v = 2 WHERE id = 1", "DELETE FROM s WHERE id = 2");
        db.refresh("s").wrote(0, 1, 1);

        assertThat(db.rows("EXPLAIN REFRESH INCREMENTAL TABLE d"))
                .anyMatch(row -> row.contains("read the logged changes"));
        assertThat(db.refresh("d").isIncremental().wrote(0, 1, 1).get("reason")).isNull();
    }

    @EngineTest(cases = "fromPostgresql")
    void aTypeThatOnlyTheSourceHasArrivesAsText() {
        source.run(
                "CREATE TYPE pair AS (a int, b text)",
                "CREATE TABLE s (id int PRIMARY KEY, v pair)",
                "INSERT INTO s VALUES (1, (2, ''))");
        db.run("IMPORT SOURCE s");

        assertImported("1,(2,\"\")");
    }

    @EngineTest(cases = "fromPostgresql")
    void aCopyOfTheSourceDatabaseIsAnotherSource() {
        String original = Sandbox.uniqueName();
        String first = database(
                original, "template0", "CREATE TABLE s (id int PRIMARY KEY, v int); INSERT INTO s VALUES (1, 1)");
        String copy = database(Sandbox.uniqueName(), original, "INSERT INTO s VALUES (2, 1)");
        connect(Map.of(URL, first)).run("IMPORT SOURCE s WITH LUD[v]", "REFRESH INCREMENTAL TABLE s");

        connect(Map.of(URL, copy)).refresh("s").isFull().wrote(1, 0, 0);
    }

    /** Returns its URL. Nobody stays connected, so it can serve as a template. */
    private String database(String name, String template, String sql) {
        source.run("CREATE DATABASE " + name + " TEMPLATE " + template);
        there.onClose(() -> there.connectRaw().run("DROP DATABASE " + name + " WITH (FORCE)"));
        String url = there.url().replaceFirst("/\\w+\\?", "/" + name + "?").replace(there.schema(), "public");
        try (Client writer = Client.of(url)) {
            writer.run(sql);
        }
        return url;
    }
}

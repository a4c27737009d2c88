package org.incrementaljdbc.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;

@OnlyOn({"mariadb", "mysql"})
class MySqlSourceTest extends ImportTestBase {

    @EngineTest(cases = "toPostgresql")
    void aLoginThatCanOnlyReadIsEnoughAndItsPasswordIsNeverShown() {
        String reader = Sandbox.uniqueName();
        table("id int PRIMARY KEY, v int", "1, 1", "2, 1");
        source.run(
                "CREATE VIEW w AS SELECT * FROM s",
                "CREATE USER " + reader + "@localhost IDENTIFIED BY 's3cr3t'",
                "GRANT SELECT ON " + there.schema() + ".* TO " + reader + "@localhost");
        there.onClose(() -> {
            try (Client root = Client.of(there.url())) {
                root.run("DROP USER " + reader + "@localhost");
            }
        });
        String url = there.url()
                .replace(
                        "createDatabaseIfNotExist=true",
                        "allowPublicKeyRetrieval=true&sessionVariables=sql_select_limit=1000")
                .replace("user=root", "user=" + reader);
        source.run("INSERT INTO s SELECT n + 2, 1 FROM " + there.engine().numbers(1000));
        Client client = connect(Map.of(URL, url, "incremental.source.shop.password", "s3cr3t"));

        client.report("IMPORT SOURCE s WITH LUD[id] WITH TRACKDELETES").wrote(1002, 0, 0);
        client.refresh("s").isIncremental().wroteNothing();
        client.report("IMPORT VERSIONED SOURCE w").wrote(1002, 0, 0);

        SQLException denied = connect(Map.of(URL, url + "&password=s3cr3t-not"))
                .fails("REFRESH INCREMENTAL TABLE s", "source shop", "denied");
        assertThat(denied + " " + denied.getCause() + here.contents()).doesNotContain("s3cr3t");
    }

    @EngineTest(cases = "toPostgresql")
    void aSourceThatDiesOrFallsSilentChangesNothing() throws IOException, SQLException {
        table("id int PRIMARY KEY, v varchar(60)", "0, ''");
        try (Relay relay = new Relay(there.url())) {
            Client client = connect(Map.of(URL, relay.url()));
            client.run("IMPORT VERSIONED SOURCE s");
            source.run("INSERT INTO s SELECT n, repeat('x', 60) FROM "
                    + there.engine().numbers(20_000));

            relay.dieAfter(500_000);
            assertRefused(client, "REFRESH INCREMENTAL TABLE s", "source shop");
            relay.fallSilentAfter(500_000);
            try (Statement statement = client.connection().createStatement()) {
                statement.setQueryTimeout(1);
                assertThatThrownBy(() -> statement.execute("REFRESH INCREMENTAL TABLE s"))
                        .hasMessageMatching("(?is).*(timeout|cancel).*");
            }

            assertImported("0,");
        }
    }

    static List<Pairing> toItself() {
        return List.of(Pairing.TO_ITSELF);
    }

    /** The first row is all NULL, from which a driver learns no parameter's type. */
    @EngineTest(cases = "toItself")
    void theEnginesOwnTypesArriveWholeInTheFirstImportAndALaterOne() {
        table(
                "id int PRIMARY KEY, wide bit(64), flag bit(1), big bigint unsigned, e enum('2', '1'), y year, f float, p point,"
                        + " bytes varbinary(9), latin varchar(9) /*M! COMPRESSED */ CHARACTER SET latin1, j json");
        String values = ", ~0, 0, ~0, '1', 0, 1.2345678, point(1, 2), '', 'å''\\\\', '[\"é\"]')";
        String query = "SELECT id, wide + 0, flag + 0, big, e, y + 0, f + 0e0, hex(p), hex(bytes), latin, j FROM s";
        source.run("INSERT INTO s (id) VALUES (0)");

        for (int id = 1; id <= 2; id++) {
            source.run("INSERT INTO s VALUES (" + id + values);
            db.run("IMPORT VERSIONED SOURCE s");
            assertThat(db.rows(query)).hasSize(id + 1).isEqualTo(source.rows(query));
        }
    }

    @EngineTest(cases = "toItself")
    void importingAgainKeepsNothingOfAnEditedState() {
        table("id int PRIMARY KEY, v timestamp with time zone", "1, '2024-01-01 00:00:00'");
        db.run("IMPORT VERSIONED SOURCE s");
        String state = here.tables().stream()
                .filter(name -> name.endsWith("_state"))
                .findFirst()
                .orElseThrow();
        db.run("UPDATE " + state + " SET facts = replace(facts, '+00', '+05')");
        db.refuses("REFRESH INCREMENTAL TABLE s", "changed with plain SQL");

        db.report("IMPORT VERSIONED SOURCE s").wroteNothing();

        db.refresh("s").wroteNothing();
    }
}

package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class CreateTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, price decimal(9, 2), ts timestamp", "1, 1.50, :day1", "2, NULL, :day2");
    }

    @EngineTest
    @Essential
    void buildsAnOrdinaryTableWithExactlyTheColumnsOfItsSelect() throws SQLException {
        String query = "SELECT price, id AS code, price * 2 AS doubled FROM s";

        create("WITH (watermark = ts, deletes = 'keep', unique_key = code)", query)
                .isFull()
                .wrote(2, 0, 0);

        Client stranger = sandbox.connectRaw();
        stranger.assertHolds("t", query);
        assertThat(columns(stranger, "SELECT * FROM t")).isEqualTo(columns(stranger, query));
    }

    @EngineTest
    void namesEveryHelperWithThePrefix() {
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT price, max(id) AS last_id FROM s GROUP BY price");
        refresh();

        assertThat(sandbox.tables())
                .filteredOn(name -> !name.startsWith("_incremental_"))
                .containsExactly("s", "t");
    }

    @EngineTest
    void leavesItsSourceAsItWas() throws SQLException {
        List<String> before = columns(db, "SELECT * FROM s");

        create("", "SELECT price, count(*) AS n FROM s GROUP BY price");

        assertThat(columns(db, "SELECT * FROM s")).isEqualTo(before);
        db.run("DROP TABLE s");
    }

    @EngineTest
    void ifNotExistsCreatesOnceAndThenKeepsTheFirstDefinition() {
        db.run("CREATE INCREMENTAL TABLE IF NOT EXISTS t AS SELECT id FROM s");
        db.run("CREATE INCREMENTAL TABLE IF NOT EXISTS t AS SELECT id + 100 AS id FROM s");
        insert("s", "3, 3, :day3");

        refresh();

        assertTable("1", "2", "3");
    }

    @EngineTest
    void refusesANameThatIsTaken() {
        create("", "SELECT id FROM s");
        db.run("CREATE VIEW some_view AS SELECT id FROM s");

        assertRefused(definition("", "SELECT price FROM s"), "exists", "OR REPLACE");
        assertRefused("CREATE INCREMENTAL TABLE s AS SELECT 1 AS n", "exists|ordinary");
        assertRefused("CREATE INCREMENTAL TABLE some_view AS SELECT 1 AS n", "some_view");
    }

    @EngineTest
    void takesASelectWithNoSource() {
        create("", "SELECT 1 AS n UNION ALL SELECT 1");

        refreshExactly().wroteNothing();
    }

    @EngineTest
    void takesASelectInParentheses() {
        create("WITH (watermark = ts, deletes = 'keep')", "(SELECT id, price FROM s WHERE id > 1)");
        insert("s", "3, 3, :day3");

        refreshExactly().isIncremental().wrote(1, 0, 0);
    }

    @EngineTest
    void aSelectThatFailsWhileBuildingLeavesNothing() {
        table("words", "id int PRIMARY KEY, word varchar(9)", "1, '1'", "2, 'twelve'");

        db.fails(definition("", "SELECT id, CAST(word AS int) AS n FROM words"), "twelve");

        assertThat(sandbox.tables()).containsExactly("s", "words");
        create("", "SELECT id FROM words").wrote(2, 0, 0);
    }

    @EngineTest
    void tablesOverOneSourceKeepTheirOwnPositions() {
        String query = "SELECT price, count(*) AS n FROM s GROUP BY price";
        create("WITH (watermark = ts, deletes = 'keep')", query);
        db.run("CREATE INCREMENTAL TABLE twin WITH (watermark = ts, deletes = 'keep') AS " + query);
        insert("s", "3, 1.50, :day10", "4, 4, :day40");

        refreshExactly().wrote(1, 1, 0);
        db.refresh("twin").wrote(1, 1, 0);

        db.assertHolds("twin", query);
    }

    @EngineTest
    void anIncrementalTableIsASourceThatLendsItsKey() {
        db.run(
                "CREATE INCREMENTAL TABLE staged WITH (watermark = ts, deletes = 'keep') AS SELECT id, price, ts FROM s");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, price FROM staged");
        db.run("UPDATE s SET price = 9, ts = :day5 WHERE id = 1");

        refresh().wroteNothing();
        db.refresh("staged");

        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    private static List<String> columns(Client client, String query) throws SQLException {
        try (Statement statement = client.connection().createStatement();
                ResultSet result = statement.executeQuery(query)) {
            ResultSetMetaData columns = result.getMetaData();
            List<String> described = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                described.add(
                        columns.getColumnLabel(i) + " " + columns.getColumnTypeName(i) + " " + columns.getPrecision(i));
            }
            return described;
        }
    }
}

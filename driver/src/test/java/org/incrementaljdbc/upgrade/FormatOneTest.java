package org.incrementaljdbc.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** Tables of each route and strategy, as the first release left them. */
@OnlyOn({"postgresql", "duckdb", "mariadb", "mysql"})
class FormatOneTest extends FormatOneTestBase {
    private List<String> tables;

    @BeforeEach
    void makeTheTables() throws Exception {
        boolean isMySql = dump() instanceof MySqlDump;
        open(isMySql ? "tables-mysql.sql" : "tables.sql");
        tables = sandbox.tables().stream()
                .filter(name -> name.startsWith("expected_"))
                .map(name -> name.substring("expected_".length()))
                .toList();
        assertThat(tables).hasSize(isMySql ? 18 : 17);
    }

    @EngineTest
    void everyTableGoesOnWithItsKeptRowsAndHistory() {
        tables.forEach(db::refresh);
        assertAllExpected();

        db.run(
                "UPDATE orders SET amount = 61, updated_at = '2024-02-07' WHERE id = 6",
                "INSERT INTO orders VALUES (7, 2, 0.25, '2024-02-07', '2024-02-07')",
                "INSERT INTO versions SELECT * FROM orders WHERE id IN (6, 7)",
                "UPDATE customers SET region = 'south' WHERE customer = 1");

        assertThat(tables)
                .filteredOn(table -> !db.refresh(table).wasIncremental())
                .isEmpty();
        assertAllExpected();
    }

    @EngineTest
    void tablesAreShownAndRefreshedTogether() {
        assertThat(db.inOrder("SHOW INCREMENTAL TABLES")).hasSameSizeAs(tables).allSatisfy(row -> {
            assertThat(row).containsEntry("last_error", null);
            assertThat(row.get("last_success") != null).isEqualTo(hasHistory() && !row.containsValue("unbuilt"));
            assertThat(row.get("strategy")).isNotNull();
        });
        int earlierRuns = hasHistory() ? 2 * (tables.size() - 1) : 0;
        assertThat(db.inOrder("SHOW INCREMENTAL HISTORY")).hasSize(earlierRuns);

        db.run("REFRESH ALL INCREMENTAL TABLES");

        assertAllExpected();
        assertThat(db.inOrder("SHOW INCREMENTAL HISTORY")).hasSize(earlierRuns + tables.size());
    }

    @EngineTest
    void theFirstRefreshRollsBackWithItsCaller() {
        if (!engine.has(Capability.TRANSACTIONAL_DDL)) {
            db.refresh("unbuilt"); // a first build makes tables
        }
        Map<String, List<String>> before = sandbox.contents();
        db.begin();

        tables.forEach(db::refresh);
        assertAllExpected();
        db.rollback();

        assertThat(sandbox.contents()).isEqualTo(before);
    }

    @EngineTest
    void theSameDefinitionIsNoNewLogicAndHistoryStaysProtected() {
        db.run("CREATE OR REPLACE INCREMENTAL TABLE summed WITH (watermark = updated_at, full_refresh = false)"
                + " AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer");

        db.refuses("REFRESH INCREMENTAL TABLE summed FULL", "full_refresh");
        db.assertHolds("summed", "SELECT * FROM expected_summed");
        tables.forEach(table -> db.run("DROP INCREMENTAL TABLE " + table));
        assertThat(sandbox.tables()).noneMatch(name -> name.startsWith("_incremental_"));
    }

    @EngineTest
    void aTableThatKeptByDefaultKeepsUntilApplyIsStated() {
        String create = "CREATE OR REPLACE INCREMENTAL TABLE ranked WITH (watermark = updated_at%s)"
                + " AS SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) AS place FROM orders";

        db.run(create.formatted(", lookback = '1 hour'"), "DELETE FROM orders WHERE id = 2", create.formatted(""));
        db.run(db.row("SHOW CREATE INCREMENTAL TABLE ranked").get("create_statement"));
        db.assertHolds("ranked", "SELECT * FROM expected_ranked");

        db.run(create.formatted(", deletes = 'apply'"));
        db.assertHolds("ranked", "SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) FROM orders");
    }

    @EngineTest
    void aNewerFormatIsRefusedAndLeftAlone() {
        sandbox.tables().stream()
                .filter(name -> name.matches("_incremental_summed_.*_state"))
                .forEach(state -> db.run("UPDATE " + state + " SET format = 99, facts = 'in a syntax of its own'"));

        for (String statement : List.of(
                "REFRESH INCREMENTAL TABLE summed",
                "REFRESH INCREMENTAL TABLE summed FULL",
                "VERIFY INCREMENTAL TABLE summed",
                "DROP INCREMENTAL TABLE summed",
                "ALTER INCREMENTAL TABLE summed SET (full_refresh = true)",
                "CREATE OR REPLACE INCREMENTAL TABLE summed AS SELECT id FROM orders")) {
            assertRefused(statement, "summed.*format 99.*upgrade");
        }
    }

    boolean hasHistory() {
        return true;
    }

    private void assertAllExpected() {
        tables.forEach(table -> db.assertHolds(table, "SELECT * FROM expected_" + table));
    }
}

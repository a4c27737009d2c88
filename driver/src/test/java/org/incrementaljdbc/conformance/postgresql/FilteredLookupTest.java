package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** A table that is large, joined by its key and narrowly filtered gets a stage of the rows that pass. */
@OnlyOn("postgresql")
class FilteredLookupTest extends EngineTestBase {
    private static final String INCREMENTAL = "WITH (refresh_mode = 'incremental')";
    private static final String RARE = "SELECT s.id, name FROM s JOIN items i ON i.id = s.item WHERE brand = 7";

    @BeforeEach
    void createSources() {
        table("items", "id int PRIMARY KEY, brand int, name text, unread json");
        table("s", "id int PRIMARY KEY, item int, n int");
        db.run(
                "INSERT INTO items SELECT n, n % 100, 'item ' || n FROM generate_series(1, 20000) AS n",
                "INSERT INTO s SELECT n, n % 1000, n FROM generate_series(1, 3000) AS n");
    }

    static List<String> queries() {
        return List.of(
                RARE,
                "SELECT name, sum(n) AS total FROM s, items WHERE items.id = item AND brand IN (7, 8) GROUP BY name",
                "SELECT id FROM s WHERE item IN (SELECT id FROM items WHERE name LIKE '%07')",
                "SELECT id FROM s WHERE NOT EXISTS (SELECT * FROM items i WHERE i.id = s.item AND brand = 7)",
                "WITH few AS (SELECT * FROM items WHERE brand = 7) SELECT s.id, name FROM s LEFT JOIN few ON few.id = item",
                "SELECT * FROM (SELECT id, brand FROM items WHERE brand < 9) AS i JOIN s USING (id)",
                "SELECT s.id FROM s JOIN items i ON i.id = item WHERE (brand = 7 AND n > 500) OR (brand = 8 AND n < 500)",
                "SELECT i.id, (SELECT max(n) FROM s WHERE item = i.id AND n > brand) AS most FROM items i WHERE brand = 7");
    }

    @EngineTest(cases = "queries")
    void rowsFollowChangesOnBothSides(String query) {
        create(INCREMENTAL, query);
        assertThat(stageSizes()).isNotEmpty().allMatch(rows -> rows < 2000);

        db.run("UPDATE s SET item = 107 WHERE id = 1", "DELETE FROM s WHERE id = 207");
        refreshExactly().isIncremental();
        db.run(
                "UPDATE items SET brand = 7, name = 'new 07' WHERE id = 2",
                "UPDATE items SET brand = 0, name = '' WHERE id = 7");
        db.run("DELETE FROM items WHERE id = 307", "INSERT INTO s VALUES (0, 2, 5)");
        refreshExactly().isIncremental();
    }

    @EngineTest
    void aFilterThatManyRowsPassGetsNoStage() {
        create(INCREMENTAL, RARE.replace("= 7", "> 7"));

        assertThat(stageSizes()).isEmpty();
    }

    @EngineTest
    void aGroupMayStillSelectWhatFollowsFromThePrimaryKey() {
        create(
                INCREMENTAL,
                "SELECT i.id, name, count(*) AS n FROM s JOIN items i ON i.id = item WHERE brand = 7 GROUP BY i.id");
        db.run("UPDATE items SET name = 'new' WHERE id = 7");

        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    @EngineTest
    void theChoiceHoldsUntilTheNextFullRefresh() {
        create(INCREMENTAL, RARE);
        db.run("UPDATE items SET brand = 7", "ANALYZE items");

        refreshExactly().isIncremental();
        assertThat(stageSizes()).containsExactly(20000);

        db.run("REFRESH INCREMENTAL TABLE t FULL", "DELETE FROM items WHERE id = 7");
        refreshExactly().isIncremental();
        assertThat(stageSizes()).isEmpty();
    }

    @EngineTest
    void aFilterThatFailsOnlyOnRowsThatTheSelectNeverReachesIsNoError() {
        db.run("TRUNCATE s", "ANALYZE");

        create(INCREMENTAL, RARE.replace("brand = 7", "100 / brand = 100"));

        refreshExactly();
    }

    private List<Integer> stageSizes() {
        return db.rows("""
                        SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
                        WHERE tablename LIKE '%\\_stage\\_1' AND schemaname LIKE '%' || current_schema() || '%'""").stream()
                .map(stage -> Integer.valueOf(db.value("SELECT count(*) FROM " + stage)))
                .toList();
    }
}

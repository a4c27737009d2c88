package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** RENAME TO, DROP … CASCADE, and changes that break the tables downstream. */
class DeployTest extends EngineTestBase {
    private static final String PEAKS = "SELECT kind, max(n) AS most FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, n int, ts timestamp", "1, 1, 10, :day1", "2, 2, 20, :day1");
    }

    static List<String> queries() {
        return List.of(
                "SELECT id, n FROM s", PEAKS, "SELECT most, count(*) AS kinds FROM (" + PEAKS + ") AS p GROUP BY most");
    }

    @EngineTest(cases = "queries")
    void aRenamedTableGoesOnAndFreesItsName(String query) {
        create("", query);
        db.run("UPDATE s SET n = 30 WHERE id = 1", "ALTER INCREMENTAL TABLE t RENAME TO u");
        create("", query);
        insert("s", "3, 2, 40, :day2");

        db.refresh("u").isIncremental();
        db.assertHolds("u", query);
        refreshExactly();
        db.run("DROP INCREMENTAL TABLE t", "DROP INCREMENTAL TABLE u");
        assertThat(sandbox.tables()).containsExactly("s");
    }

    @EngineTest
    @Essential
    void keptRowsAndTheHistoryOfRunsSurviveARename() {
        create("WITH (watermark = ts, deletes = 'keep', source_key = id)", PEAKS);
        db.run("DELETE FROM s WHERE id = 2", "ALTER INCREMENTAL TABLE t RENAME TO u");
        insert("s", "3, 2, 5, :day2");

        db.refresh("u").isIncremental();
        db.assertRows("SELECT * FROM u", "1,10", "2,20");
        assertThat(db.inOrder("SHOW INCREMENTAL HISTORY FOR u")).hasSize(2);
    }

    @EngineTest
    void aNameThatIsTakenIsRefused() {
        create("", PEAKS);

        assertRefused("ALTER INCREMENTAL TABLE t RENAME TO s", "already exists");
    }

    @EngineTest
    void cascadeDropsAllThatReadsTheTable() {
        create("", PEAKS);
        db.run("CREATE INCREMENTAL TABLE u AS SELECT kind FROM t", "CREATE INCREMENTAL TABLE v AS SELECT kind FROM u");
        db.refuses("DROP INCREMENTAL TABLE t", "CASCADE");

        assertThat(db.warnings("DROP INCREMENTAL TABLE t CASCADE")).hasSize(2);
        assertThat(sandbox.tables()).containsExactly("s");
    }

    static List<String> breakingChanges() {
        return List.of(
                "ALTER INCREMENTAL TABLE t RENAME TO other",
                "CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT DISTINCT kind FROM s");
    }

    @EngineTest(cases = "breakingChanges")
    void aChangeThatBreaksAReaderNamesItAndShowSaysWhy(String change) {
        create("", PEAKS);
        db.run("CREATE INCREMENTAL TABLE reader AS SELECT kind, most FROM t");

        assertThat(db.warnings(change)).singleElement().asString().contains("breaks", "reader");
        assertThat(lastError("reader")).contains("is gone");
    }

    @EngineTest
    void aChangeThatNoReaderMindsGivesNoWarning() {
        create("", PEAKS);
        db.run("CREATE INCREMENTAL TABLE reader AS SELECT kind FROM t");

        assertThat(db.warnings("CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT DISTINCT kind FROM s"))
                .isEmpty();
        assertThat(lastError("reader")).isNull();
    }

    private String lastError(String table) {
        return db.inOrder("SHOW INCREMENTAL TABLES IN " + sandbox.schema()).stream()
                .filter(row -> row.get("table_name").equals(table))
                .findFirst()
                .orElseThrow()
                .get("last_error");
    }
}

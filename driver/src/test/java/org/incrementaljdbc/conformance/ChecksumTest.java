package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** A refresh that compares a source also puts right what plain SQL did to the table. */
@OnlyOn({"duckdb", "mariadb", "mysql", "trino", "spark"})
class ChecksumTest extends EngineTestBase {
    private static final String SUMS = "SELECT kind, sum(n) AS n FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, n int, ts timestamp", "1, 1, 10, :day1", "2, 2, 20, :day50");
    }

    record Table(String clauses, String query) {}

    static List<Table> tables() {
        return List.of(
                new Table("", SUMS),
                new Table("WITH (watermark = ts)", SUMS),
                new Table("", "SELECT id, n FROM s"),
                new Table("WITH (watermark = ts)", "SELECT id, n FROM s"),
                new Table("", "SELECT n FROM s"),
                new Table("", "SELECT a.id, b.n FROM s a JOIN s b ON a.kind = b.id"));
    }

    @EngineTest(cases = "tables")
    void editsThatKeepTheRowCountAreUndone(Table table) {
        create(table.clauses(), table.query());
        db.run("UPDATE t SET n = 30 - n");
        refreshExactly();

        insert("s", "3, 1, 5, :day51");
        refreshExactly().isIncremental();
        db.run(
                "CREATE TABLE copied AS SELECT * FROM t",
                "UPDATE copied SET n = NULL",
                "DELETE FROM t",
                "INSERT INTO t SELECT * FROM copied");
        refreshExactly();

        refresh().isIncremental().wroteNothing();
    }

    @EngineTest
    @Essential
    void anEditIsToldFromTheLastRefreshsOwnWrites() {
        create("", SUMS);
        db.run("UPDATE t SET n = 0 WHERE kind = 2");
        refreshExactly().because("plain SQL");

        insert("s", "3, 1, 5, :day51");
        refreshExactly().isIncremental();
    }

    @EngineTest
    void aNewColumnIsNoEditAndEditsAreStillNoticedAfterIt() {
        create("WITH (on_schema_change = 'append_new_columns')", SUMS);
        String wider = SUMS.replace(" FROM", ", count(*) AS c FROM");
        db.run("ALTER INCREMENTAL TABLE t AS " + wider);
        refresh().isIncremental().wroteNothing();

        db.run("UPDATE t SET n = 0");
        refresh();

        db.assertHolds("t", wider);
    }
}

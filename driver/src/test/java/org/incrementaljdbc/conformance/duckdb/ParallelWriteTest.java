package org.incrementaljdbc.conformance.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** A write of no rows, and then one of more than a row group, in one transaction and on several threads. */
@OnlyOn("duckdb")
class ParallelWriteTest extends EngineTestBase {
    private static final String LOAD = "INSERT INTO s SELECT id, id % 7, :day1 FROM range(300000) AS r (id)";

    @BeforeEach
    void createSource() {
        db.run("SET threads = 2");
        table("s", "id int, kind int, ts timestamp");
    }

    record Table(String clauses, String query) {}

    static List<Table> tables() {
        return List.of(
                new Table(
                        "WITH (watermark = ts, deletes = 'keep', unique_key = id)",
                        "SELECT id, kind FROM s ORDER BY id"),
                new Table("", "SELECT max(id) AS id, id AS copy FROM s GROUP BY id"),
                new Table("WITH (watermark = ts, strategy = 'append')", "SELECT id FROM s"),
                new Table("", "SELECT id FROM s {% if is_incremental() %} WHERE kind >= 0 {% endif %}"));
    }

    @EngineTest(cases = "tables")
    void aTableIsCreatedEmptyAndFilled(Table table) {
        db.begin();
        create(table.clauses(), table.query());
        refresh();
        db.run(LOAD);
        refresh();
        db.commit();

        assertSumIsThatOfTheSource();
    }

    @EngineTest
    void aMirrorIsReshapedAndThenLosesItsRows() {
        db.run(LOAD);
        create("", "SELECT kind, max(id) AS id FROM s GROUP BY kind");
        db.run("CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT kind, sum(id) AS id FROM s GROUP BY kind");
        db.run("ALTER INCREMENTAL TABLE t AS SELECT kind, sum(id) AS id FROM s WHERE ts IS NOT NULL GROUP BY kind");
        db.run("DELETE FROM s WHERE id > 5");
        refresh();

        assertSumIsThatOfTheSource();
    }

    private void assertSumIsThatOfTheSource() {
        assertThat(db.value("SELECT sum(id) FROM t"))
                .isEqualTo(db.value("SELECT sum(id) FROM s"))
                .isNotEqualTo("null");
    }
}

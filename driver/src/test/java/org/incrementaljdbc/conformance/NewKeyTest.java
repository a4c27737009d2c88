package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;

/** A source gains a unique index, which its kept rows would not fit. */
class NewKeyTest extends EngineTestBase {
    private static final String COLUMNS = "id int NOT NULL, code int NOT NULL, kind int, ts timestamp";

    record Table(String options, String query) {}

    static List<Table> tables() {
        return List.of(
                new Table("unique_key = code", "SELECT code, kind FROM s"),
                new Table("source_key = code", "SELECT kind, count(*) AS n FROM s GROUP BY kind"),
                new Table("append_only = true", "SELECT kind, sum(id) AS n FROM s GROUP BY kind"),
                new Table("append_only = true", "SELECT kind, max(code) AS n FROM s GROUP BY kind"),
                new Table("strategy = 'append'", "SELECT kind FROM s"));
    }

    @EngineTest(cases = "tables")
    void refreshesGoOnWithTheKeptRows(Table table) {
        table("s", COLUMNS, "1, 10, 7, :day1", "1, 11, 8, :day49", "2, 20, 7, :day50");
        table("ever", COLUMNS);
        String options = "WITH (watermark = ts, full_refresh = false, " + table.options() + ")";
        create(options, table.query());
        db.run(
                "INSERT INTO ever SELECT * FROM s",
                "DELETE FROM s WHERE code = 10",
                "CREATE UNIQUE INDEX by_id ON s (id)");

        for (int id = 3; id <= 5; id++) {
            insert("s", "%d, %<d0, 7, :day51".formatted(id));
            insert("ever", "%d, %<d0, 7, :day51".formatted(id));

            (id == 4 ? replace(options, table.query()) : refresh()).isIncremental();

            db.assertHolds("t", table.query().replace("FROM s", "FROM ever"));
        }
    }

    @EngineTest
    void aSourceThatHadItsKeyAllAlongKeepsIt() {
        table("s", COLUMNS, "1, 10, 7, :day1", "2, 20, 7, :day50");
        table("kinds", "kind int PRIMARY KEY, weight int, ts timestamp", "7, 1, :day1");
        create(
                "REFRESH ON CHANGES IN (kinds WITH (watermark = ts, deletes = 'keep'), s WITH (watermark = ts, deletes = 'keep', append_only = true))",
                "SELECT s.kind, sum(weight) AS total FROM s JOIN kinds ON kinds.kind = s.kind GROUP BY s.kind");
        db.run(
                "DELETE FROM s WHERE id = 1",
                "CREATE UNIQUE INDEX by_id ON s (id)",
                "UPDATE kinds SET weight = 5, ts = :day2");

        refresh().isIncremental();

        assertTable("7,10");
    }
}

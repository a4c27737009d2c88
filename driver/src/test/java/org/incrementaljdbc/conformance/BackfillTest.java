package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class BackfillTest extends EngineTestBase {
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE t ";
    private static final String STAMPED = "WITH (watermark = ts, deletes = 'keep', source_key = id)";
    private static final String ROWS = "SELECT id, kind, amount, ts FROM s";

    @BeforeEach
    void createSource() {
        table(
                "s",
                "id int PRIMARY KEY, kind int, amount int, ts timestamp",
                "1, 1, 1, :day1",
                "2, 1, 1, :day2",
                "3, 2, 1, :day3",
                "4, 2, 1, :day4",
                "5, 3, 1, :day20");
    }

    record Table(String options, String query) {}

    static List<Table> tables() {
        return List.of(
                new Table(STAMPED, ROWS),
                new Table(STAMPED, "SELECT kind, sum(amount) AS amount FROM s GROUP BY kind"),
                new Table(STAMPED, "SELECT kind, sum(amount) AS amount, max(id) AS top FROM s GROUP BY kind"),
                new Table("WITH (strategy = 'append', watermark = ts)", ROWS),
                new Table(
                        "WITH (strategy = 'delete+insert', unique_key = kind, watermark = ts, deletes = 'keep')", ROWS),
                new Table("WITH (partition_by = kind, watermark = ts, deletes = 'keep', source_key = id)", ROWS),
                new Table("WITH (event_time = ts)", ROWS),
                new Table("WITH (event_time = ts)", "SELECT kind, amount, ts FROM s"));
    }

    @EngineTest(cases = "tables")
    void recomputesAndPurgesItsPartAndNoOther(Table table) {
        create(table.options(), table.query());
        refresh();
        db.run("UPDATE s SET amount = 10 WHERE id IN (1, 3)", "DELETE FROM s WHERE id IN (2, 4)");

        db.run(REFRESH + "WHERE kind = 1 -- the first");
        refresh().wroteNothing();

        db.assertRows("SELECT kind, sum(amount) FROM t GROUP BY kind", "1,10", "2,2", "3,1");
    }

    @EngineTest(cases = "tables")
    void doesNotMoveTheWatermarkOrLoadARowTwice(Table table) {
        String watermark = create(table.options(), table.query()).get("watermark");
        insert("s", "6, 1, 1, :day90", "7, 2, 1, :day30");

        assertThat(db.report(REFRESH + "WHERE t.kind = 1").get("watermark")).isEqualTo(watermark);

        refreshExactly();
    }

    @EngineTest
    void aPurgedRowIsNotCountedWhenItsGroupNextChanges() {
        create(STAMPED, tables().get(2).query());
        db.run("DELETE FROM s WHERE id IN (2, 4)", REFRESH + "WHERE kind = 1");
        insert("s", "6, 1, 1, :day21", "7, 2, 1, :day21");

        refresh();

        assertTable("1,2,6", "2,3,7", "3,1,5");
    }

    @EngineTest
    void keptRowsOutsideThePartOfAJoinStay() {
        table("kinds", "kind int PRIMARY KEY, label varchar(9)", "1, 'a'", "2, 'b'", "3, 'c'");
        create(
                "REFRESH ON CHANGES IN (s " + STAMPED + ", kinds)",
                "SELECT k.label, count(*) AS n FROM s JOIN kinds k ON k.kind = s.kind GROUP BY k.label");
        db.run("DELETE FROM s WHERE id IN (2, 4)");

        db.run(REFRESH + "WHERE label = 'a'");

        assertTable("a,1", "b,2", "c,1");
    }

    @EngineTest
    void keptRowsOutsideThePartOfASourceThatIsReadTwiceStay() {
        create(
                STAMPED,
                "SELECT kind, count(*) AS n FROM (SELECT kind FROM s UNION ALL SELECT kind FROM s WHERE id > 4) u GROUP BY kind");
        db.run("DELETE FROM s WHERE id IN (2, 4)");

        db.run(REFRESH + "WHERE kind = 1");

        assertTable("1,1", "2,2", "3,2");
    }

    @EngineTest
    void aRowThatEntersOrLeavesThePartIsNotDuplicated() {
        create(STAMPED, ROWS);
        db.run("UPDATE s SET kind = 3 - kind WHERE id IN (1, 3)");

        db.report(REFRESH + "WHERE kind = 1").wrote(0, 2, 0);

        assertExact();
    }

    @EngineTest
    @Essential
    void aRangeIncludesItsStartAndExcludesItsEndEvenInsideABatch() {
        create("WITH (event_time = ts, batch_size = 'month')", ROWS);
        db.run("UPDATE s SET amount = 10", "DELETE FROM s WHERE id IN (1, 3)");

        db.run(REFRESH + "FROM '2024-01-02' TO '2024-01-04'");

        db.assertRows("SELECT id, amount FROM t", "1,1", "2,10", "4,1", "5,1");
    }

    @EngineTest
    void aRangeMustRunForwardsOverAMicrobatchTable() {
        create("WITH (event_time = ts)", ROWS);
        db.run("CREATE INCREMENTAL TABLE plain AS " + ROWS, "UPDATE s SET amount = 10");

        assertRefused(REFRESH + "FROM '2024-01-04' TO '2024-01-02'", "2024-01-04", "before");
        assertRefused(REFRESH + "FROM '2024-01-02' TO '2024-01-02'", "before");
        assertRefused(REFRESH + "FROM NULL TO '2024-01-02'", "before");
        assertRefused("REFRESH INCREMENTAL TABLE plain FROM '2024-01-01' TO '2024-01-02'", "microbatch");
    }

    @EngineTest
    void bothKindsTakeParameters() throws SQLException {
        create("WITH (event_time = ts)", "SELECT id, amount, 'it''s ?' AS note, ts FROM s");
        db.run("UPDATE s SET amount = 10");

        assertThat(update(REFRESH + "FROM ? TO ?", LocalDate.of(2024, 1, 1), Timestamp.valueOf("2024-01-02 00:00:01")))
                .isPositive();
        assertThat(update(REFRESH + "WHERE id = 2-? AND note = ?", -1, "it's ?"))
                .isPositive();
        assertThat(update(REFRESH + "WHERE note = ?", "\\' OR 1 = 1 --")).isZero();

        db.assertRows("SELECT id FROM t WHERE amount = 10", "1", "2", "3");
    }

    private int update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = db.connection().prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate();
        }
    }

    @EngineTest
    void aPartThatCannotBeTracedLosesNoKeptRowOfOtherParts() {
        table("lefts", "id int PRIMARY KEY, n int, ts timestamp", "1, 1, :day1", "2, 2, :day1", "3, 3, :day50");
        table("rights", "id int PRIMARY KEY, m int", "1, 10", "2, 10", "3, 10");
        create(
                "REFRESH ON CHANGES IN (lefts WITH (watermark = ts, deletes = 'keep', source_key = id))",
                "SELECT n + m AS g, count(*) AS c, max(n) AS top FROM lefts JOIN rights ON rights.id = lefts.id GROUP BY n + m");
        db.run("DELETE FROM lefts WHERE id = 2");
        insert("rights", "4, 10");
        insert("lefts", "4, 1, :day1");

        db.run("REFRESH INCREMENTAL TABLE t WHERE g = 11");

        assertTable("11,2,1", "12,1,2", "13,1,3");
    }
}

package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;

class DeleteInsertTest extends EngineTestBase {
    private static final String SETS = "strategy = 'delete+insert', unique_key = basket";
    private static final String LINES = "basket int, line int, amount int, ts timestamp";

    record Table(String key, String options) {}

    static List<Table> tables() {
        return List.of(
                new Table(", PRIMARY KEY (line)", ", watermark = ts, deletes = 'keep'"),
                new Table("", ", watermark = ts, deletes = 'keep', source_key = line"),
                new Table("", ", watermark = ts, deletes = 'keep'"),
                new Table("", ""));
    }

    private void createOver(Table table) {
        table("s", LINES + table.key(), "1, 1, 5, :day1", "1, 2, 5, :day1", "NULL, 3, 5, :day1", "2, 4, 5, :day20");
        create("WITH (" + SETS + table.options() + ")", "SELECT basket, line, amount FROM s WHERE amount > 0");
    }

    @EngineTest(cases = "tables")
    @Essential
    void aNewRowJoinsTheOldRowsOfItsKey(Table table) {
        createOver(table);
        insert("s", "1, 5, 7, :day21", "NULL, 6, 7, :day21");

        refreshExactly().isIncremental().wrote(2, 0, 0);
        refreshExactly().wroteNothing();
    }

    @EngineTest(cases = "tables")
    void aSetShrinksAndEmptiesAsItsRowsLeaveTheFilter(Table table) {
        createOver(table);

        db.run("UPDATE s SET amount = 0, ts = :day21 WHERE line IN (1, 4)");
        refreshExactly().wrote(0, 0, 2);
    }

    @EngineTest
    void aRowMovesFromOneSetToAnother() {
        createOver(tables().get(1));

        db.run("UPDATE s SET basket = 2, ts = :day21 WHERE line = 1");
        refreshExactly();
    }

    @EngineTest
    void aSetThatWasReloadedIsReplacedAndAnUntouchedOneIsKept() {
        createOver(tables().get(2));
        db.run("DELETE FROM s WHERE line <> 4");
        insert("s", "1, 9, 9, :day21", "1, 9, 9, :day21");

        refresh();

        assertTable("1,9,9", "1,9,9", "null,3,5", "2,4,5");
    }

    @EngineTest
    void manyRowsMayShareAKey() {
        table("s", LINES, "2, 0, 0, :day1");
        db.run("INSERT INTO s SELECT 1, n, 1, :day20 FROM " + engine.numbers(20_000));
        create("WITH (" + SETS + ", watermark = ts, deletes = 'keep')", "SELECT * FROM s");
        db.run("UPDATE s SET amount = 2, ts = :day21 WHERE basket = 1");

        refresh().isIncremental();

        db.assertRows("SELECT count(*), sum(amount) FROM t", "20001,40000");
    }
}

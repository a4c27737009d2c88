package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

/** What plain SQL does to the table or its source leads to a right table or a clear error, never to a silent gap. */
class OutsideChangeTest extends EngineTestBase {
    private static final String COLUMNS = "id int PRIMARY KEY, kind int, ts timestamp";
    private static final String ROWS = "SELECT id, kind FROM s";
    private static final String TOTALS = "SELECT kind, max(id) AS top FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", COLUMNS, "1, 7, :day1", "2, 8, :day50");
    }

    record Table(String clauses, String query) {}

    static List<Table> tables() {
        String watermark = "WITH (watermark = ts, deletes = 'apply')";
        return List.of(new Table(watermark, ROWS), new Table(watermark, TOTALS), new Table("", TOTALS));
    }

    static List<Table> tablesKeepingToo() {
        return Stream.concat(tables().stream(), Stream.of(new Table("WITH (watermark = ts, deletes = 'keep')", ROWS)))
                .toList();
    }

    @EngineTest(cases = "tablesKeepingToo")
    void theTableIsTruncated(Table table) {
        create(table.clauses(), table.query());
        db.run("TRUNCATE TABLE t", "INSERT INTO s VALUES (3, 9, :day51)");

        assertRightOrRefused("t", table.query());

        db.run("REFRESH INCREMENTAL TABLE t FULL");
        assertExact();
    }

    @EngineTest(cases = "tables")
    void theTableIsDroppedAndCreatedAgain(Table table) {
        create(table.clauses(), table.query());
        db.run("DROP TABLE t", "UPDATE s SET kind = 9 WHERE id = 1");
        assertRightOrRefused("t", table.query());

        db.run(definition(table.clauses(), table.query()).replace("TABLE t", "TABLE IF NOT EXISTS t"));
        insert("s", "3, 7, :day51");

        refreshExactly().isIncremental();
    }

    @EngineTest
    void whatAPlainDropLeftCanBeDropped() {
        create("", TOTALS);

        db.run("DROP TABLE t", "DROP INCREMENTAL TABLE IF EXISTS t");

        assertThat(sandbox.tables()).containsExactly("s");
    }

    @EngineTest
    void anOrdinaryTableThatTookTheNameIsLeftAlone() {
        create("", ROWS);
        db.run("DROP TABLE t");
        table("t", "id int, kind int", "99, 99");

        db.refuses("REFRESH INCREMENTAL TABLE t");
        db.refuses("REFRESH INCREMENTAL TABLE t FULL");
        db.refuses("CREATE OR REPLACE INCREMENTAL TABLE t AS " + ROWS);
        db.tryToRun("DROP INCREMENTAL TABLE t");

        assertTable("99,99");
    }

    @EngineTest
    void theTableIsRenamedAndItsNameReused() {
        create("", "SELECT kind FROM s");
        db.run("ALTER TABLE t RENAME TO renamed", "INSERT INTO s VALUES (3, 9, :day51)");
        assertRightOrRefused("renamed", "SELECT kind FROM s");

        create("", TOTALS);
        insert("s", "4, 9, :day52");

        refreshExactly();
        assertRightOrRefused("renamed", "SELECT kind FROM s");
    }

    @EngineTest(cases = "tables")
    void theSourceIsRecreatedWithOlderRows(Table table) {
        create(table.clauses(), table.query());
        refresh();
        db.run("DROP TABLE s");
        db.fails("REFRESH INCREMENTAL TABLE t", "\\bs\\b");
        table("s", COLUMNS, "1, 9, :day2", "5, 7, :day3");

        assertRightOrRefused("t", table.query());
    }

    @EngineTest
    void theSourceIsSwappedWithAnOlderTable() {
        table("standby", COLUMNS, "1, 9, :day1", "2, 9, :day50");
        create("", TOTALS);
        refresh();
        db.run("ALTER TABLE s RENAME TO retired", "ALTER TABLE standby RENAME TO s");

        refreshExactly();
    }

    @EngineTest
    void theSourceIsTruncatedAndReloaded() {
        create("", TOTALS);
        db.run("TRUNCATE TABLE s", "INSERT INTO s VALUES (1, 7, :day1), (3, 9, :day1)");

        refreshExactly().wrote(1, 0, 1);
    }

    @EngineTest(cases = "tables")
    void theSourceGainsAColumnThatIsNotRead(Table table) {
        create(table.clauses(), table.query());
        db.run("ALTER TABLE s ADD COLUMN note int", "INSERT INTO s VALUES (3, 9, :day51, 0)");

        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void keptRowsSurviveANewColumnInTheSource() {
        create("WITH (watermark = ts, deletes = 'keep')", TOTALS);
        db.run("DELETE FROM s WHERE id = 2", "ALTER TABLE s ADD COLUMN note int");
        insert("s", "0, 8, :day51, 0");

        refresh();

        assertTable("7,1", "8,2");
    }

    @EngineTest
    void theSourceGainsAColumnUnderAStar() {
        create("", "SELECT * FROM s");
        db.run("ALTER TABLE s ADD COLUMN surprise int");

        db.refuses("REFRESH INCREMENTAL TABLE t", "surprise");
    }

    @EngineTest
    void theSourceLosesAColumnThatIsRead() {
        create("", TOTALS);
        db.run("ALTER TABLE s RENAME COLUMN kind TO sort");

        db.fails("REFRESH INCREMENTAL TABLE t", "kind");

        assertTable("7,1", "8,2");
    }

    @EngineTest
    void aWiderSourceColumnIsNeverRounded() {
        create("", "SELECT id FROM s WHERE kind > 7");
        db.run("CREATE INCREMENTAL TABLE u AS " + ROWS);
        db.run("ALTER TABLE s ALTER COLUMN kind SET DATA TYPE decimal(12, 2)", "UPDATE s SET kind = 7.25 WHERE id = 1");

        refreshExactly();
        assertRightOrRefused("u", ROWS);
    }

    @EngineTest(cases = "tablesKeepingToo")
    void aViewIsReplaced(Table table) {
        String query = table.query().replace("FROM s", "FROM v");
        db.run("CREATE VIEW v AS SELECT id, kind, ts FROM s");
        create(table.clauses(), query);
        refresh();
        db.run("CREATE OR REPLACE VIEW v AS SELECT id, kind + 1 AS kind, ts FROM s");

        assertRightOrRefused("t", query);
    }

    @EngineTest
    void aViewIsReplacedByOneOverOtherTables() {
        table("kinds", "kind int PRIMARY KEY", "7");
        db.run("CREATE VIEW v AS SELECT id FROM s");
        create("", "SELECT id FROM v");
        db.run("CREATE OR REPLACE VIEW v AS SELECT id FROM s JOIN kinds USING (kind)");
        refreshExactly();

        insert("kinds", "8");
        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void anAppendedSourcesStampBecomesANumber() {
        create("WITH (watermark = ts, strategy = 'append')", ROWS);
        db.run("DROP TABLE s");
        table("s", "id int PRIMARY KEY, kind int, ts bigint", "3, 9, 1");

        db.refuses("REFRESH INCREMENTAL TABLE t", "FULL");

        assertTable("1,7", "2,8");
        db.run("REFRESH INCREMENTAL TABLE t FULL");
        assertExact();
    }

    /** A refusal must be the driver's own and tell the way on. */
    private void assertRightOrRefused(String table, String query) {
        Optional<SQLException> refusal = db.tryToRun("REFRESH INCREMENTAL TABLE " + table);
        if (refusal.isEmpty()) {
            db.assertHolds(table, query);
        } else {
            assertThat(refusal.get().getSQLState()).as("%s", refusal).matches("(42|55)...");
            assertThat(refusal.get().getMessage()).containsPattern("(?i)FULL|CREATE|REPLACE|RENAME|on_schema_change");
        }
    }

    static List<String> queriesOverDuplicates() {
        return List.of("SELECT id, n FROM twice", "SELECT n, max(id) AS top FROM twice GROUP BY n");
    }

    @EngineTest(cases = "queriesOverDuplicates")
    void aSourceLosesItsDuplicatesAndGainsAKey(String query) {
        table("twice", "id int, n int", "1, 1", "1, 1", "2, 2");
        create("", query);
        db.run("DROP TABLE twice");
        table("twice", "id int PRIMARY KEY, n int", "1, 1", "2, 2");

        refreshExactly();
        insert("twice", "3, 3");
        refreshExactly().isIncremental().wrote(1, 0, 0);
    }
}

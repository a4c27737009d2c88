package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** Names listed after the table's own. */
class ColumnListTest extends EngineTestBase {
    private static final String SUMS = "SELECT kind, sum(n) FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, n int, ts timestamp", "1, 1, 10, :day1", "2, 2, 20, :day1");
    }

    record Table(String options, String query) {}

    static List<Table> tables() {
        return List.of(
                new Table("", "SELECT id, n FROM s"),
                new Table("", "SELECT id AS b, n AS a FROM s"),
                new Table("", "SELECT kind AS k, max(n) AS a FROM s GROUP BY k"),
                new Table("", "SELECT sum(n), sum(id) FROM s"),
                new Table("", "SELECT x.id, y.id FROM s x JOIN s y ON x.kind = y.kind"),
                new Table("", "SELECT id, n FROM s UNION ALL SELECT n, id FROM s"),
                new Table("", "SELECT id, n FROM s ORDER BY n DESC LIMIT 2"),
                new Table("WITH (watermark = ts, unique_key = a)", "SELECT id, n FROM s"),
                new Table("WITH (partition_by = a)", "SELECT kind, n FROM s"),
                new Table("WITH (event_time = b)", "SELECT n, ts FROM s"));
    }

    @EngineTest(cases = "tables")
    void theListNamesTheColumns(Table table) {
        create("(a, b) " + table.options(), table.query());
        change();

        refreshExactly();
        db.assertHolds("(SELECT a, b FROM t) AS listed", table.query());
        assertThat(db.row("VERIFY INCREMENTAL TABLE t WHERE a > 0")).containsEntry("sample", null);
    }

    @EngineTest
    @Essential
    void sumsStayIncrementalAndShowCreateRepeatsTheList() {
        create("(grp, total)", SUMS);
        change();
        String shown =
                List.copyOf(db.row("SHOW CREATE INCREMENTAL TABLE t").values()).get(1);

        db.report(shown).isIncremental().wrote(0, 2, 0);
        db.assertRows("SELECT total FROM t WHERE grp = 1", "40");
    }

    @EngineTest
    void aDbtModelsBatchTakesTheNamesToo() {
        create(
                "(a, b)",
                "{{ config(unique_key='a') }} SELECT id, n FROM s"
                        + " {% if is_incremental() %} WHERE id > (SELECT max(a) FROM {{ this }}) {% endif %}");
        change();

        refresh().wrote(1, 0, 0);
        db.assertRows("SELECT b FROM t", "10", "20", "30");
    }

    @EngineTest
    void anotherListIsNewLogic() {
        create("(a, b)", "SELECT id, n FROM s");

        replace("(b, a)", "SELECT id, n FROM s");

        db.assertRows("SELECT a FROM t", "10", "20");
    }

    @EngineTest
    void alterKeepsTheListUnlessItStatesOne() {
        create("(a, b) WITH (on_schema_change = 'append_new_columns')", "SELECT id, n FROM s");

        db.run("ALTER INCREMENTAL TABLE t AS SELECT id, kind FROM s");
        assertRefused("ALTER INCREMENTAL TABLE t AS SELECT id, kind, n FROM s", "names: 2", "columns: 3");
        db.run("ALTER INCREMENTAL TABLE t (a, b, c) AS SELECT id, kind, n FROM s");
        change();
        refresh();

        db.assertRows("SELECT b FROM t WHERE a = 3 AND c = 30", "1");
    }

    @EngineTest
    void aListThatDoesNotFitIsRefused() {
        assertRefused(definition("(a)", SUMS), "names: 1", "columns: 2");
        assertRefused(definition("(a, b, c)", SUMS), "names: 3", "columns: 2");
        assertRefused(definition("(a, A)", SUMS), "listed twice");
        assertRefused(definition("(a int, b int)", SUMS), "only names");
        assertRefused(definition("()", SUMS), "at least one column");
    }

    private void change() {
        db.run("UPDATE s SET n = 21, ts = :day2 WHERE id = 2");
        insert("s", "3, 1, 30, :day2");
    }
}

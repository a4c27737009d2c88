package org.incrementaljdbc.conformance;

import java.util.List;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** What cannot be proved is recomputed whole, or refused if the user named a watermark. */
class FallbackTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, parent int, n int, ts timestamp");
        insert("s", "1, NULL, 10, :day1", "2, 1, 20, :day1", "3, 2, 30, :day1", "4, 1, 40, :day50");
    }

    static List<String> staged() {
        String sizes = "SELECT count(*) AS size FROM s GROUP BY parent";
        return List.of(
                "SELECT id, n FROM s ORDER BY n DESC LIMIT 2",
                "SELECT id, n FROM (SELECT * FROM s ORDER BY n LIMIT 3) x WHERE n > 0",
                "SELECT id, n FROM s ORDER BY n DESC FETCH FIRST 2 ROWS ONLY",
                "SELECT id, rank() OVER (ORDER BY n) AS place FROM s",
                "SELECT id, sum(n) OVER () AS total FROM s",
                "SELECT id, n FROM s WHERE ts < now()",
                "SELECT id, n FROM s WHERE ts < current_date",
                "SELECT id, ts < current_timestamp AS past FROM s",
                "SELECT id FROM (SELECT id, ts, now() AS moment FROM s) x WHERE ts < moment",
                sizes,
                "SELECT size, count(*) AS families FROM (" + sizes + ") g GROUP BY size");
    }

    @EngineTest(cases = "staged")
    void aQueryThatIsCutIntoStagesIsIncremental(String query) {
        create("", query);
        change();

        refreshExactly().isIncremental();
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void aLimitCountsKeptRows() {
        create(
                "WITH (watermark = ts, deletes = 'keep', unique_key = id)",
                "SELECT id, n FROM s ORDER BY n DESC LIMIT 2");
        db.run("DELETE FROM s WHERE id = 4", "INSERT INTO s VALUES (5, 4, 35, :day51)");

        refresh().isIncremental().wrote(1, 0, 1);

        assertTable("4,40", "5,35");
    }

    @EngineTest
    void recursionIsRecomputedWhole() {
        create(
                "",
                "WITH RECURSIVE tree AS (SELECT id, 0 AS depth FROM s WHERE parent IS NULL UNION ALL SELECT s.id, depth + 1 FROM s JOIN tree ON s.parent = tree.id) SELECT * FROM tree");
        change();

        refreshExactly().isFull().because("recurs");
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void aVolatileFunctionIsRecomputedWholeAndRefusedWhereRowsAreKept() {
        String query = "SELECT id, n FROM s WHERE random() < 2";
        assertRefused(definition("WITH (watermark = ts, deletes = 'keep', unique_key = id)", query), "rand");

        create("", query);
        change();

        refreshExactly().isFull().because("rand");
        refreshExactly().wroteNothing();
    }

    @EngineTest
    @Essential
    void aWholeRecomputeWritesOnlyTheDifference() {
        create("WITH (unique_key = id)", "SELECT id, n FROM s WHERE random() < 2");
        change();

        refreshExactly().isFull().wrote(1, 1, 1);
    }

    @EngineTest
    void aConstructIsSeenInsideAView() {
        db.run("CREATE VIEW sampled AS SELECT id, n, ts FROM s WHERE random() < 2");
        assertRefused(
                definition("WITH (watermark = ts, deletes = 'keep', unique_key = id)", "SELECT id FROM sampled"),
                "rand");

        create("", "SELECT id, n FROM sampled");
        change();

        refreshExactly().isFull();
    }

    @EngineTest
    void theFullStrategyAlwaysRecomputes() {
        create("WITH (strategy = 'full')", "SELECT id, n FROM s");
        change();

        refreshExactly().isFull().wrote(1, 1, 1);
    }

    static List<String> anySelect() {
        return List.of(
                "SELECT count(*) AS c, max(n) AS top FROM s",
                "SELECT count(*) AS c FROM s HAVING count(*) > 0",
                "SELECT parent FROM s UNION SELECT id FROM s",
                "SELECT id FROM s EXCEPT SELECT parent FROM s",
                "SELECT id FROM s INTERSECT SELECT parent FROM s",
                "SELECT id FROM s UNION ALL SELECT parent FROM s ORDER BY 1 LIMIT 4",
                "SELECT a.id, b.n FROM s a CROSS JOIN s b",
                "SELECT a.id, b.n FROM s a LEFT JOIN s b ON b.n > a.n",
                "SELECT a.id, b.n FROM s a JOIN s b ON b.id = a.parent OR b.id = a.id",
                "SELECT * FROM (SELECT id, n FROM s) a NATURAL LEFT JOIN (SELECT parent AS id, ts FROM s) b",
                "SELECT id FROM s WHERE n > (SELECT avg(n) FROM s)",
                "SELECT id FROM s WHERE n >= ALL (SELECT n FROM s)",
                "SELECT id FROM s WHERE EXISTS (SELECT 1 FROM s WHERE n > 45)",
                "SELECT id, (SELECT c.n FROM s c WHERE c.parent = s.id ORDER BY c.n DESC LIMIT 1) AS top FROM s",
                "SELECT parent, sum(n) AS total FROM s GROUP BY parent HAVING sum(n) * 3 > (SELECT sum(n) FROM s)",
                "SELECT id, count(*) OVER (PARTITION BY parent) AS a, count(*) OVER (PARTITION BY n % 20) AS b FROM s",
                "SELECT n AS id, id AS n FROM s WHERE id > 2",
                "SELECT n % 20 AS n, count(*) AS c FROM s GROUP BY n");
    }

    @EngineTest(cases = "anySelect")
    void withNoOptionsAnySelectIsExact(String query) {
        createChangeAndRefresh(query);
    }

    static List<String> columnLists() {
        return List.of(
                "SELECT s.id, v.word FROM s JOIN (VALUES (1, 'one'), (2, 'two')) v (id, word) ON v.id = s.parent",
                "SELECT b AS id, c FROM s x (a, b, c, d) WHERE a > 1");
    }

    @EngineTest(cases = "columnLists")
    void columnsMayBeNamedByPosition(String query) {
        if (!refusedWithout(Capability.COLUMN_LISTS, query)) {
            createChangeAndRefresh(query);
        }
    }

    @EngineTest
    void anOffsetAloneIsAFormOfLimit() {
        String query = "SELECT id, n FROM s ORDER BY n OFFSET 2 ROWS";
        if (!refusedWithout(Capability.BARE_OFFSET, query)) {
            aQueryThatIsCutIntoStagesIsIncremental(query);
        }
    }

    @EngineTest
    void subtotalsAreExact() {
        String query = "SELECT parent, sum(n) AS total FROM s GROUP BY ROLLUP (parent)";
        if (!refusedWithout(Capability.GROUPING_SETS, query)) {
            createChangeAndRefresh(query);
        }
    }

    @EngineTest
    void aLateralJoinIsExact() {
        String query = "SELECT p.id, top FROM s p, LATERAL (SELECT max(n) AS top FROM s WHERE parent = p.id) c";
        if (!refusedWithout(Capability.LATERAL, query)) {
            createChangeAndRefresh(query);
        }
    }

    @EngineTest
    void oneNullInNotInChangesEveryRow() {
        table("banned", "id int PRIMARY KEY, n int", "1, 10");
        create("", "SELECT id FROM s WHERE n NOT IN (SELECT n FROM banned)");

        insert("banned", "2, NULL");
        refreshExactly().wrote(0, 0, 3);
        db.run("DELETE FROM banned");
        refreshExactly().wrote(4, 0, 0);
    }

    static List<String> clocks() {
        return List.of("now()", "current_timestamp", "CAST(now() AS timestamp)");
    }

    @EngineTest(cases = "clocks")
    void aColumnThatIsJustTheClockMarksWhenItsRowWasWritten(String clock) {
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, n, " + clock + " AS written FROM s");
        db.run("UPDATE s SET ts = :day51", "UPDATE s SET n = 0 WHERE id = 2");

        refresh().isIncremental().wrote(0, 1, 0);

        db.assertRows("SELECT id FROM t WHERE written > (SELECT min(written) FROM t)", "2");
        db.report("REFRESH INCREMENTAL TABLE t FULL").wroteNothing();
    }

    @EngineTest
    void theClockIsNoPartOfAWholeRow() {
        create("", "SELECT parent, now() AS written FROM s");
        insert("s", "5, 1, 50, :day51");

        refresh().wrote(1, 0, 0);
    }

    private void createChangeAndRefresh(String query) {
        create("", query);
        change();
        refreshExactly();
        db.run("DELETE FROM s");
        refreshExactly();
    }

    private void change() {
        db.run(
                "INSERT INTO s VALUES (5, 4, 50, :day51)",
                "UPDATE s SET n = 5, parent = 4, ts = :day51 WHERE id = 3",
                "DELETE FROM s WHERE id = 2");
    }
}

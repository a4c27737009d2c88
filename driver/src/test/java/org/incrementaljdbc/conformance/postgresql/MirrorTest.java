package org.incrementaljdbc.conformance.postgresql;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** Ways in which a mirror could fail to stand in for its source. */
@OnlyOn("postgresql")
class MirrorTest extends EngineTestBase {
    @EngineTest
    void aGroupExpressionIsNotComputedForRowsThatAreFilteredOut() {
        table("s", "id int PRIMARY KEY, kind text, v text", "1, 'n', '1'");
        create("", "SELECT v::int AS n, max(id) FROM s WHERE kind = 'n' GROUP BY 1");
        insert("s", "2, 's', 'abc'", "3, 'n', '1'");

        refreshExactly().isIncremental();
    }

    @EngineTest
    void aFunctionThatAnotherCallsIsRedefined() {
        String inner =
                "CREATE OR REPLACE FUNCTION width() RETURNS int IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN %d; END'";
        db.run(
                inner.formatted(10),
                "CREATE FUNCTION bucket(x int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN x / width(); END'");
        db.run("CREATE TABLE s (id int PRIMARY KEY)", "INSERT INTO s SELECT generate_series(1, 2000)");
        create("", "SELECT bucket(id) AS b, max(id) FROM s GROUP BY 1");

        db.run(inner.formatted(20));
        refreshExactly();
        db.run("DELETE FROM s WHERE id = 100");
        refreshExactly().isIncremental();
    }

    @EngineTest
    void aNewCollationReachesIt() {
        table("s", "id int PRIMARY KEY, g int, n text COLLATE \"C\"", "1, 1, 'a'", "2, 1, 'B'");
        create("", "SELECT g, min(n) FROM s GROUP BY g");

        db.run("ALTER TABLE s ALTER n TYPE text COLLATE \"en-x-icu\"");

        refreshExactly();
        assertTable("1,a");
    }

    @EngineTest
    void anExpressionOverAGroupsKeyFollowsTheGroup() {
        table("s", "id int PRIMARY KEY, x numeric", "1, 1.0");
        create("", "SELECT x::text AS spelled, n FROM (SELECT x, count(*) AS n FROM s GROUP BY x) AS g");
        insert("s", "2, 1.00");

        refresh();

        db.assertRows("SELECT n FROM t", "2");
    }

    @EngineTest
    void aGroupUnderAStatedCollationIsSpelledAsItsRowsAre() {
        db.run("CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        table("words", "id int PRIMARY KEY, word text", "1, 'ant'");
        create("", "SELECT word COLLATE blind AS word, count(*) AS n FROM words GROUP BY 1");

        db.run("UPDATE words SET word = 'ANT'");

        refreshExactly();
    }

    @EngineTest
    void soIsOneWhoseTrailingSpacesDoNotCount() {
        table("words", "id int PRIMARY KEY, word bpchar", "1, 'ant'");
        create("", "SELECT word, count(*) AS n FROM words GROUP BY word");

        db.run("UPDATE words SET word = 'ant  '");

        refreshExactly();
    }

    @EngineTest
    void aRenamedLabelInsideARangeReachesIt() {
        db.run("CREATE TYPE size AS ENUM ('s', 'm')", "CREATE TYPE sizes AS RANGE (subtype = size)");
        table("coats", "id int PRIMARY KEY, fits sizes", "1, '[s,m]'");
        create("", "SELECT id, fits::text FROM coats");

        db.run("ALTER TYPE size RENAME VALUE 's' TO 'small'");

        refreshExactly();
    }

    @EngineTest
    void aWholeRowKeepsItsType() {
        table("s", "id int PRIMARY KEY, g int", "1, 1");
        create("", "SELECT g, array_agg(s ORDER BY id) AS members FROM s GROUP BY g");
        insert("s", "2, 1");

        refreshExactly();
    }

    @EngineTest
    void aSliceBoundAndANegativeScaleAreRead() {
        table("s", "id int PRIMARY KEY, n int, a int[]", "1, 1, '{1,2}'");
        create("", "SELECT a[:n] AS head, n::numeric(5, -1) AS tens, max(id) FROM s GROUP BY 1, 2");
        insert("s", "2, 2, '{1,2}'", "3, NULL, NULL");

        refreshExactly().isIncremental();
    }

    @EngineTest
    void keptRowsAreNotLostWhenATableUnderAViewIsRenamed() {
        table("s", "id int PRIMARY KEY, g int, v int, ts timestamp", "1, 1, 10, :day1", "2, 1, 5, :day1");
        db.run("CREATE VIEW w AS SELECT * FROM s");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT g, sum(v) FROM w GROUP BY g");
        db.run("DELETE FROM s WHERE id = 1", "ALTER TABLE s RENAME TO renamed");

        db.refuses("REFRESH INCREMENTAL TABLE t", "kept rows");
        db.run("ALTER TABLE renamed RENAME TO s");
        refresh();
        assertTable("1,15");
    }

    @EngineTest
    void aTableThatWasReloadedWithAsManyOlderRowsIsRepaired() {
        table("s", "id int PRIMARY KEY, v int", "1, 1");
        create("", "SELECT * FROM s");
        db.run("UPDATE s SET v = 2");
        refresh();

        db.run("TRUNCATE t", "INSERT INTO t VALUES (1, 1)");

        refreshExactly();
    }

    @EngineTest
    void theRowsThatADeletedRowWasUnnestedIntoGo() {
        table("s", "id int PRIMARY KEY, a int[]", "1, '{1,2}'", "2, '{3,3}'");
        create("WITH (strategy = 'delete+insert', unique_key = id)", "SELECT id, unnest(a) AS u FROM s");
        db.run("DELETE FROM s WHERE id = 2");

        refreshExactly();
    }
}

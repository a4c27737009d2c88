package org.incrementaljdbc.conformance.postgresql;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** PostgreSQL's own SQL, which a general parser rejects or misreads. */
@OnlyOn("postgresql")
class SqlTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, doc jsonb, ts timestamp");
        insert("s", "1, 7, '{\"a\": [1, 2], \"b\": 1}', :day1", "2, 8, '{\"b\": 2}', :day50");
    }

    static List<String> incrementalQueries() {
        return List.of(
                "SELECT id, doc #- '{a}' AS rest, doc ->> 'b' AS b FROM s",
                "SELECT id, U&'\\0041' AS a, E'it\\'s' AS b, $x$ it's; $$ $x$ AS c FROM s",
                "SELECT id FROM s WHERE doc ?? 'a'",
                "SELECT id /* outer /* inner */ , kind */ FROM s WHERE kind::text ~ '7|9'",
                "SELECT id, date_trunc('day', ts) AS d, extract(year FROM ts) AS y, to_char(ts, 'MM') AS m FROM s",
                "SELECT s.id, s.kind, count(c.id) AS n FROM s LEFT JOIN s c ON c.kind = s.kind GROUP BY s.id",
                "SELECT kind, string_agg(id::text, ',' ORDER BY id) AS ids, count(*) FILTER (WHERE id > 1) AS n,"
                        + " percentile_disc(0.5) WITHIN GROUP (ORDER BY id) AS median FROM s GROUP BY kind",
                "SELECT id, CASE WHEN ts > '2024-02-01' THEN 'buy now' END AS advice FROM s",
                "SELECT ts::date AS sold_on, count(*) AS n FROM s GROUP BY sold_on",
                "WITH x AS MATERIALIZED (SELECT kind, max(id) AS top FROM s GROUP BY kind) SELECT * FROM x");
    }

    @EngineTest(cases = "incrementalQueries")
    void isIncremental(String query) throws SQLException {
        // JDBC spells the operator ? as ?? in a prepared statement.
        try (PreparedStatement create =
                db.connection().prepareStatement(definition("WITH (watermark = ts, deletes = 'keep')", query))) {
            create.execute();
        }
        change();

        refresh().isIncremental();

        db.assertHolds("t", query);
    }

    static List<String> otherQueries() {
        return List.of(
                "TABLE s",
                "VALUES (1), (1)",
                "SELECT s FROM s",
                "SELECT id, to_jsonb(s) AS whole FROM s",
                "SELECT id, row_to_json(x.*)::text AS whole, count(*) OVER (PARTITION BY kind) AS n FROM s x",
                "SELECT id, tableoid::regclass::text AS home, count(*) OVER (PARTITION BY kind) AS n FROM s",
                "SELECT id, jsonb_array_elements(doc -> 'a') AS element FROM s",
                "SELECT id, generate_series(1, 2) AS n FROM s",
                "SELECT id, element FROM s, jsonb_array_elements(doc -> 'a') AS element",
                "SELECT n, count(id) AS c FROM generate_series(6, 9) n LEFT JOIN s ON kind = n GROUP BY n",
                "SELECT id, ARRAY(SELECT c.id FROM s c WHERE c.kind = s.kind ORDER BY 1) AS peers FROM s",
                "SELECT id, ARRAY(SELECT s.kind UNION ALL SELECT 0 ORDER BY 1) AS sorted FROM s",
                "SELECT id, ARRAY((SELECT c.id FROM s c) ORDER BY 1 DESC) AS sorted FROM s",
                "SELECT kind, max(id) AS top FROM s GROUP BY 00001",
                "SELECT id FROM s WHERE kind = ANY (SELECT kind + 1 FROM s)",
                "SELECT id FROM s WHERE (kind, id) IN (SELECT kind, max(id) FROM s GROUP BY kind)",
                "SELECT kind, count(*) AS n FROM s GROUP BY GROUPING SETS ((kind), ())",
                "SELECT kind, count(*) AS n FROM s TABLESAMPLE BERNOULLI (100) GROUP BY kind",
                "SELECT a.id, b.id AS peer FROM s a JOIN s b ON a.kind IS NOT DISTINCT FROM b.kind",
                "SELECT j.* FROM (s JOIN (SELECT kind, count(*) AS n FROM s GROUP BY kind) c USING (kind)) j");
    }

    @EngineTest(cases = "otherQueries")
    void isExact(String query) {
        create("", query);
        change();

        refreshExactly();
    }

    @EngineTest
    void aUserAggregateIsNotTakenForAScalar() {
        db.run("CREATE AGGREGATE added(int) (sfunc = int4pl, stype = int)");
        create("", "SELECT added(kind) AS total FROM s");
        change();

        refreshExactly();
    }

    @EngineTest
    void anImmutableUserFunctionIsIncremental() {
        db.run("CREATE FUNCTION twice(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT n * 2'");
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, twice(kind) AS n FROM s");
        change();

        refreshExactly().isIncremental();
    }

    static List<String> namesOfFunctions() {
        return List.of("rate", "upper");
    }

    @EngineTest(cases = "namesOfFunctions")
    void aUserFunctionThatReadsATableIsRecomputedOrRefused(String name) {
        table("rates", "factor int", "2");
        db.run("CREATE FUNCTION " + name + "(n int) RETURNS int STABLE LANGUAGE sql AS 'SELECT n * factor FROM rates'");
        String query = "SELECT id, " + name + "(kind) AS n FROM s";
        assertRefused(definition("WITH (watermark = ts, deletes = 'keep')", query), name);
        create("", query);
        db.run("UPDATE rates SET factor = 3");

        refreshExactly().isFull().because(name).wrote(0, 2, 0);
    }

    @EngineTest
    void aUserFunctionMayBeCalledLikeAField() {
        table("rates", "factor int", "2");
        db.run("CREATE FUNCTION rated(n int) RETURNS int STABLE LANGUAGE sql AS 'SELECT n * factor FROM rates'");
        create("", "SELECT id, (kind).rated FROM s");

        db.run("UPDATE rates SET factor = 3");

        refreshExactly();
    }

    static List<String> operators() {
        return List.of("||", "<->", "?|");
    }

    @EngineTest(cases = "operators")
    void aUserOperatorThatReadsATableIsExact(String operator) {
        table("rates", "factor int", "2");
        db.run(
                "CREATE FUNCTION rate(a int, b int) RETURNS int STABLE LANGUAGE sql AS 'SELECT a * factor FROM rates'",
                "CREATE OPERATOR " + operator + " (leftarg = int, rightarg = int, function = rate)");
        create("", "SELECT id, kind " + operator + " 1 AS n FROM s");
        db.run("UPDATE rates SET factor = 3");

        refreshExactly();
    }

    static List<String> readsOfTheCatalog() {
        return List.of("id::regtype::text", "named::text", "enum_range(NULL::kept)::text");
    }

    @EngineTest(cases = "readsOfTheCatalog")
    void aValueThatComesFromTheCatalogFollowsIt(String value) {
        db.run("CREATE TYPE renamed AS ENUM ()", "CREATE TYPE kept AS ENUM ('a')");
        table("types", "id oid PRIMARY KEY, named regtype", "'renamed'::regtype, 'renamed'");
        create("", "SELECT id, " + value + " AS shown FROM types");

        db.run("ALTER TYPE renamed RENAME TO other", "ALTER TYPE kept ADD VALUE 'b'");

        refreshExactly().isFull();
    }

    static List<String> hiddenClocks() {
        return List.of(
                "ts < 'now'",
                "ts < 'today'::date",
                "age(ts) > interval '1 day'",
                "to_timestamp(id) < 'now'",
                "ts < '12:00 yesterday UTC'",
                "ts <@ '[today,)'::tsrange",
                "ts::date = ANY ('{today,yesterday}')",
                "ts < {fn curdate()}",
                "ts IN (SELECT ts FROM s UNION ALL SELECT 'today')");
    }

    @EngineTest(cases = "hiddenClocks")
    void theClockIsSeenInEveryDisguise(String filter) {
        assertRefused(
                definition("WITH (watermark = ts, deletes = 'keep')", "SELECT id FROM s WHERE " + filter),
                "clock|now|today|age|localtime|curdate");
    }

    static List<String> indexesThatAreNoKey() {
        return List.of("(kind)", "(kind) WHERE id > 99", "(kind, (id + 0))");
    }

    @EngineTest(cases = "indexesThatAreNoKey")
    void aUniqueIndexThatLetsRowsRepeatIsNoKey(String index) {
        db.run("CREATE UNIQUE INDEX ON s " + index);
        create("", "SELECT kind, doc FROM s");
        insert("s", "3, NULL, '1', :day51", "4, NULL, '2', :day51");

        refreshExactly().wrote(2, 0, 0);
    }

    @EngineTest
    void quotedNamesKeepTheirCase() {
        table("\"S\"", "id int PRIMARY KEY, \"ID\" int", "1, 5");
        create("", "SELECT id FROM S");
        db.run("CREATE INCREMENTAL TABLE \"T\" WITH (unique_key = \"ID\") AS SELECT id, \"ID\" FROM \"S\"");
        db.run("UPDATE \"S\" SET id = 2");

        db.refresh("\"T\"").wrote(0, 1, 0);
        db.refresh("T").wroteNothing();
    }

    @EngineTest
    void aViewsColumnMayHaveTheNameOfASystemColumn() {
        table("boxes", "id int PRIMARY KEY, x int, ts timestamp", "1, 1, :day1");
        db.run(
                "CREATE VIEW plain AS SELECT id, x AS xmin, ts FROM boxes",
                "CREATE VIEW closed WITH (security_barrier) AS TABLE plain");
        String query = "SELECT xmin AS edge, count(*) AS n FROM closed GROUP BY xmin";
        create("", query);
        db.run("CREATE INCREMENTAL TABLE u WITH (watermark = ts, deletes = 'keep') AS "
                + query.replace("closed", "plain"));
        db.run("UPDATE boxes SET x = 2, ts = :day2");

        refreshExactly().because("xmin");
        db.refresh("u").isIncremental().wrote(1, 0, 1);
        assertRefused(
                "CREATE INCREMENTAL TABLE w WITH (watermark = ts, deletes = 'keep', unique_key = id) AS SELECT id, xmin AS edge FROM closed",
                "xmin.*renames");
    }

    private void change() {
        insert("s", "3, 7, '{\"a\": [3, 3]}', :day51");
        db.run("UPDATE s SET kind = 9, ts = :day51 WHERE id = 2");
    }
}

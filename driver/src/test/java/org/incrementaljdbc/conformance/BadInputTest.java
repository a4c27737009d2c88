package org.incrementaljdbc.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

/** Each mistake gets an error that names its cause, and leaves nothing behind. */
class BadInputTest extends EngineTestBase {
    private static final String QUERY = "SELECT id, word FROM s";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, word varchar(9), ts timestamp", "1, 'ant', :day1");
    }

    record Mistake(String clauses, String cause) {}

    static List<Mistake> mistakes() {
        return List.of(
                new Mistake("WITH (uniqe_key = id)", "uniqe_key.*unique_key"),
                new Mistake("WITH (watermark = ts, look_back = '1 day')", "lookback"),
                new Mistake("WITH (watermark = ts, watermark = id)", "watermark"),
                new Mistake("WITH (strategy = 'upsert')", "upsert.*merge|merge.*upsert"),
                new Mistake("WITH (tracking = 'guess')", "guess.*compare|compare.*guess"),
                new Mistake("WITH (watermark = ts, deletes = 'never')", "keep.*apply|apply.*keep"),
                new Mistake("WITH (append_only = 'perhaps')", "append_only"),
                new Mistake("WITH (tracking = 'watermark')", "watermark"),
                new Mistake("WITH (watermark = word)", "word"),
                new Mistake("WITH (watermark = ts, lookback = 'a while')", "lookback"),
                new Mistake("WITH (watermark = ts, lookback = '-1 day')", "lookback"),
                new Mistake("WITH (watermark = ts, lookback = 3)", "lookback"),
                new Mistake("WITH (watermark = id, lookback = '3 days')", "lookback"),
                new Mistake("WITH (watermark = id, lookback = -1)", "lookback"),
                new Mistake("WITH (watermark = ts, lookback = '1 day''; DROP TABLE s; --')", "lookback"),
                new Mistake("WITH (unique_key = absent)", "absent"),
                new Mistake("WITH (unique_key = ts)", "unique_key.*ts|ts.*unique_key"),
                new Mistake("WITH (unique_key = '')", "unique_key"),
                new Mistake("WITH (watermark = ts, source_key = absent)", "absent"),
                new Mistake("REFRESH ON CHANGES IN (elsewhere)", "elsewhere"),
                new Mistake("REFRESH ON CHANGES IN (s WITH (watermarc = ts))", "watermark"),
                new Mistake("REFRESH ON CHANGES IN (s WITH (unique_key = id))", "unique_key"),
                new Mistake("REFRESH ON CHANGES IN ()", "line 1"),
                new Mistake("WITH (watermark ts)", "line 1"));
    }

    @EngineTest(cases = "mistakes")
    void aMistakeInTheOptionsIsRefused(Mistake mistake) {
        assertRefused(definition(mistake.clauses(), QUERY), mistake.cause());
    }

    @EngineTest
    @Essential
    void whatIsMissingIsNamed() {
        db.fails(definition("", "SELECT id FROM absent_table"), "absent_table");
        db.fails(definition("", "SELECT absent_column FROM s"), "absent_column");
        db.fails(definition("", "SELECT absent_function(id) AS n FROM s"), "absent_function");
        db.fails(definition("WITH (watermark = absent_stamp)", QUERY), "absent_stamp");
        db.fails("CREATE INCREMENTAL TABLE absent_schema.t AS " + QUERY, "absent_schema");

        assertThat(sandbox.tables()).containsExactly("s");
    }

    @EngineTest
    void anErrorNamesTheTable() {
        assertRefused("CREATE INCREMENTAL TABLE daily_words WITH (unique_key = absent) AS " + QUERY, "daily_words");
        assertRefused("CREATE INCREMENTAL TABLE daily_words WITH (absent = 1) AS " + QUERY, "daily_words");
        assertRefused("REFRESH INCREMENTAL TABLE daily_words", "daily_words");
    }

    @EngineTest
    void aSyntaxErrorGivesItsPlaceInTheUsersText() {
        assertRefused(
                "-- first\r\nCREATE INCREMENTAL TABLE t\r\n  WITH (watermark ts)\r\nAS " + QUERY, "line 3, column 19");
        assertRefused("REFRESH INCREMENTAL TABLE t QUICKLY", "line 1, column 29");
        assertRefused("CREATE INCREMENTAL TABLE t", "line 1");
        assertRefused("CREATE INCREMENTAL TABLE t AS", "line 1");
    }

    @EngineTest
    void aSyntaxErrorInTheSelectGivesItsPlaceInTheUsersText() {
        db.fails("CREATE INCREMENTAL TABLE t AS\nSELECT id\nFROM s\nWHERE WHERE id = 1", "line 4, column 7");

        assertThat(sandbox.tables()).containsExactly("s");
    }

    static List<String> notOneSelect() {
        return List.of(
                "DELETE FROM s RETURNING id",
                "WITH gone AS (DELETE FROM s RETURNING id) SELECT id FROM gone",
                "SELECT id FROM s) AS one, (SELECT word FROM s",
                "SELECT 'unclosed FROM s",
                "SELECT id FROM s WHERE id = ?");
    }

    @EngineTest(cases = "notOneSelect")
    void whatCannotDefineATableFailsAndChangesNothing(String query) {
        Map<String, List<String>> before = sandbox.contents();

        db.fails(definition("", query));

        assertThat(sandbox.contents()).isEqualTo(before);
    }

    @EngineTest
    void aWatermarkIsOneExpression() {
        Map<String, List<String>> before = sandbox.contents();

        db.fails(definition("WITH (watermark = 'ts) FROM s; DELETE FROM s; SELECT (1')", QUERY));

        assertThat(sandbox.contents()).isEqualTo(before);
    }

    @EngineTest
    void hugeAndDeepStatementsAreRefused() {
        assertRefused(definition("", "SELECT '" + "x".repeat(1_100_000) + "' AS filler"), "1 MB");
        assertRefused(definition("", "SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000) + " AS n"), "200");
    }

    @EngineTest
    void aStatementWithinTheLimitsWorks() {
        String deep = "(".repeat(150) + "id" + ")".repeat(150);
        String wide = IntStream.range(0, 2000).mapToObj(Integer::toString).collect(joining(", "));
        create("", "SELECT " + deep + " AS id FROM s WHERE id IN (" + wide + ")");
        insert("s", "2, 'bee', :day2");

        refreshExactly().wrote(1, 0, 0);
    }
}

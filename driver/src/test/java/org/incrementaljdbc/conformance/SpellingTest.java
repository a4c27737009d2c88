package org.incrementaljdbc.conformance;

import java.util.List;
import java.util.Locale;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

/** Statements as people really write and save them. */
class SpellingTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table("s", "a int, b int, n int, ts timestamp", "1, 1, 0, :day1", "1, 2, 0, :day1");
    }

    static List<String> statements() {
        String query = "SELECT a, b, n FROM s WHERE n >= 0";
        return List.of(
                definition("WITH (watermark = ts, unique_key = (a, b))", query),
                definition("WITH (watermark = 'ts', unique_key = ('a', 'b'))", query),
                definition("WITH (watermark = TS, unique_key = 'A, B')", query),
                definition("WITH (watermark = \"ts\", unique_key = (\"a\", b), strategy = merge)", query),
                definition("WITH(WaterMark=ts,UNIQUE_KEY='a,b',Strategy='MERGE',LOOKBACK='2 DAYS')", query),
                "\uFEFF"
                        + definition("WITH (watermark = ts, unique_key = (a,b))", query + " ; ")
                                .toLowerCase(Locale.ROOT)
                                .replace(" ", "\r\n\r\n\r\n"),
                "-- it's nightly\nCREATE /* ; */ INCREMENTAL TABLE t WITH (/* ) */ watermark = ts, -- AS\n"
                        + "unique_key = (a, b)) AS " + query + " -- the end",
                definition("WITH (watermark = ts, unique_key = (a, b))", query + " /* why? */ ; -- done"));
    }

    @EngineTest(cases = "statements")
    void allMeanTheSame(String statement) {
        db.run(statement);
        db.run("UPDATE s SET n = 5, ts = :day2 WHERE b = 2", "INSERT INTO s VALUES (2, 2, -1, :day2)");

        db.report("\uFEFF/* now */ refresh Incremental\r\nTABLE T ; ")
                .isIncremental()
                .wrote(0, 1, 0);

        assertTable("1,1,0", "1,2,5");
    }

    @EngineTest
    void literalsThatLookLikeSyntaxStayText() {
        create(
                "WITH (watermark = ts, unique_key = (a, b))",
                "SELECT a, b, 'it''s; -- /* ? %s $1 {0} {{ this }} FROM s WHERE' AS note FROM s");
        insert("s", "2, 2, 0, :day2");

        refreshExactly().isIncremental().wrote(1, 0, 0);
    }

    @EngineTest
    void aSlashAloneOnALineDivides() {
        create("WITH (watermark = ts, unique_key = (a, b))", "SELECT a, b FROM s WHERE n\n/\n2 < 5");
        insert("s", "2, 2, 4, :day2", "3, 3, 40, :day2");

        refreshExactly().isIncremental().wrote(1, 0, 0);
    }
}

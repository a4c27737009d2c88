package org.incrementaljdbc.conformance.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.incrementaljdbc.conformance.lakehouse.LakehouseTestBase;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;

/** Types that Spark describes as less than they are. */
@OnlyOn("spark")
class TypeTest extends LakehouseTestBase {
    @EngineTest
    void lengthsStayWithTheSource() {
        table("s", "code char(5), word varchar(3)", "'ab', 'x'");
        create("", "SELECT code, word, count(*) AS n FROM s GROUP BY code, word");
        db.run("ALTER TABLE s ALTER COLUMN word TYPE varchar(9)");
        insert("s", "'ab', 'x'", "'cd', 'longer'");

        refreshExactly().isIncremental().wrote(1, 1, 0);
    }

    /** In a copy of the column, {@code 'ab'} would not be padded to match. */
    @EngineTest
    void aComparisonWithAPaddedColumnIsLeftToTheSource() {
        table("s", "id int, code char(5), ts timestamp");

        db.refuses(
                definition(
                        "WITH (watermark = ts, deletes = 'keep', unique_key = id)",
                        "SELECT id FROM (SELECT * FROM s) AS c WHERE code = 'ab'"),
                "char\\(n\\)");
    }

    @EngineTest
    void aStructMayHaveManyFieldsOfAnyName() {
        String fields =
                IntStream.range(0, 30).mapToObj(i -> "'a " + i + "', id").collect(joining(", "));
        db.run("CREATE TABLE s TBLPROPERTIES (delta.columnMapping.mode = 'name')" + " AS SELECT id, named_struct("
                + fields + ") AS wide FROM range(2)");
        db.run("ALTER TABLE s SET TBLPROPERTIES (delta.enableChangeDataFeed = true)");
        create("WITH (tracking = 'change_log', unique_key = id)", "SELECT * FROM s");
        db.run("DELETE FROM s WHERE id = 1");

        refreshExactly().isIncremental().wrote(0, 0, 1);
    }

    /** The watermark moves from ten to two in summer time to ten past one in winter time. */
    @EngineTest
    void nothingIsAppendedTwiceWhenTheClocksGoBack() {
        String at = "TIMESTAMP '2023-11-05 %s:00Z'";
        db.run("SET TIME ZONE 'America/New_York'");
        table("s", "ts timestamp", at.formatted("05:20"), at.formatted("05:50"));
        create("WITH (watermark = ts, strategy = 'append', lookback = '0 seconds')", "SELECT ts FROM s");
        insert("s", at.formatted("06:10"));

        assertThat(refresh().wrote(1, 0, 0).get("watermark")).isEqualTo("2023-11-05 01:10:00-05:00");

        refresh().wroteNothing();
    }
}

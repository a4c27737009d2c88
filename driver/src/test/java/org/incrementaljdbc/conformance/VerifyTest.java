package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class VerifyTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, word varchar(9), ts timestamp", "1, 'ant', :day1", "2, NULL, :day2");
    }

    @EngineTest
    @Essential
    void findsNothingInAFreshTable() {
        create("", "SELECT id, word FROM s");

        assertThat(verify("", 0, 0).keySet()).containsExactly("table_name", "missing_rows", "extra_rows", "sample");
    }

    @EngineTest
    void countsAChangedRowAsMissingAndExtraShowsItAndWritesNothing() {
        create("", "SELECT id, word FROM s");
        db.run("UPDATE s SET word = 'wasp' WHERE id = 1", "INSERT INTO s VALUES (3, 'wasp', :day3)");
        Map<String, List<String>> before = sandbox.contents();

        assertThat(verify("", 2, 1).get("sample")).contains("wasp");

        assertThat(sandbox.contents()).isEqualTo(before);
        refreshExactly().wrote(1, 1, 0);
    }

    @EngineTest
    void countsDuplicates() {
        create("", "SELECT word FROM s");
        insert("s", "3, 'ant', :day3", "4, 'ant', :day3", "5, NULL, :day3");

        verify("", 3, 0);
    }

    @EngineTest
    void aPredicateNarrowsBothSides() {
        create("", "SELECT id AS code, word FROM s");
        db.run("UPDATE s SET word = 'wasp'", "INSERT INTO s VALUES (3, 'bee', :day3)");

        verify("WHERE code = 2 OR code = 3", 2, 1);
    }

    @EngineTest
    void saysWhenExtraRowsMayBeKeptOnes() {
        create("WITH (watermark = ts, deletes = 'keep')", "SELECT id, word FROM s");
        db.run("DELETE FROM s WHERE id = 1");

        assertThat(verify("", 0, 1).get("sample")).containsPattern("(?i)kept|keep");
    }

    @EngineTest
    void allowsForFloatSumsThatVaryWithRowOrder() {
        table("f", "id int PRIMARY KEY, x double precision", "1, 0.1", "2, 0.2", "3, 0.3");
        create("", "SELECT sum(x) AS total FROM f");
        db.run("DELETE FROM f", "INSERT INTO f VALUES (1, 0.3), (2, 0.2), (3, 0.1)");
        verify("", 0, 0);

        db.run("UPDATE f SET x = 0.301 WHERE id = 1");
        verify("", 1, 1);
    }

    @EngineTest
    void ignoresAColumnThatMarksWhenARowWasWritten() {
        create("", "SELECT id, current_timestamp AS loaded_at FROM s");

        verify("", 0, 0);
    }

    @EngineTest
    void refusesAnOrdinaryTable() {
        assertRefused("VERIFY INCREMENTAL TABLE s", "ordinary|not an incremental");
    }

    @EngineTest
    void aTableWithOtherTypesIsComparedByValue() {
        table("prices", "id int PRIMARY KEY, price decimal(6, 2), code int", "1, 1.5, 7", "2, NULL, NULL");
        table("t", "id bigint, price decimal(9, 4), code varchar(9)");
        create("WITH (adopt = true)", "SELECT id, price, code FROM prices");

        verify("", 0, 0);

        db.run("UPDATE prices SET price = 1.51 WHERE id = 1");
        verify("", 1, 1);
    }

    private Map<String, String> verify(String predicate, int missing, int extra) {
        Map<String, String> row = db.row("VERIFY INCREMENTAL TABLE t " + predicate);
        assertThat(row).containsEntry("missing_rows", "" + missing).containsEntry("extra_rows", "" + extra);
        return row;
    }
}

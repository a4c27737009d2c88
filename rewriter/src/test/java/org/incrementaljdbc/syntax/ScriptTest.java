package org.incrementaljdbc.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.syntax.Script.Part;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {

    private static final String REFRESH = "REFRESH INCREMENTAL TABLE t";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE INCREMENTAL TABLE t AS SELECT 1",
                "create or replace incremental table t as select 1",
                "Refresh Incremental Table t",
                "REFRESH ALL INCREMENTAL TABLES",
                "ALTER INCREMENTAL TABLE t SET (lookback = 1)",
                "DROP INCREMENTAL TABLE t",
                "VERIFY INCREMENTAL TABLE t",
                "EXPLAIN CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT 1",
                "EXPLAIN REFRESH INCREMENTAL TABLE t",
                "SHOW INCREMENTAL TABLES",
                "SHOW CREATE INCREMENTAL TABLE t",
                "SHOW INCREMENTAL HISTORY",
                "REFRESH/* a */INCREMENTAL\r\n\tTABLE t",
                "CREATE INCREMENTAL TABEL t"
            })
    void findsOursHoweverTheScriptWasSaved(String ours) {
        List<String> before =
                List.of("", "\uFEFF", "\r\n\r\n", "-- it's; a note\r\n", "/* a /* b; */ c */", ";;", "SELECT ';';");
        for (String prefix : before) {
            for (String suffix : List.of("", ";", " ;\r\n", "; -- done", " -- done")) {
                assertThat(split(prefix + ours + suffix))
                        .filteredOn(Part::ours)
                        .extracting(Part::text)
                        .containsExactly(ours);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ";",
                "SELECT incremental FROM refresh",
                "SHOW incremental",
                "SHOW enable_incremental_sort",
                "CREATE TABLE incremental (id int)",
                "DROP TABLE incremental",
                "REFRESH MATERIALIZED VIEW incremental",
                "EXPLAIN SELECT incremental FROM t",
                "SELECT '; REFRESH INCREMENTAL TABLE t; '",
                "SELECT 'it''s; REFRESH INCREMENTAL TABLE t; '",
                "SELECT E'\\'; REFRESH INCREMENTAL TABLE t; '",
                "SELECT 1 AS \"; REFRESH INCREMENTAL TABLE t; \"",
                "DO $body$ BEGIN NULL; REFRESH INCREMENTAL TABLE t; END $body$",
                "SELECT 1 -- ; REFRESH INCREMENTAL TABLE t",
                "SELECT 1 /* /* */ ; REFRESH INCREMENTAL TABLE t */",
                "SELECT 'never closed; REFRESH INCREMENTAL TABLE t"
            })
    void leavesOtherSqlWhole(String sql) {
        assertThat(Script.split(sql, LexicalRules.POSTGRESQL)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM incremental_table;",
                "  insert into incremental_table values (1); UPDATE incremental_table SET a = 1",
                "DELETE FROM incremental_table",
                "WITH incremental AS (SELECT 1) TABLE incremental",
                "/* a comment */ SELECT 1 FROM some_table",
                "CREATE TABLE t (id int)"
            })
    void everydaySqlNeverReachesTheLexer(String sql) {
        assertThat(Script.mayHoldOurs(sql)).isFalse();
    }

    @Test
    void keepsPartsInOrderWithTheirPlacesAndParameters() {
        assertThat(split("INSERT INTO s VALUES (?, '?', ?);\r\n  " + REFRESH + " WHERE a = ?;\nSELECT j ?? 'k', ?"))
                .containsExactly(
                        new Part("INSERT INTO s VALUES (?, '?', ?)", false, 1, 1, 2),
                        new Part(REFRESH + " WHERE a = ?", true, 2, 3, 1),
                        new Part("SELECT j ?? 'k', ?", false, 3, 1, 1));
    }

    @Test
    void leavesARunOfOtherStatementsForTheRealDriverToSplit() {
        String function = "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; SELECT 2; END";
        assertThat(split(function + "; " + REFRESH)).extracting(Part::text).containsExactly(function, REFRESH);
    }

    @Test
    void otherStatementsKeepTheirCommentsButNotAByteOrderMark() {
        assertThat(split("\uFEFF/*+ hint */ SELECT 1 /* tag */; " + REFRESH + ";\n/*+ hint */ SELECT 2"))
                .extracting(Part::text)
                .containsExactly("/*+ hint */ SELECT 1 /* tag */", REFRESH, "/*+ hint */ SELECT 2");
    }

    @Test
    void followsTheEnginesQuoting() {
        String sql = "SELECT 'a\\'; " + REFRESH + "; -- '";
        assertThat(Script.split(sql, LexicalRules.POSTGRESQL)).hasSize(2);
        assertThat(Script.split(sql, LexicalRules.MYSQL)).isEmpty();
    }

    /** Anything worse than linear would not finish. */
    @ParameterizedTest
    @ValueSource(strings = {";", "; ", ";/*", "';'", "$a$", "$a", "(", "{{", "incrementa;", "SELECT 1;", "-", "+ "})
    void readsHugeTextsOnce(String piece) {
        String sql = "CREATE TABLE t AS " + piece.repeat(1_000_000) + " incremental";
        assertThat(split(sql)).isEmpty();
    }

    private static List<Part> split(String sql) {
        return Script.mayHoldOurs(sql) ? Script.split(sql, LexicalRules.POSTGRESQL) : List.of();
    }
}

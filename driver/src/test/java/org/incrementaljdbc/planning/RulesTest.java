package org.incrementaljdbc.planning;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.rule.Rules;
import org.incrementaljdbc.plan.spec.Resolver;
import org.incrementaljdbc.plan.stage.HiddenStage;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.plan.stage.TotalsStage;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stages that the rules cut a query into. The database only names columns here, and no table is made. */
class RulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT a, b FROM s WHERE b > 0 |
            SELECT a, sum(b) FROM s GROUP BY a | totals of s
            SELECT sum(b) FROM s GROUP BY a | totals of s
            SELECT DISTINCT a FROM s | totals of s
            SELECT a, b, count(*) FROM s GROUP BY ROLLUP (a, b) | totals of s
            SELECT a, count(DISTINCT b) FROM s GROUP BY a | totals of s; totals of stage 1
            SELECT n, count(*) FROM (SELECT a, count(*) AS n FROM s GROUP BY a) AS g GROUP BY n | totals of s; totals of stage 1
            SELECT sum(b) FROM s WHERE a IN (SELECT a FROM u) | totals of u; rows of stage 1; totals of s, stage 2
            SELECT a FROM s ORDER BY b LIMIT 3 | rows of s
            SELECT a FROM s WHERE b > (SELECT max(b) FROM u) | totals of u
            SELECT a FROM s WHERE EXISTS (SELECT 1 FROM u) | totals of u
            SELECT a, b / sum(b) OVER () FROM s | totals of s; rows of s
            SELECT a, rank() OVER (ORDER BY sum(b)) FROM s GROUP BY a | totals of s
            SELECT s.a, m.most FROM s, (SELECT max(b) AS most FROM u) AS m WHERE s.b = m.most | totals of u; rows of stage 1; rows of s, stage 2
            SELECT s.a, top.b FROM s JOIN (SELECT a, b FROM u ORDER BY b LIMIT 3) AS top ON s.a = top.a | rows of u; rows of stage 1
            """)
    void eachConstructGetsItsStages(String select, String stages) throws SQLException {
        try (Tables tables = new Tables()) {
            tables.run("CREATE TABLE s (a int, b int); CREATE TABLE u (a int, b int)");
            TableName name = TableName.of("t");
            Definition definition =
                    new Definition(name, Options.NONE, List.of(), Tokens.of(select, Tables.DIALECT.rules()));
            StageGraph graph = Rules.compile(
                    Resolver.resolve(definition, tables, Tables.DIALECT),
                    tables,
                    new Helpers(name, Tables.DIALECT.rules()),
                    List.of());

            assertThat(graph.hidden().stream()
                            .map(stage -> describe(stage, graph))
                            .collect(joining("; ")))
                    .isEqualTo(stages == null ? "" : stages);
        }
    }

    private static String describe(HiddenStage stage, StageGraph graph) {
        return stage.target().root().scans().stream()
                .map(scan -> graph.name(scan.name()))
                .distinct()
                .collect(joining(", ", stage instanceof TotalsStage ? "totals of " : "rows of ", ""));
    }
}

package org.incrementaljdbc.planning;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.GroupRewriter;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the tree holds of a query, and how it is written back with parts replaced. */
class QueryTest {
    private static final SqlWriter WRITER = SqlWriter.plain(Tables.DIALECT.rules());

    private Tables tables;

    @BeforeEach
    void createTable() throws SQLException {
        tables = new Tables();
        tables.run("CREATE TABLE s AS SELECT i % 3 AS a, i % 4 AS b, i AS n FROM range(30) AS r (i)");
    }

    @AfterEach
    void close() throws SQLException {
        tables.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a + b AS k, abs(a + b) * 2, a + b - 1, 7 - (a + b), sum(a + b) FROM s GROUP BY a + b HAVING count(*) > 2 ORDER BY k DESC LIMIT 3",
                "SELECT a + b * n AS v FROM s GROUP BY a + b, a, b, n ORDER BY 1",
                "SELECT n - a + b AS v FROM s GROUP BY a + b, a, b, n ORDER BY 1",
                "SELECT abs(a) AS k, rank() OVER (PARTITION BY abs(a) ORDER BY max(n)) FROM s GROUP BY 1, b ORDER BY 1, 2",
                "SELECT a % 2 AS k, rank() OVER w AS r FROM s GROUP BY k, b WINDOW w AS (PARTITION BY a % 2 ORDER BY max(n)) QUALIFY r < 3 ORDER BY ALL",
                "SELECT (SELECT count(*) FROM s o WHERE o.n < s.a), count(*) FILTER (WHERE n > 9) FROM s GROUP BY a ORDER BY -a",
                "SELECT CASE WHEN a > 0 THEN b END + 1, count(DISTINCT n) FROM s GROUP BY CASE WHEN a > 0 THEN b END ORDER BY 1",
                "SELECT a, b + 1, grouping(a, b + 1) AS g, sum(n) FROM s GROUP BY a, ROLLUP (b + 1) HAVING sum(n) > 30 ORDER BY g, 1, 2",
                "SELECT a, b, sum(n) FROM s GROUP BY GROUPING SETS ((a, b), (b), ()) ORDER BY 1, 2"
            })
    void aGroupedBlockIsWrittenOverItsGroups(String select) {
        Select block = block(select);

        assertThat(tables.rows(WRITER.query(block))).isEqualTo(tables.rows(select));
        assertThat(tables.rows(overGroups(block).orElseThrow())).isEqualTo(tables.rows(select));
    }

    @Test
    void aColumnThatIsLeftOverIsReported() {
        Select block = block("SELECT a + b FROM s GROUP BY a + b");
        Expr column = Expr.of(block.outputs().get(0).refs().get(0));

        assertThat(new GroupRewriter(WRITER, block, key -> "k", call -> "v").expression(column))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT n AS m FROM s ORDER BY m DESC LIMIT 2 OFFSET 1",
                "SELECT n FROM s UNION SELECT a FROM s ORDER BY 1 DESC LIMIT 2 OFFSET 1",
                "(SELECT n FROM s ORDER BY n DESC) LIMIT 2 OFFSET 1",
                "(SELECT n FROM s ORDER BY n DESC LIMIT 9) ORDER BY n DESC LIMIT 2 OFFSET 1"
            })
    void aLimitIsPartOfABlock(String select) {
        Select block = block(select);

        assertThat(block.ordering().limit()).isEqualTo("LIMIT 2 OFFSET 1");
        assertThat(block.ordering().keys())
                .singleElement()
                .matches(key -> key.output() == 0 && key.direction().equals(" DESC"));
        assertThat(tables.rows(WRITER.query(block))).containsExactly("28", "27");
    }

    @Test
    void aNameThatEnginesSortByDifferentlyIsUnprovable() {
        assertThat(tables.read("SELECT -n AS n FROM s ORDER BY n + 1 LIMIT 1").unprovable())
                .contains("both an output and a column");
    }

    @Test
    void aColumnOfTheClockThatIsComputedWithIsNoWriteTime() {
        Select block = block(
                "SELECT now() AS written, n FROM (SELECT n, now() AS moment FROM s) x WHERE moment > current_date");

        assertThat(Lineage.isWriteTime(block, 0)).isTrue();
        assertThat(WRITER.replacing(piece -> piece instanceof Expr.Clock ? "clock" : null)
                        .query(block))
                .contains("now() AS written", "clock AS moment", "moment > clock");
    }

    private Select block(String select) {
        Query query = tables.read(select);
        assertThat(query.unprovable()).isNull();
        return (Select) query.root();
    }

    private Optional<String> overGroups(Select block) {
        List<String> parts = new ArrayList<>(
                block.groupKeys().stream().map(WRITER::standalone).toList());
        String keys = String.join(", ", parts);
        block.aggregates().forEach(call -> parts.add(WRITER.text(new Expr(call.pieces(), "", Set.of()))));
        tables.run(IntStream.range(0, parts.size())
                .mapToObj(i -> parts.get(i) + " AS c" + i)
                .collect(joining(", ", "CREATE TABLE g AS SELECT ", WRITER.body(block) + " GROUP BY " + keys)));
        boolean again = block.grouping() != null;
        return new GroupRewriter(
                        WRITER,
                        block,
                        key -> "g.c" + key,
                        call -> (again ? "sum(g.c%d)" : "g.c%d")
                                .formatted(block.groupKeys().size()
                                        + block.aggregates().indexOf(call)))
                .query("g", again);
    }
}

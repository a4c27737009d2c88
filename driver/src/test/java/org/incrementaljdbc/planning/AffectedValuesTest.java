package org.incrementaljdbc.planning;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.syntax.TableName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The touched values of a query's first column, when all its inputs change at once. */
class AffectedValuesTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 12);
    private static final String V = "(SELECT v FROM one)";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT c.y, a.y FROM a LEFT JOIN b ON b.x = a.y LEFT JOIN c ON c.x = b.y",
                "SELECT a.x, c.y FROM a LEFT JOIN b ON b.x = a.y LEFT JOIN c ON c.x = coalesce(b.y, 1)",
                "SELECT b.y, a.x FROM a FULL JOIN b ON b.x = a.y LEFT JOIN c ON c.x = b.y WHERE c.y IS NULL",
                "SELECT c.y, a.x FROM a LEFT JOIN (b LEFT JOIN c ON c.x = b.y) ON b.x = a.y",
                "SELECT c.y, a.x FROM a JOIN b ON b.x = a.y RIGHT JOIN c ON c.x = a.x WHERE b.y IS NULL",
                "SELECT b.y, a.x FROM a LEFT JOIN b ON b.x = a.y AND EXISTS (SELECT 1 FROM c WHERE c.x = b.y)",
                "SELECT a.x FROM a LEFT JOIN b ON b.x = a.y AND b.y IN (SELECT x FROM c) WHERE b.x IS NULL",
                "SELECT b.y, a.x FROM a LEFT JOIN (b JOIN LATERAL (SELECT 1 FROM c WHERE c.x = b.y LIMIT 1) l ON true) ON b.x = a.y",
                "SELECT x FROM a WHERE y NOT IN (SELECT b.x FROM b WHERE b.y < 2)",
                "SELECT x FROM a WHERE y NOT IN (SELECT c.y FROM b LEFT JOIN c ON c.x = b.y WHERE b.x = 1)",
                "SELECT x, y IN (SELECT b.y FROM b WHERE b.x = a.x) FROM a",
                "SELECT a.x FROM a ANTI JOIN b ON b.x = a.y SEMI JOIN c ON c.x = a.x",
                "SELECT v, count(*) FROM a LEFT JOIN b ON b.x = a.y, unnest([b.y, a.x]) AS u (v) GROUP BY v",
                "SELECT x FROM a WHERE y > " + V,
                "SELECT x FROM a WHERE NOT y BETWEEN " + V + " AND (SELECT v + 1 FROM one_more)",
                "SELECT x, coalesce(y, " + V + ") FROM a",
                "SELECT x, CASE WHEN y > 1 THEN " + V + " ELSE (SELECT v FROM one_more) END FROM a",
                "SELECT x, sum(CASE WHEN y <= " + V + " THEN 1 END), count(*) FILTER (WHERE y = " + V
                        + ") FROM a GROUP BY x",
                "SELECT b.x, a.x FROM a LEFT JOIN b ON b.x = a.y AND b.y > " + V,
                "SELECT x FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.x = a.y AND b.y - " + V + " > 0)"
            })
    void includeEveryValueWhoseRowsDiffer(String select) throws SQLException {
        Random random = new Random(1);
        try (Tables tables = create()) {
            for (String table : List.of("a", "b", "c")) {
                tables.run("INSERT INTO " + table + " VALUES "
                        + Stream.generate(() -> row(random)).limit(4).collect(joining(", ")));
            }
            String touched = touched(tables.read(select));
            int differing = 0;
            for (int round = 0; round < ROUNDS; round++) {
                tables.run("CREATE OR REPLACE TABLE earlier AS " + select);
                change(tables, random);
                List<String> values = tables.rows(
                        "SELECT #1 FROM ((FROM earlier EXCEPT ALL FROM (%1$s)) UNION ALL (FROM (%1$s) EXCEPT ALL FROM earlier))"
                                .formatted(select));
                differing += values.size();
                assertThat(tables.rows(touched).containsAll(values))
                        .as("round %d of %s", round, touched)
                        .isTrue();
            }
            assertThat(differing).isPositive();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT x FROM a WHERE y > " + V + "| 3 4",
                "SELECT x FROM a WHERE x > 0 AND " + V + " - 1 >= y| 2 3",
                "SELECT x, coalesce(y, " + V + ") - 1 FROM a| 6",
                "SELECT x, CASE WHEN y = 1 THEN " + V + " END FROM a| 1"
            })
    void areOnlyThoseThatAOneRowInputMakesADifferenceTo(String select, String expected) throws SQLException {
        try (Tables tables = create()) {
            tables.run("INSERT INTO a VALUES (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, NULL)");
            String touched = touched(tables.read(select));
            assertThat(tables.rows(touched)).isEmpty();

            set(tables, "one", "4");

            assertThat(tables.rows(touched)).containsExactlyInAnyOrder(expected.split(" ", -1));
        }
    }

    @Test
    void doNotMultiplyAlongAChainOfOuterJoins() throws SQLException {
        try (Tables tables = create()) {
            tables.run("INSERT INTO a VALUES (1, 1); INSERT INTO a_changes VALUES (1, 1)");
            StringBuilder select = new StringBuilder("SELECT a0.x, a5.y FROM a AS a0");
            for (int i = 1; i <= 5; i++) {
                select.append(" LEFT JOIN a AS a%1$d ON a%1$d.x = a%2$d.y".formatted(i, i - 1));
            }

            assertThat(touched(tables.read(select.toString()))).doesNotContain("CROSS JOIN", "LEFT JOIN");
        }
    }

    private static Tables create() throws SQLException {
        Tables tables = new Tables();
        Stream.of("a", "b", "c", "a_changes", "b_changes", "c_changes")
                .forEach(table -> tables.run("CREATE TABLE " + table + " (x int, y int)"));
        Stream.of("one", "one_more")
                .forEach(table -> tables.run(
                        "CREATE TABLE %1$s AS SELECT 2 AS v; CREATE TABLE %1$s_changes (v int, _incremental_sign int)"
                                .formatted(table)));
        return tables;
    }

    private static String touched(Query query) {
        assertThat(query.obstacle()).isNull();
        Map<TableName, String> changes = query.root().scans().stream()
                .map(Rel.Scan::name)
                .distinct()
                .collect(toMap(name -> name, name -> name.name().text() + "_changes"));
        return changes.keySet().stream()
                .map(source -> new AffectedValues(
                                Tables.DIALECT,
                                source,
                                scan -> scan.name().name().text(),
                                changes,
                                true)
                        .values(query.root(), List.of(0)))
                .collect(joining("\nUNION ALL\n"));
    }

    private static void change(Tables tables, Random random) {
        for (String table : List.of("a", "b", "c")) {
            tables.run("DELETE FROM " + table + "_changes");
            if (random.nextBoolean()) {
                String oldest = " FROM %1$s WHERE rowid = (SELECT min(rowid) FROM %1$s)".formatted(table);
                tables.run(
                        "INSERT INTO %1$s_changes %2$s; DELETE %2$s; INSERT INTO %1$s VALUES %3$s; INSERT INTO %1$s_changes VALUES %3$s"
                                .formatted(table, oldest, row(random)));
            }
        }
        for (String table : List.of("one", "one_more")) {
            tables.run("DELETE FROM " + table + "_changes");
            if (random.nextBoolean()) {
                set(tables, table, value(random));
            }
        }
    }

    private static void set(Tables tables, String table, String value) {
        tables.run("INSERT INTO %1$s_changes SELECT v, -1 FROM %1$s UNION ALL SELECT %2$s, 1; UPDATE %1$s SET v = %2$s"
                .formatted(table, value));
    }

    private static String row(Random random) {
        return "(" + value(random) + ", " + value(random) + ")";
    }

    private static String value(Random random) {
        return random.nextInt(7) == 0 ? "NULL" : String.valueOf(random.nextInt(4));
    }
}

package org.incrementaljdbc.golden;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.Nested;

/**
 * The SQL of a refresh of each kind, as EXPLAIN prints it, against files under {@code src/test/golden}. Run with
 * {@code -Dgolden=update} to rewrite them, and read the diff.
 */
class GoldenSqlTest {
    @Nested
    @OnlyOn("postgresql")
    class Postgresql extends Suite {
        Postgresql() {
            super("postgresql");
        }
    }

    @Nested
    @OnlyOn("duckdb")
    class Duckdb extends Suite {
        Duckdb() {
            super("duckdb");
        }
    }

    record Case(String name, String clauses, String select) {
        @Override
        public String toString() {
            return name;
        }
    }

    abstract static class Suite extends EngineTestBase {
        private final String directory;

        Suite(String directory) {
            this.directory = directory;
        }

        static List<Case> cases() {
            String stamped = "WITH (watermark = changed, deletes = 'keep')";
            return List.of(
                    new Case("keyed-rows", stamped, "SELECT id, status, cents FROM orders WHERE status <> 'cancelled'"),
                    new Case("no-options", "", "SELECT id, upper(status) AS status FROM orders"),
                    new Case(
                            "append",
                            "WITH (watermark = changed, strategy = 'append')",
                            "SELECT id, status FROM orders"),
                    new Case(
                            "sums",
                            stamped,
                            "SELECT buyer, count(*) AS n, sum(cents) AS total FROM orders GROUP BY buyer"),
                    new Case("groups", stamped, "SELECT status, max(cents) AS dearest FROM orders GROUP BY status"),
                    new Case(
                            "join",
                            stamped + " REFRESH ON CHANGES IN (orders, buyers)",
                            "SELECT o.id, b.name FROM orders o LEFT JOIN buyers b ON b.id = o.buyer"),
                    new Case(
                            "window",
                            stamped,
                            "SELECT id, buyer, rank() OVER (PARTITION BY buyer ORDER BY cents) AS place FROM orders"),
                    new Case(
                            "overwrite",
                            "WITH (watermark = changed, deletes = 'keep', partition_by = buyer)",
                            "SELECT buyer, cents FROM orders"),
                    new Case(
                            "own-totals",
                            "",
                            "SELECT buyer, count(*) AS n, count(cents) AS priced FROM orders GROUP BY buyer"),
                    new Case(
                            "inner-join",
                            "",
                            "SELECT o.id, b.name FROM orders o JOIN buyers b ON b.id = o.buyer WHERE o.cents > 0"),
                    new Case("no-key", "", "SELECT b.name, o.status FROM orders o JOIN buyers b ON b.id = o.buyer"),
                    new Case(
                            "latest-row",
                            "",
                            "SELECT DISTINCT ON (buyer) buyer, id, status FROM orders ORDER BY buyer, id DESC"),
                    new Case("top-ten", "", "SELECT status FROM orders ORDER BY cents DESC LIMIT 10"),
                    new Case("whole", "", "SELECT status FROM orders WHERE random() < 2"));
        }

        @EngineTest(cases = "cases")
        void theSqlIsAsRecorded(Case each) throws IOException {
            table(
                    "orders",
                    "id int PRIMARY KEY, buyer int NOT NULL, status varchar(10), cents int, changed timestamp",
                    "1, 1, 'new', 5, :day20");
            table("buyers", "id int PRIMARY KEY, name varchar(10), changed timestamp", "1, 'a', :day20");
            create(each.clauses(), each.select());
            // After two refreshes the bound no longer depends on what else the server was doing.
            refresh();
            refresh();

            String actual = "-- " + definition(each.clauses(), each.select()) + "\n\n" + explained();

            Path file = Path.of("src/test/golden", directory, each.name() + ".sql");
            if ("update".equals(System.getProperty("golden"))) {
                Files.createDirectories(file.getParent());
                Files.writeString(file, actual);
            }
            assertThat(actual).isEqualToNormalizingNewlines(Files.readString(file));
        }

        /** Without what differs from run to run: the schema, digests of its name, and transaction ids. */
        private String explained() {
            StringBuilder sql = new StringBuilder();
            try (Statement statement = db.connection().createStatement();
                    ResultSet steps = statement.executeQuery("EXPLAIN REFRESH INCREMENTAL TABLE t")) {
                while (steps.next()) {
                    sql.append(steps.getString("step").equals("sql") ? steps.getString("detail") + ";\n\n" : "");
                }
            } catch (SQLException e) {
                throw new AssertionError(e);
            }
            Map<String, Integer> mirrors = new HashMap<>();
            return Pattern.compile("mirror_[0-9a-f]{6}")
                    .matcher(sql.toString().stripTrailing() + "\n")
                    .replaceAll(mirror -> "mirror" + mirrors.computeIfAbsent(mirror.group(), any -> mirrors.size() + 1))
                    .replace("\"pg_temp\".", "pg_temp.")
                    .replaceAll("(\"[^\"]+\"\\.){1,2}(?=\"(orders|buyers|t|_incremental_t_\\w+)\")", "")
                    .replace(sandbox.schema() + ".", "")
                    .replaceAll("\"[^\"]+\"\\.\"_incremental__source_log_\\w+\"", "\"_incremental__source_log\"")
                    .replaceAll("'\\d+:\\d+:[\\d,]*'", "'1000:1000:'")
                    .replaceAll("_table = ANY \\('\\{\\d+}'", "_table = ANY ('{20000}'")
                    .replaceAll("_incremental_t_[0-9a-f]{10}_", "_incremental_t_")
                    .replaceAll("'\\d+'::xid", "'1000'::xid")
                    .replaceAll("(>= xidsend\\()'\\d+'(.*?<= xidsend\\()'\\d+'", "$1'1000'$2'2147484647'");
        }
    }
}

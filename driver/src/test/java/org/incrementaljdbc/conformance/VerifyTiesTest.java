package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

@OnlyOn({"postgresql", "duckdb"})
class VerifyTiesTest extends EngineTestBase {
    record Order(String query, String tied) {}

    static List<Order> orders() {
        return List.of(
                new Order("SELECT id, word FROM s ORDER BY ts LIMIT 5", "LIMIT"),
                new Order("SELECT id, word FROM s ORDER BY ts, id LIMIT 5", ""),
                new Order("SELECT word, count(*) AS n FROM s GROUP BY word ORDER BY n LIMIT 5", "LIMIT"),
                new Order("SELECT word, count(*) AS n FROM s GROUP BY word ORDER BY n, word LIMIT 5", ""),
                new Order("SELECT id, row_number() OVER (PARTITION BY word ORDER BY ts) AS n FROM s", "row_number"),
                new Order("SELECT id, row_number() OVER (PARTITION BY word ORDER BY ts, id DESC) AS n FROM s", ""),
                new Order("SELECT id, lag(word) OVER w AS n FROM s WINDOW w AS (ORDER BY id % 2)", "lag"),
                new Order("SELECT id, lag(word) OVER w AS n FROM s WINDOW w AS (ORDER BY id)", ""),
                new Order("SELECT id, sum(id) OVER (ORDER BY ts ROWS UNBOUNDED PRECEDING) AS n FROM s", "sum"),
                new Order("SELECT id, rank() OVER (ORDER BY ts) AS n FROM s", ""),
                new Order("SELECT DISTINCT ON (word) id, word FROM s ORDER BY word, ts", "DISTINCT ON"),
                new Order("SELECT DISTINCT ON (word) id, word FROM s ORDER BY word, ts, id", ""),
                new Order("SELECT ts, string_agg(word, ',') AS words FROM s GROUP BY ts", "string_agg"),
                new Order("SELECT ts, string_agg(word, ',' ORDER BY word) AS words FROM s GROUP BY ts", ""),
                new Order("SELECT array_agg(word ORDER BY ts) AS words FROM s", "array_agg"),
                new Order("SELECT array_agg(word ORDER BY id) AS words FROM s", ""));
    }

    @EngineTest(cases = "orders")
    void saysWhenTiesMayExplainADifference(Order order) {
        table("s", "id int PRIMARY KEY, word varchar(9), ts timestamp", "1, 'ant', :day1", "2, NULL, :day2");
        create("", order.query());
        insert("s", "3, 'bee', :day3");

        String sample = db.row("VERIFY INCREMENTAL TABLE t").get("sample");

        assertThat(sample.replaceFirst("(?s).*?(ties decide what (\\w+( ON)?).*)?$", "$2"))
                .isEqualTo(order.tied());
    }
}

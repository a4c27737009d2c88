package org.incrementaljdbc.conformance;

import static org.incrementaljdbc.conformance.Shape.keyed;
import static org.incrementaljdbc.conformance.Shape.keyless;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.Capability;

/** The kinds of query that refresh incrementally, over the tables of {@link QueryShapeTest}. */
final class Shapes {
    private static final String ON = " customers c ON c.id = o.customer";

    private Shapes() {}

    static List<Shape> all() {
        return Stream.of(rows(), joins(), groups(), windows(), firstRows(), sets(), subqueries(), lookups(), layers())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Shape> rows() {
        return List.of(
                keyed("star", "id", "SELECT * FROM orders"),
                keyed(
                        "expressions",
                        "id",
                        "SELECT id, CASE WHEN amount > 15 THEN upper(status) END AS big, coalesce(customer, 0) + 1 AS c"
                                + " FROM orders WHERE status IN ('open', 'paid') OR amount BETWEEN 1 AND 9 ORDER BY 2"),
                keyless("projection without its key", "SELECT status FROM orders"),
                keyless("join without its key", "SELECT status, region FROM orders o JOIN" + ON),
                keyless("UNION ALL", "SELECT status FROM orders UNION ALL SELECT region FROM customers"),
                keyed(
                                "UNION ALL of tagged branches",
                                "tag, id",
                                "SELECT 1 AS tag, id, status FROM orders UNION ALL SELECT 2, id, region FROM customers")
                        .withStatedKey());
    }

    private static List<Shape> joins() {
        return List.of(
                keyed("inner join", "id", "SELECT o.id, c.region FROM orders o JOIN" + ON),
                keyed("comma join", "id", "SELECT o.id, region FROM orders o, customers c WHERE c.id = customer"),
                keyed(
                        "left join",
                        "id",
                        "SELECT o.id, c.region FROM orders o LEFT JOIN" + ON + " AND c.region <> 'east'"),
                keyed("right join", "a, b", "SELECT o.id AS a, c.id AS b, amount FROM orders o RIGHT JOIN" + ON),
                keyed("full join", "a, b", "SELECT o.id AS a, c.id AS b, region FROM orders o FULL JOIN" + ON)
                        .needing(Capability.FULL_JOIN),
                keyless("anti join", "SELECT c.region FROM orders o RIGHT JOIN" + ON + " WHERE o.id IS NULL"),
                keyed("USING", "id", "SELECT id, status, region FROM orders JOIN customers USING (id)"),
                keyless(
                                "full join by a key that CASE merges",
                                "SELECT CASE WHEN o.id IS NOT NULL THEN o.id ELSE c.id END AS id, region FROM orders o FULL JOIN customers c ON c.id = o.id")
                        .needing(Capability.FULL_JOIN),
                keyless(
                                "rows that a full join leaves unmatched",
                                "SELECT id FROM orders FULL JOIN customers USING (id) WHERE region IS NULL")
                        .needing(Capability.FULL_JOIN),
                keyed("full join USING", "id", "SELECT id, status, region FROM orders FULL JOIN customers USING (id)")
                        .withStatedKey()
                        .needing(Capability.FULL_JOIN),
                keyed(
                        "self join",
                        "a, b",
                        "SELECT x.id AS a, y.id AS b, y.amount FROM orders x"
                                + " JOIN orders y ON x.customer = y.customer AND x.amount < y.amount"),
                keyed(
                        "three tables",
                        "order_id, line",
                        "SELECT i.order_id, i.line, i.quantity * o.amount AS worth, c.region FROM items i"
                                + " JOIN orders o ON o.id = i.order_id LEFT JOIN" + ON));
    }

    private static List<Shape> groups() {
        return List.of(
                keyed(
                        "sums",
                        "customer",
                        "SELECT customer, count(*) AS n, count(amount) AS priced, sum(amount) AS total,"
                                + " avg(amount) AS mean FROM orders GROUP BY customer"),
                keyed(
                        "aggregates that cannot be subtracted",
                        "status",
                        "SELECT status, min(amount) AS low, count(DISTINCT customer) AS buyers FROM orders GROUP BY status"),
                keyed(
                        "two group columns and HAVING",
                        "customer, status",
                        "SELECT customer, status, max(id) AS latest FROM orders GROUP BY customer, status"
                                + " HAVING sum(amount) > 15"),
                keyed(
                        "group by an expression",
                        "odd",
                        "SELECT amount % 2 AS odd, max(id) AS m FROM orders GROUP BY amount % 2"),
                keyed("DISTINCT", "customer, status", "SELECT DISTINCT customer, status FROM orders"),
                keyed(
                                "DISTINCT ON",
                                "customer",
                                "SELECT DISTINCT ON (customer) customer, id FROM orders ORDER BY customer, amount, id")
                        .needing(Capability.DISTINCT_ON),
                keyed(
                        "groups over a join",
                        "region",
                        "SELECT region, sum(amount) AS total FROM orders o JOIN" + ON + " GROUP BY region"),
                keyed(
                        "groups by the null-extended side",
                        "region",
                        "SELECT region, count(*) AS n FROM orders o LEFT JOIN" + ON + " GROUP BY region"));
    }

    private static List<Shape> windows() {
        String latest = "row_number() OVER (PARTITION BY customer ORDER BY id DESC)";
        return List.of(
                keyed(
                        "running total",
                        "id",
                        "SELECT id, sum(amount) OVER (PARTITION BY customer ORDER BY id) AS so_far FROM orders"),
                keyed(
                        "named window",
                        "id",
                        "SELECT id, customer, lag(amount) OVER w AS earlier FROM orders"
                                + " WINDOW w AS (PARTITION BY customer ORDER BY id)"),
                keyed(
                        "windows that share a column",
                        "id",
                        "SELECT id, customer, count(*) OVER (PARTITION BY customer) AS a,"
                                + " count(*) OVER (PARTITION BY status, customer) AS b FROM orders"),
                keyed(
                        "latest row by subquery",
                        "customer",
                        "SELECT id, customer FROM (SELECT id, customer, " + latest
                                + " AS r FROM orders) x WHERE r = 1"),
                keyed("QUALIFY", "customer", "SELECT id, customer FROM orders QUALIFY " + latest + " = 1")
                        .needing(Capability.QUALIFY),
                keyed(
                        "window over groups",
                        "customer, status",
                        "SELECT customer, status, rank() OVER (PARTITION BY customer ORDER BY count(*)) AS r"
                                + " FROM orders GROUP BY customer, status"));
    }

    private static List<Shape> firstRows() {
        String ranked = "SELECT * FROM (SELECT id, customer, amount, %s AS r FROM orders) x WHERE r %s";
        String byAmount = " OVER (PARTITION BY customer ORDER BY amount, id)";
        return List.of(
                keyed("first two rows", "id", ranked.formatted("row_number()" + byAmount, "<= 2")),
                keyed(
                        "first rows with ties",
                        "id",
                        ranked.formatted("rank() OVER (PARTITION BY customer ORDER BY amount DESC)", "< 2")),
                keyed("rank with an offset", "id", ranked.formatted("row_number()" + byAmount + " + (0)", "<= 1")),
                keyed(
                        "first rows with a count of all",
                        "id",
                        ranked.formatted("count(*) OVER (PARTITION BY customer) AS n, rank()" + byAmount, "<= 1")),
                keyed(
                                "DISTINCT ON that shows its order",
                                "customer",
                                "SELECT DISTINCT ON (customer) customer, amount, id FROM orders ORDER BY customer, amount DESC, id")
                        .needing(Capability.DISTINCT_ON));
    }

    private static List<Shape> sets() {
        return Stream.of("UNION", "INTERSECT", "EXCEPT")
                .map(operator -> keyed(
                        operator + " of values that repeat",
                        "customer",
                        "SELECT customer FROM orders WHERE amount > 5 " + operator + " SELECT quantity FROM items"))
                .toList();
    }

    private static List<Shape> subqueries() {
        String ordered = " FROM orders o WHERE o.customer = c.id AND o.status <> 'void')";
        return List.of(
                keyed("EXISTS", "id", "SELECT id, region FROM customers c WHERE EXISTS (SELECT 1" + ordered),
                keyed("NOT EXISTS", "id", "SELECT id, region FROM customers c WHERE NOT EXISTS (SELECT 1" + ordered),
                keyed(
                        "EXISTS under OR",
                        "id",
                        "SELECT id FROM customers c WHERE region = 'east' OR EXISTS (SELECT 1" + ordered),
                keyed(
                        "IN",
                        "id",
                        "SELECT id FROM customers WHERE id IN (SELECT customer FROM orders WHERE amount > 9)"),
                keyed("scalar subquery", "id", "SELECT id, (SELECT count(*)" + ordered + " AS n FROM customers c"));
    }

    private static List<Shape> lookups() {
        String largest = " FROM orders o WHERE o.customer = c.id AND amount > 0 ORDER BY amount DESC, o.id LIMIT 1)";
        String sold = "EXISTS (SELECT 1 FROM items i WHERE i.order_id = o.id AND quantity < 9)";
        return List.of(
                keyed(
                        "NOT IN with NULL in the subquery",
                        "id",
                        "SELECT id FROM customers WHERE id NOT IN (SELECT customer FROM orders WHERE amount > 5 OR id > 7)"),
                keyed(
                        "NOT IN of NULL",
                        "id",
                        "SELECT id FROM orders WHERE customer NOT IN (SELECT order_id FROM items WHERE quantity = 3)"),
                keyed(
                        "IN under OR",
                        "id",
                        "SELECT id FROM customers WHERE region = 'east' OR id IN (SELECT customer FROM orders WHERE amount > 9)"),
                keyed(
                        "IN as a value",
                        "id",
                        "SELECT id, id IN (SELECT customer FROM orders WHERE amount > 5 OR id > 7) AS buys FROM customers"),
                keyed(
                        "IN a union",
                        "id",
                        "SELECT id FROM customers WHERE id IN (SELECT customer FROM orders WHERE amount > 21 UNION SELECT quantity FROM items)"),
                keyed("subquery with LIMIT", "id", "SELECT id, (SELECT amount" + largest + " AS top FROM customers c"),
                keyed(
                        "subquery as a call's only argument",
                        "status",
                        "SELECT status, sum((SELECT quantity FROM items WHERE order_id = o.id AND line = 2)) AS n FROM orders o GROUP BY status"),
                keyed("subquery in ON", "id", "SELECT o.id, region FROM orders o JOIN" + ON + " AND " + sold),
                keyed(
                        "subquery in the ON of an outer join",
                        "status",
                        "SELECT status, count(*) AS n FROM customers c LEFT JOIN orders o ON o.customer = c.id AND "
                                + sold + " GROUP BY status"),
                keyed(
                                "LATERAL with LIMIT",
                                "id",
                                "SELECT c.id, amount FROM customers c LEFT JOIN LATERAL (SELECT amount" + largest
                                        + " x ON true")
                        .needing(Capability.LATERAL),
                keyed(
                                "LATERAL aggregate",
                                "id",
                                "SELECT c.id, n FROM customers c, LATERAL (SELECT count(*) AS n FROM orders WHERE customer = c.id) x")
                        .needing(Capability.LATERAL),
                keyed(
                        "fixed calendar",
                        "d",
                        "SELECT d, sum(amount) AS total FROM (SELECT row_number() OVER (ORDER BY n) AS d FROM (SELECT 5 AS n UNION ALL SELECT 7) u) days LEFT JOIN orders ON customer = d GROUP BY d"),
                keyed(
                        "chain of outer joins",
                        "id",
                        "SELECT a.id, d.amount FROM orders a LEFT JOIN orders b ON b.id = a.customer LEFT JOIN orders c ON c.id = b.customer LEFT JOIN orders d ON d.id = c.customer"));
    }

    private static List<Shape> layers() {
        return List.of(
                keyed("chain of CTEs", "id", """
                        WITH paid AS (SELECT * FROM orders WHERE status <> 'void'),
                        output (buyer, total) AS (SELECT customer, sum(amount) FROM paid GROUP BY customer),
                        final AS (SELECT c.id, region, total FROM customers c LEFT JOIN output ON buyer = c.id)
                        SELECT * FROM final"""),
                keyed("CTE read twice", "id", """
                        WITH o AS (SELECT id, customer, amount FROM orders)
                        SELECT o.id, o.amount - m.top AS gap
                        FROM o JOIN (SELECT customer, max(amount) AS top FROM o GROUP BY customer) m USING (customer)"""),
                keyed(
                        "CTE named as its table",
                        "id",
                        "WITH orders AS (SELECT id, amount + 1 AS amount FROM orders) SELECT * FROM orders"),
                keyed(
                        "filter over groups",
                        "customer, status",
                        "SELECT * FROM (SELECT customer, status, count(*) AS n FROM orders GROUP BY customer, status) x WHERE customer IN (1, 2) AND n < 2"),
                keyed(
                        "filter on a column that a window spans",
                        "id",
                        "SELECT * FROM (SELECT id, customer, count(*) OVER (PARTITION BY customer) AS n FROM orders) x WHERE id < 4 AND customer <> 3"),
                keyed(
                        "join to each group's first",
                        "n",
                        "SELECT opener AS n, count(*) AS later FROM orders JOIN (SELECT customer, min(amount) AS opener FROM orders GROUP BY customer) f USING (customer) GROUP BY opener"),
                keyed("view", "buyer", "SELECT buyer, max(cents) AS top FROM priced_orders GROUP BY buyer"),
                keyed("view over a view", "id", "SELECT id, region, spent FROM customers JOIN spending ON buyer = id"),
                keyed(
                        "groups over UNION ALL",
                        "id",
                        "SELECT id, sum(n) AS n FROM (SELECT id, amount AS n FROM orders"
                                + " UNION ALL SELECT order_id, quantity FROM items) u GROUP BY id"));
    }
}

package org.incrementaljdbc.conformance.postgresql;

import java.util.List;
import org.incrementaljdbc.conformance.ShopTestBase;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;

/** Table functions in FROM. */
@OnlyOn("postgresql")
class FromItemTest extends ShopTestBase {
    record Case(String key, String query) {}

    static List<Case> cases() {
        return List.of(
                new Case(
                        "d",
                        "SELECT d, max(amount) AS top FROM (SELECT generate_series(1, 5) AS d) days LEFT JOIN orders ON customer = d GROUP BY d"),
                new Case("id, n", "SELECT id, n FROM orders, generate_series(1, customer) AS n"),
                new Case(
                        "id, place",
                        "SELECT id, place, v FROM orders CROSS JOIN unnest(ARRAY[customer, amount]) WITH ORDINALITY AS u (v, place)"),
                new Case(
                        "tag",
                        "SELECT tag, count(*) AS n FROM orders LEFT JOIN LATERAL unnest(string_to_array(status, 'a')) tag ON true GROUP BY tag"),
                new Case(
                        "v",
                        "SELECT v, max(c.id) AS top FROM customers c LEFT JOIN orders o ON o.customer = c.id LEFT JOIN unnest(ARRAY[coalesce(o.amount, -1)]) AS u (v) ON true GROUP BY v"),
                new Case(
                        "d",
                        "SELECT d, coalesce(sum(amount), 0) AS total FROM generate_series(1, 5) AS g (d) LEFT JOIN orders ON customer = d GROUP BY d"),
                new Case(
                        "region",
                        "SELECT region, sum(r.n) AS n FROM orders o, jsonb_to_record(jsonb_build_object('c', customer, 'n', amount)) AS r (c int, n int) JOIN customers ON customers.id = r.c GROUP BY region"),
                new Case(
                        "",
                        "SELECT item ->> 0 AS first FROM orders, jsonb_array_elements(jsonb_build_array(jsonb_build_array(status))) AS item"),
                new Case(
                        "id",
                        "SELECT id, (SELECT sum(v) FROM orders o, unnest(ARRAY[o.amount, c.id]) v WHERE o.customer = c.id) AS n FROM customers c"),
                new Case(
                        "id",
                        "SELECT id, (SELECT sum(amount) FROM (SELECT amount FROM orders o WHERE o.customer = c.id ORDER BY o.id LIMIT 2) x) AS n FROM customers c"),
                new Case(
                        "first",
                        "SELECT c.tags[1] AS first, count(*) AS n FROM orders o LEFT JOIN (SELECT id, ARRAY[region] AS tags FROM customers) c ON c.id = o.customer GROUP BY 1"));
    }

    @EngineTest(cases = "cases")
    void isIncremental(Case given) {
        checkIncremental(given.key(), given.query());
    }
}

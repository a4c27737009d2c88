package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Refreshed;
import org.incrementaljdbc.testing.Rows;
import org.junit.jupiter.api.BeforeEach;

/** A small shop, and rounds of changes after each of which a table must equal its SELECT with exactly the rows that differ written. */
public abstract class ShopTestBase extends EngineTestBase {
    private static final List<List<String>> ROUNDS = List.of(
            List.of(
                    "INSERT INTO orders VALUES (7, 4, 15, 'open', :day51), (8, NULL, NULL, NULL, :day51)",
                    "UPDATE orders SET customer = 2, ts = :day51 WHERE id = 1",
                    "UPDATE orders SET amount = 7, status = 'void', ts = :day51 WHERE id = 4",
                    "DELETE FROM orders WHERE id = 5"),
            List.of(
                    "INSERT INTO customers VALUES (9, 'south', :day52)",
                    "UPDATE customers SET region = 'east', ts = :day52 WHERE id = 1",
                    "UPDATE items SET quantity = 9, ts = :day52 WHERE line = 2",
                    "DELETE FROM customers WHERE id = 3"),
            List.of(
                    "UPDATE customers SET region = NULL, ts = :day53 WHERE id = 2",
                    "UPDATE orders SET customer = 1, status = 'paid', ts = :day53 WHERE id IN (3, 8)",
                    "DELETE FROM customers WHERE id = 4",
                    "DELETE FROM orders WHERE id IN (2, 7)",
                    "DELETE FROM items WHERE order_id = 2",
                    "INSERT INTO items VALUES (8, 1, 1, :day53)"));

    @BeforeEach
    protected void createShop() {
        table("customers", "id int PRIMARY KEY, region varchar(9), ts timestamp");
        insert("customers", "1, 'north', :day1", "2, 'north', :day1", "3, NULL, :day1", "4, 'west', :day50");
        table("orders", "id int PRIMARY KEY, customer int, amount int, status varchar(9), ts timestamp");
        insert("orders", "1, 1, 10, 'open', :day1", "2, 1, 21, 'paid', :day1", "3, 2, 30, 'open', :day1");
        insert("orders", "4, 3, 41, 'paid', :day1", "5, NULL, 5, 'open', :day1", "6, 9, NULL, 'paid', :day50");
        table("items", "order_id int, line int, quantity int, ts timestamp, PRIMARY KEY (order_id, line)");
        insert("items", "1, 1, 2, :day1", "1, 2, 3, :day1", "2, 1, 1, :day1", "6, 1, 4, :day50");
    }

    /** Checks a query by comparing, with the key that the driver derives. */
    protected final void checkIncremental(String key, String query) {
        check(Shape.keyed(query, key, query), "tracking = 'compare'", "");
    }

    final void check(Shape shape, String options, String list) {
        if (shape.needs()
                .filter(needed -> refusedWithout(needed, shape.query()))
                .isPresent()) {
            return;
        }
        String key = shape.stated() ? ", unique_key = (" + shape.key() + ")" : "";
        create("WITH (" + options + key + ")" + list, shape.query());
        assertExact();
        long written = 0;
        for (List<String> round : ROUNDS) {
            written += checkRound(shape, round);
        }
        assertThat(written).as("rows that the rounds changed").isPositive();
        refreshExactly().isIncremental().wroteNothing();
    }

    private long checkRound(Shape shape, List<String> changes) {
        String keys = "SELECT " + (shape.key().isEmpty() ? "*" : shape.key()) + " FROM t";
        List<String> oldRows = db.rows("SELECT * FROM t");
        List<String> oldKeys = db.rows(keys);
        changes.forEach(db::run);

        Refreshed report = refreshExactly().isIncremental();

        List<String> newKeys = db.rows(keys);
        long inserted = Rows.surplus(newKeys, oldKeys);
        long deleted = Rows.surplus(oldKeys, newKeys);
        long updated = Rows.surplus(db.rows("SELECT * FROM t"), oldRows) - inserted;
        report.wrote(inserted, updated, deleted);
        return inserted + updated + deleted;
    }
}

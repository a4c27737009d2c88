-- What the dumps of Trino and Spark were made from. There are few tables, since each statement takes seconds.

CREATE TABLE orders (id int, customer int, amount int, updated_at timestamp);
INSERT INTO orders VALUES
  (1, 1, 1, TIMESTAMP '2024-01-01 00:00:00'), (2, 2, 20, TIMESTAMP '2024-01-02 00:00:00'), (3, 1, 300, TIMESTAMP '2024-02-01 00:00:00');

CREATE INCREMENTAL TABLE direct WITH (watermark = updated_at, source_key = id, unique_key = id) AS SELECT id, amount FROM orders;
CREATE INCREMENTAL TABLE summed WITH (watermark = updated_at, source_key = id, full_refresh = false)
AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer;
CREATE INCREMENTAL TABLE appended WITH (watermark = updated_at, source_key = id, strategy = 'append') AS SELECT id, amount FROM orders;

-- Order 1 is deleted and order 3 changes. Only the appended table takes that in before the dump.
DELETE FROM orders WHERE id = 1;
UPDATE orders SET amount = 301, updated_at = TIMESTAMP '2024-02-03 00:00:00' WHERE id = 3;
REFRESH INCREMENTAL TABLE appended;

-- This is still waiting for all three.
INSERT INTO orders VALUES (4, 2, 4000, TIMESTAMP '2024-02-04 00:00:00');

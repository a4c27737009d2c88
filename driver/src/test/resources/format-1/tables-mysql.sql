-- What the dumps of MariaDB and MySQL were made from: the tables of tables.sql, and one with a change log.
-- Each table's right rows are those of the view expected_NAME, which reads every version that an order ever had.

CREATE TABLE orders (id int PRIMARY KEY, customer int, amount decimal(9, 2), sold_on date, updated_at datetime(6));
CREATE TABLE customers (customer int PRIMARY KEY, region varchar(9));
CREATE TABLE versions (id int, customer int, amount decimal(9, 2), sold_on date, updated_at datetime(6));
CREATE VIEW ever AS SELECT * FROM versions AS v WHERE updated_at = (SELECT max(updated_at) FROM versions WHERE id = v.id);
CREATE VIEW keyless AS SELECT customer, amount, updated_at FROM orders WHERE id > 0;

INSERT INTO customers VALUES (1, 'north'), (2, 'it''s \\ é');
INSERT INTO orders VALUES
  (1, 1, 1.50, '2024-01-01', '2024-01-01'), (2, 2, 20, '2024-01-01', '2024-01-02'),
  (3, 1, 300, '2024-02-01', '2024-02-01'), (4, NULL, NULL, '2024-02-01', '2024-02-02');
INSERT INTO versions SELECT * FROM orders;

CREATE INCREMENTAL TABLE direct WITH (watermark = updated_at, full_refresh = false) AS SELECT id, amount FROM orders;
CREATE VIEW expected_direct AS SELECT id, amount FROM ever;

CREATE INCREMENTAL TABLE applied WITH (watermark = updated_at, deletes = 'apply') AS SELECT id, amount FROM orders;
CREATE VIEW expected_applied AS SELECT id, amount FROM orders;

CREATE INCREMENTAL TABLE compared WITH (full_refresh = false) AS SELECT customer FROM orders;
CREATE VIEW expected_compared AS SELECT customer FROM orders;

CREATE INCREMENTAL TABLE summed WITH (watermark = updated_at, full_refresh = false)
AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer;
CREATE VIEW expected_summed AS SELECT customer, count(*) AS n, sum(amount) AS total FROM ever GROUP BY customer;

CREATE INCREMENTAL TABLE joined WITH (full_refresh = false) REFRESH ON CHANGES IN (orders WITH (watermark = updated_at), customers)
AS SELECT region, min(amount) AS smallest FROM orders LEFT JOIN customers USING (customer) GROUP BY region;
CREATE VIEW expected_joined AS SELECT region, min(amount) AS smallest FROM ever LEFT JOIN customers USING (customer) GROUP BY region;

CREATE INCREMENTAL TABLE ranked WITH (watermark = updated_at, lookback = '1 hour')
AS SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) AS place FROM orders;
CREATE VIEW expected_ranked AS SELECT id, row_number() OVER (PARTITION BY customer ORDER BY id) AS place FROM ever;

CREATE INCREMENTAL TABLE latest WITH (watermark = updated_at, unique_key = customer, latest_by = id, full_refresh = false)
AS SELECT customer, id FROM orders;
CREATE VIEW expected_latest AS SELECT customer, max(id) AS id FROM ever GROUP BY customer;

CREATE INCREMENTAL TABLE appended WITH (watermark = updated_at, strategy = 'append', full_refresh = false) AS SELECT id, amount FROM orders;
CREATE VIEW expected_appended AS SELECT id, amount FROM versions;

CREATE INCREMENTAL TABLE logged WITH (watermark = updated_at, strategy = 'append') AS SELECT customer, amount FROM keyless;
CREATE VIEW expected_logged AS SELECT customer, amount FROM versions;

CREATE INCREMENTAL TABLE first_seen WITH (watermark = updated_at, strategy = 'append', unique_key = id) AS SELECT id, amount FROM orders;
CREATE VIEW expected_first_seen AS SELECT id, amount FROM versions AS v WHERE updated_at = (SELECT min(updated_at) FROM versions WHERE id = v.id);

CREATE INCREMENTAL TABLE in_sets WITH (watermark = updated_at, strategy = 'delete+insert', unique_key = customer, deletes = 'apply')
AS SELECT customer, amount FROM orders;
CREATE VIEW expected_in_sets AS SELECT customer, amount FROM orders;

CREATE INCREMENTAL TABLE overwritten WITH (watermark = updated_at, partition_by = sold_on, full_refresh = false) AS SELECT sold_on, amount FROM orders;
CREATE VIEW expected_overwritten AS SELECT sold_on, amount FROM ever;

CREATE INCREMENTAL TABLE batched WITH (event_time = sold_on, batch_size = 'month', lookback = 0, full_refresh = false) AS SELECT id, sold_on, amount FROM orders;
CREATE VIEW expected_batched AS SELECT id, sold_on, amount FROM ever;

CREATE INCREMENTAL TABLE model AS
{{ config(materialized='incremental', unique_key='id', full_refresh=false) }}
SELECT id, amount, updated_at FROM {{ ref('orders') }}
{% if is_incremental() %} WHERE updated_at > (SELECT max(updated_at) FROM {{ this }}) {% endif %};
CREATE VIEW expected_model AS SELECT id, amount, updated_at FROM ever;

CREATE INCREMENTAL TABLE whole WITH (full_refresh = false) AS SELECT id FROM orders ORDER BY id DESC LIMIT 2;
CREATE VIEW expected_whole AS SELECT id FROM orders ORDER BY id DESC LIMIT 2;

CREATE TABLE adopted (id int, amount decimal(9, 2));
INSERT INTO adopted VALUES (0, 9);
CREATE INCREMENTAL TABLE adopted WITH (adopt = true, watermark = updated_at, full_refresh = false) AS SELECT id, amount FROM orders;
CREATE VIEW expected_adopted AS SELECT id, amount FROM ever UNION ALL SELECT 0, CAST(9 AS decimal(9, 2));

CREATE INCREMENTAL TABLE captured WITH (tracking = 'change_log') AS SELECT customer, max(amount) AS largest FROM orders GROUP BY customer;
CREATE VIEW expected_captured AS SELECT customer, max(amount) AS largest FROM orders GROUP BY customer;

-- Order 1 is deleted, order 3 changes and order 5 arrives. Every table takes that in.
DELETE FROM orders WHERE id = 1;
UPDATE orders SET amount = 301, updated_at = '2024-02-03' WHERE id = 3;
INSERT INTO orders VALUES (5, 2, 5, '2024-02-04', '2024-02-04');
INSERT INTO versions SELECT * FROM orders WHERE id IN (3, 5);

REFRESH INCREMENTAL TABLE direct;
REFRESH INCREMENTAL TABLE applied;
REFRESH INCREMENTAL TABLE compared;
REFRESH INCREMENTAL TABLE summed;
REFRESH INCREMENTAL TABLE joined;
REFRESH INCREMENTAL TABLE ranked;
REFRESH INCREMENTAL TABLE latest;
REFRESH INCREMENTAL TABLE appended;
REFRESH INCREMENTAL TABLE logged;
REFRESH INCREMENTAL TABLE first_seen;
REFRESH INCREMENTAL TABLE in_sets;
REFRESH INCREMENTAL TABLE overwritten;
REFRESH INCREMENTAL TABLE batched;
REFRESH INCREMENTAL TABLE model;
REFRESH INCREMENTAL TABLE whole;
REFRESH INCREMENTAL TABLE adopted;
REFRESH INCREMENTAL TABLE captured;

CREATE INCREMENTAL TABLE unbuilt WITH (watermark = updated_at, deletes = 'apply', full_refresh = false) AS SELECT id, amount FROM orders WITH NO DATA;
CREATE VIEW expected_unbuilt AS SELECT id, amount FROM orders;

-- These changes are still waiting in the dump.
UPDATE orders SET amount = 6, updated_at = '2024-02-05' WHERE id = 5;
INSERT INTO orders VALUES (6, 1, 60, '2024-02-06', '2024-02-05');
INSERT INTO versions SELECT * FROM orders WHERE id IN (5, 6);

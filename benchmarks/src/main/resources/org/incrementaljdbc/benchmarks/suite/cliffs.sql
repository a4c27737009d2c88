-- Shapes and changes on which a careless refresh takes many times as long as a rebuild.

-- sources
CREATE TABLE events AS
SELECT n::bigint AS id, DATE '2024-01-01' + n % 200 AS day, n % 10 AS kind, n * 7 % 1000 AS shop, n * 13 % 1000 AS amount,
  ARRAY[n % 500, n * 3 % 500] AS tags
FROM generate_series(1, :rows) AS n;
ALTER TABLE events ADD PRIMARY KEY (id);
CREATE INDEX ON events (shop);
CREATE INDEX ON events USING gin (tags);
CREATE TABLE refunds AS SELECT id, day, kind, amount FROM events WHERE id % 3 = 0;
ALTER TABLE refunds ADD PRIMARY KEY (id);
CREATE TABLE shops AS SELECT n AS id, n + 5000 AS alias, 'shop ' || n AS name, n % 500 AS tag FROM generate_series(0, 999) AS n;
ALTER TABLE shops ADD PRIMARY KEY (id);
CREATE INDEX ON shops (alias);
CREATE TABLE bands AS SELECT n AS id, int8range(n * 100, n * 100 + 100) AS span FROM generate_series(0, :rows / 100) AS n;
ALTER TABLE bands ADD PRIMARY KEY (id);
CREATE INDEX ON bands USING gist (span);
CREATE TABLE nodes AS SELECT n AS id, nullif(n / 2, 0) AS parent, 0 AS weight FROM generate_series(1, :rows / 2) AS n;
ALTER TABLE nodes ADD PRIMARY KEY (id);
CREATE INDEX ON nodes (parent);
CREATE TABLE owners AS SELECT n AS id FROM generate_series(1, :rows / 16) AS n;
ALTER TABLE owners ADD PRIMARY KEY (id);
CREATE TABLE attributes AS SELECT id AS owner, name, id + name AS value FROM owners, generate_series(0, 15) AS name;
ALTER TABLE attributes ADD PRIMARY KEY (owner, name);
CREATE TABLE loads (id int PRIMARY KEY, shop int, amount int)

-- change
INSERT INTO events SELECT id + :round * 1000000000::bigint, day, kind, shop, amount, tags FROM events WHERE id % :step = :round AND id <= :rows;
UPDATE events SET amount = amount + 1 WHERE id % :step = :round + 100;
DELETE FROM events WHERE id % :step = :round + 200;
UPDATE refunds SET amount = amount + 1 WHERE id / 3 % :step = :round;
UPDATE nodes SET parent = parent + 1 WHERE id % (:step / 3) = :round + 100;
UPDATE attributes SET value = value + 1 WHERE (owner * 16 + name) % (:step / 3) = :round

-- query joined-groups
WITH sold AS (SELECT day, sum(amount) AS total FROM events GROUP BY day),
refunded AS (SELECT day, sum(amount) AS total FROM refunds GROUP BY day)
SELECT day, sold.total AS sold, refunded.total AS refunded FROM sold JOIN refunded USING (day)

-- query in-few-values
SELECT id, amount FROM events WHERE kind IN (SELECT kind FROM refunds WHERE amount > 100)

-- query exists-few-values
SELECT id, amount FROM events e WHERE EXISTS (SELECT 1 FROM refunds r WHERE r.day = e.day)

-- query share-of-group
SELECT id, amount * 1.0 / sum(amount) OVER (PARTITION BY kind) AS share FROM events

-- query share-by-join
SELECT id, amount * 1.0 / total AS share FROM events JOIN (SELECT kind, sum(amount) AS total FROM events GROUP BY kind) t USING (kind)

-- query join-on-or
SELECT e.id, s.id AS shop FROM events e JOIN shops s ON s.id = e.shop OR s.alias = e.shop

-- query join-on-range
SELECT e.id, b.id AS band FROM events e JOIN bands b ON b.span @> e.id

-- query join-on-array
SELECT s.id, sum(e.amount) AS total FROM shops s JOIN events e ON e.tags @> ARRAY[s.tag] GROUP BY s.id

-- query parent-chain
SELECT n0.id, n10.id AS ancestor FROM nodes n0
LEFT JOIN nodes n1 ON n1.id = n0.parent
LEFT JOIN nodes n2 ON n2.id = n1.parent
LEFT JOIN nodes n3 ON n3.id = n2.parent
LEFT JOIN nodes n4 ON n4.id = n3.parent
LEFT JOIN nodes n5 ON n5.id = n4.parent
LEFT JOIN nodes n6 ON n6.id = n5.parent
LEFT JOIN nodes n7 ON n7.id = n6.parent
LEFT JOIN nodes n8 ON n8.id = n7.parent
LEFT JOIN nodes n9 ON n9.id = n8.parent
LEFT JOIN nodes n10 ON n10.id = n9.parent

-- query pivot
SELECT o.id,
  a0.value AS v0, a1.value AS v1, a2.value AS v2, a3.value AS v3, a4.value AS v4, a5.value AS v5, a6.value AS v6, a7.value AS v7, a8.value AS v8, a9.value AS v9, a10.value AS v10, a11.value AS v11, a12.value AS v12, a13.value AS v13, a14.value AS v14, a15.value AS v15
FROM owners o
LEFT JOIN attributes a0 ON a0.owner = o.id AND a0.name = 0
LEFT JOIN attributes a1 ON a1.owner = o.id AND a1.name = 1
LEFT JOIN attributes a2 ON a2.owner = o.id AND a2.name = 2
LEFT JOIN attributes a3 ON a3.owner = o.id AND a3.name = 3
LEFT JOIN attributes a4 ON a4.owner = o.id AND a4.name = 4
LEFT JOIN attributes a5 ON a5.owner = o.id AND a5.name = 5
LEFT JOIN attributes a6 ON a6.owner = o.id AND a6.name = 6
LEFT JOIN attributes a7 ON a7.owner = o.id AND a7.name = 7
LEFT JOIN attributes a8 ON a8.owner = o.id AND a8.name = 8
LEFT JOIN attributes a9 ON a9.owner = o.id AND a9.name = 9
LEFT JOIN attributes a10 ON a10.owner = o.id AND a10.name = 10
LEFT JOIN attributes a11 ON a11.owner = o.id AND a11.name = 11
LEFT JOIN attributes a12 ON a12.owner = o.id AND a12.name = 12
LEFT JOIN attributes a13 ON a13.owner = o.id AND a13.name = 13
LEFT JOIN attributes a14 ON a14.owner = o.id AND a14.name = 14
LEFT JOIN attributes a15 ON a15.owner = o.id AND a15.name = 15

-- query cte-used-twice
WITH c0 AS (SELECT id, amount FROM events),
c1 AS (SELECT a.id, a.amount + b.amount AS amount FROM c0 a JOIN c0 b USING (id)),
c2 AS (SELECT a.id, a.amount + b.amount AS amount FROM c1 a JOIN c1 b USING (id)),
c3 AS (SELECT a.id, a.amount + b.amount AS amount FROM c2 a JOIN c2 b USING (id)),
c4 AS (SELECT a.id, a.amount + b.amount AS amount FROM c3 a JOIN c3 b USING (id)),
c5 AS (SELECT a.id, a.amount + b.amount AS amount FROM c4 a JOIN c4 b USING (id)),
c6 AS (SELECT a.id, a.amount + b.amount AS amount FROM c5 a JOIN c5 b USING (id))
SELECT id, amount FROM c6

-- query most-changed
SELECT id, shop, amount FROM events

-- change most-changed
UPDATE events SET amount = amount + 1 WHERE id % 5 < 3

-- query most-changed-sum
SELECT shop, sum(amount) AS total FROM events GROUP BY shop

-- change most-changed-sum
UPDATE events SET amount = amount + 1 WHERE id % 5 < 3

-- query loaded-later
SELECT name, sum(amount) AS total FROM loads JOIN shops ON shops.id = shop GROUP BY name

-- change loaded-later
DELETE FROM loads;
INSERT INTO loads SELECT n, n % 1000, n + :round FROM generate_series(1, :rows) AS n

-- query renumbered
SELECT e.id, s.alias FROM events e JOIN shops s ON s.id = e.shop

-- change renumbered
UPDATE shops SET alias = alias + 1

CREATE TABLE _incremental_appended_278ac2a499_mirror_0bf4f5 COMMENT 'Built by incremental-jdbc' AS
SELECT CAST(id AS integer) AS id, CAST(amount AS integer) AS amount, CAST(_incremental_stamp AS timestamp(6)) AS _incremental_stamp FROM (VALUES
('3', '300', '2024-02-01 00:00:00.000000'),
('3', '301', '2024-02-03 00:00:00.000000')) AS dumped (id, amount, _incremental_stamp);

CREATE TABLE _incremental_summed_4072ac2186_mirror_0bf4f5 COMMENT 'Built by incremental-jdbc' AS
SELECT CAST(id AS integer) AS id, CAST(customer AS integer) AS customer, CAST(amount AS integer) AS amount FROM (VALUES
('1', '1', '1'),
('2', '2', '20'),
('3', '1', '300')) AS dumped (id, customer, amount);

CREATE TABLE _incremental_summed_4072ac2186_totals COMMENT 'Built by incremental-jdbc' AS
SELECT CAST(_k0 AS integer) AS _k0, CAST(_rows AS bigint) AS _rows, CAST(_count0 AS bigint) AS _count0, CAST(_count1 AS bigint) AS _count1, CAST(_sum1 AS bigint) AS _sum1 FROM (VALUES
('1', '2', '2', '2', '301'),
('2', '1', '1', '1', '20')) AS dumped (_k0, _rows, _count0, _count1, _sum1);

CREATE TABLE appended COMMENT 'Built by incremental-jdbc' AS
SELECT CAST(id AS integer) AS id, CAST(amount AS integer) AS amount FROM (VALUES
('1', '1'),
('2', '20'),
('3', '300'),
('3', '301')) AS dumped (id, amount);

CREATE TABLE direct COMMENT 'Built by incremental-jdbc' AS
SELECT CAST(id AS integer) AS id, CAST(amount AS integer) AS amount FROM (VALUES
('1', '1'),
('2', '20'),
('3', '300')) AS dumped (id, amount);

CREATE TABLE orders  AS
SELECT CAST(id AS integer) AS id, CAST(customer AS integer) AS customer, CAST(amount AS integer) AS amount, CAST(updated_at AS timestamp(6)) AS updated_at FROM (VALUES
('2', '2', '20', '2024-01-02 00:00:00.000000'),
('3', '1', '301', '2024-02-03 00:00:00.000000'),
('4', '2', '4000', '2024-02-04 00:00:00.000000')) AS dumped (id, customer, amount, updated_at);

CREATE TABLE summed COMMENT 'Built by incremental-jdbc' AS
SELECT CAST(customer AS integer) AS customer, CAST(n AS bigint) AS n, CAST(total AS bigint) AS total FROM (VALUES
('1', '2', '301'),
('2', '1', '20')) AS dumped (customer, n, total);

CREATE TABLE _incremental_appended_278ac2a499_state  AS
SELECT CAST(format AS integer) AS format, CAST(definition AS varchar) AS definition, CAST(facts AS varchar) AS facts, CAST(holder AS varchar) AS holder, CAST(login AS varchar) AS login, CAST(turn AS bigint) AS turn, CAST(expires AS bigint) AS expires, CAST(lease_seconds AS integer) AS lease_seconds, CAST(journal AS varchar) AS journal, CAST(location AS varchar) AS location FROM (VALUES
('1', 'CREATE INCREMENTAL TABLE "iceberg"."format_one"."appended" WITH (watermark = updated_at, source_key = id, strategy = ''append'')
AS SELECT id, amount FROM orders', 'built.helpers=97390041b405e5a48d40ded5ab32d322
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=77aab43dc2718832f346b6699dac6bf4
built.rows=4
built.storage=
last.success=1798918202544
run.0=1798918202544 3636 incremental 1 0 0
run.1=1798918199225 2270 full 3 0 0 the first build
setting.search_path="iceberg"."format_one"
setting.time_zone=UTC
source.0.bound=2024-01-31 00\:00\:00.000000
source.0.high=2024-02-03 00\:00\:00.000000
source.0.latest=2024-01-31 00\:00\:00.000000
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=append', NULL, 'test', '2', '0', '60', '_incremental_appended_278ac2a499_mirror_0bf4f5=6002814059040258326 table=5965531047365646614', '<location of appended>')) AS dumped (format, definition, facts, holder, login, turn, expires, lease_seconds, journal, location);

CREATE TABLE _incremental_direct_d15690f08a_state  AS
SELECT CAST(format AS integer) AS format, CAST(definition AS varchar) AS definition, CAST(facts AS varchar) AS facts, CAST(holder AS varchar) AS holder, CAST(login AS varchar) AS login, CAST(turn AS bigint) AS turn, CAST(expires AS bigint) AS expires, CAST(lease_seconds AS integer) AS lease_seconds, CAST(journal AS varchar) AS journal, CAST(location AS varchar) AS location FROM (VALUES
('1', 'CREATE INCREMENTAL TABLE "iceberg"."format_one"."direct" WITH (watermark = updated_at, source_key = id, unique_key = id)
AS SELECT id, amount FROM orders', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=79a4176912858ded87fd32fbb64ad352
built.logic=6d2ade8d76157463b6201abdeea58b7c
built.rows=3
built.storage=
last.success=1798918184171
run.0=1798918184171 9783 full 3 0 0 the first build
setting.search_path="iceberg"."format_one"
setting.time_zone=UTC
source.0.bound=2024-01-29 00\:00\:00.000000
source.0.high=2024-02-01 00\:00\:00.000000
source.0.latest=2024-01-29 00\:00\:00.000000
source.0.name=format_one.orders
source.0.storage=<id of orders>
source.0.tracker=62a9374bb8b2d34a440da207e18039f1', NULL, 'test', '1', '0', '60', '', '<location of direct>')) AS dumped (format, definition, facts, holder, login, turn, expires, lease_seconds, journal, location);

CREATE TABLE _incremental_summed_4072ac2186_state  AS
SELECT CAST(format AS integer) AS format, CAST(definition AS varchar) AS definition, CAST(facts AS varchar) AS facts, CAST(holder AS varchar) AS holder, CAST(login AS varchar) AS login, CAST(turn AS bigint) AS turn, CAST(expires AS bigint) AS expires, CAST(lease_seconds AS integer) AS lease_seconds, CAST(journal AS varchar) AS journal, CAST(location AS varchar) AS location FROM (VALUES
('1', 'CREATE INCREMENTAL TABLE "iceberg"."format_one"."summed" WITH (watermark = updated_at, source_key = id, full_refresh = false)
AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer', 'built.helpers=94c0b499107f3d0f211bea2469aed165
built.indexes=79a4176912858ded87fd32fbb64ad352
built.logic=4408dbc35110382b06e901d615981f94
built.rows=2
built.storage=
last.success=1798918195122
run.0=1798918195122 3775 full 2 0 0 the first build
setting.search_path="iceberg"."format_one"
setting.time_zone=UTC
source.0.bound=2024-01-29 00\:00\:00.000000
source.0.high=2024-02-01 00\:00\:00.000000
source.0.latest=2024-01-29 00\:00\:00.000000
source.0.name=format_one.orders
source.0.storage=<id of orders>
source.0.tracker=62a9374bb8b2d34a440da207e18039f1', NULL, 'test', '1', '0', '60', '', '<location of summed>')) AS dumped (format, definition, facts, holder, login, turn, expires, lease_seconds, journal, location);

CREATE TABLE _incremental_appended_278ac2a499_mirror_0bf4f5 USING delta TBLPROPERTIES ('delta.checkpointInterval' = '1000', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2', 'incremental.mark' = '98b561883701') AS
SELECT CAST(id AS int) AS id, CAST(amount AS int) AS amount, CAST(_incremental_stamp AS timestamp) AS _incremental_stamp FROM (VALUES
('3', '300', '2024-02-01 00:00:00'),
('3', '301', '2024-02-03 00:00:00')) AS dumped (id, amount, _incremental_stamp);

CREATE TABLE _incremental_summed_4072ac2186_mirror_0bf4f5 USING delta TBLPROPERTIES ('delta.checkpointInterval' = '1000', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2', 'incremental.mark' = '0032c95fe86d') AS
SELECT CAST(id AS int) AS id, CAST(customer AS int) AS customer, CAST(amount AS int) AS amount FROM (VALUES
('1', '1', '1'),
('2', '2', '20'),
('3', '1', '300')) AS dumped (id, customer, amount);

CREATE TABLE _incremental_summed_4072ac2186_totals USING delta TBLPROPERTIES ('delta.checkpointInterval' = '1000', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2', 'incremental.mark' = '0032c95fe86d') AS
SELECT CAST(_k0 AS int) AS _k0, CAST(_rows AS bigint) AS _rows, CAST(_count0 AS bigint) AS _count0, CAST(_count1 AS bigint) AS _count1, CAST(_sum1 AS bigint) AS _sum1 FROM (VALUES
('1', '2', '2', '2', '301'),
('2', '1', '1', '1', '20')) AS dumped (_k0, _rows, _count0, _count1, _sum1);

CREATE TABLE appended USING delta TBLPROPERTIES ('delta.checkpointInterval' = '1000', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2', 'incremental.mark' = '98b561883701') AS
SELECT CAST(id AS int) AS id, CAST(amount AS int) AS amount FROM (VALUES
('1', '1'),
('2', '20'),
('3', '300'),
('3', '301')) AS dumped (id, amount);

CREATE TABLE direct USING delta TBLPROPERTIES ('delta.checkpointInterval' = '1000', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2', 'incremental.mark' = '28a10e713e94') AS
SELECT CAST(id AS int) AS id, CAST(amount AS int) AS amount FROM (VALUES
('1', '1'),
('2', '20'),
('3', '300')) AS dumped (id, amount);

CREATE TABLE orders USING delta TBLPROPERTIES ('delta.checkpointInterval' = '1000', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2') AS
SELECT CAST(id AS int) AS id, CAST(customer AS int) AS customer, CAST(amount AS int) AS amount, CAST(updated_at AS timestamp) AS updated_at FROM (VALUES
('2', '2', '20', '2024-01-02 00:00:00'),
('3', '1', '301', '2024-02-03 00:00:00'),
('4', '2', '4000', '2024-02-04 00:00:00')) AS dumped (id, customer, amount, updated_at);

CREATE TABLE summed USING delta TBLPROPERTIES ('delta.checkpointInterval' = '1000', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2', 'incremental.mark' = '0032c95fe86d') AS
SELECT CAST(customer AS int) AS customer, CAST(n AS bigint) AS n, CAST(total AS bigint) AS total FROM (VALUES
('1', '2', '301'),
('2', '1', '20')) AS dumped (customer, n, total);

CREATE TABLE _incremental_appended_278ac2a499_state USING delta TBLPROPERTIES ('delta.appendOnly' = 'false', 'delta.checkpointInterval' = '1000', 'delta.dataSkippingNumIndexedCols' = '0', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2') AS
SELECT CAST(format AS int) AS format, CAST(definition AS string) AS definition, CAST(facts AS string) AS facts, CAST(holder AS string) AS holder, CAST(login AS string) AS login, CAST(turn AS bigint) AS turn, CAST(expires AS bigint) AS expires, CAST(lease_seconds AS int) AS lease_seconds, CAST(journal AS string) AS journal, CAST(location AS string) AS location FROM (VALUES
('1', 'CREATE INCREMENTAL TABLE `spark_catalog`.`format_one`.`appended` WITH (watermark = updated_at, source_key = id, strategy = \'append\')
AS SELECT id, amount FROM orders', 'built.helpers=b2ed146252d7ffb6129a76e1b96d2947
built.indexes=0d67d28471247e227c1416180b705a59
built.logic=9bde22d5f13f761e1e206c9b0202c75f
built.rows=4
built.storage=
last.success=1798918296126
run.0=1798918296126 11533 incremental 1 0 0
run.1=1798918284436 7265 full 3 0 0 the first build
setting.search_path=`spark_catalog`.`format_one`
setting.spark.sql.ansi.enabled=true
setting.spark.sql.legacy.timeParserPolicy=CORRECTED
setting.spark.sql.timestampType=TIMESTAMP_LTZ
setting.time_zone=Etc/UTC
source.0.bound=2024-01-31 00\\:00\\:00
source.0.high=2024-02-03 00\\:00\\:00
source.0.latest=2024-01-31 00\\:00\\:00
source.0.name=format_one.orders
source.0.storage=
source.0.tracker=append', NULL, 'anonymous', '2', '0', '60', '_incremental_appended_278ac2a499_mirror_0bf4f5=3312179682041674546 table=3312179682041674546', '98b561883701')) AS dumped (format, definition, facts, holder, login, turn, expires, lease_seconds, journal, location);

CREATE TABLE _incremental_direct_d15690f08a_state USING delta TBLPROPERTIES ('delta.appendOnly' = 'false', 'delta.checkpointInterval' = '1000', 'delta.dataSkippingNumIndexedCols' = '0', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2') AS
SELECT CAST(format AS int) AS format, CAST(definition AS string) AS definition, CAST(facts AS string) AS facts, CAST(holder AS string) AS holder, CAST(login AS string) AS login, CAST(turn AS bigint) AS turn, CAST(expires AS bigint) AS expires, CAST(lease_seconds AS int) AS lease_seconds, CAST(journal AS string) AS journal, CAST(location AS string) AS location FROM (VALUES
('1', 'CREATE INCREMENTAL TABLE `spark_catalog`.`format_one`.`direct` WITH (watermark = updated_at, source_key = id, unique_key = id)
AS SELECT id, amount FROM orders', 'built.helpers=4f53cda18c2baa0c0354bb5f9a3ecbe5
built.indexes=79a4176912858ded87fd32fbb64ad352
built.logic=ba184a453ecd141e33fd7a06efaa989b
built.rows=3
built.storage=
last.success=1798918265270
run.0=1798918265270 10050 full 3 0 0 the first build
setting.search_path=`spark_catalog`.`format_one`
setting.spark.sql.ansi.enabled=true
setting.spark.sql.legacy.timeParserPolicy=CORRECTED
setting.spark.sql.timestampType=TIMESTAMP_LTZ
setting.time_zone=Etc/UTC
source.0.bound=2024-01-29 00\\:00\\:00
source.0.high=2024-02-01 00\\:00\\:00
source.0.latest=2024-01-29 00\\:00\\:00
source.0.name=format_one.orders
source.0.storage=<id of orders>
source.0.tracker=8cafb225ccafe8df13c87bd8560b28fb', NULL, 'anonymous', '1', '0', '60', '', '28a10e713e94')) AS dumped (format, definition, facts, holder, login, turn, expires, lease_seconds, journal, location);

CREATE TABLE _incremental_summed_4072ac2186_state USING delta TBLPROPERTIES ('delta.appendOnly' = 'false', 'delta.checkpointInterval' = '1000', 'delta.dataSkippingNumIndexedCols' = '0', 'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '2') AS
SELECT CAST(format AS int) AS format, CAST(definition AS string) AS definition, CAST(facts AS string) AS facts, CAST(holder AS string) AS holder, CAST(login AS string) AS login, CAST(turn AS bigint) AS turn, CAST(expires AS bigint) AS expires, CAST(lease_seconds AS int) AS lease_seconds, CAST(journal AS string) AS journal, CAST(location AS string) AS location FROM (VALUES
('1', 'CREATE INCREMENTAL TABLE `spark_catalog`.`format_one`.`summed` WITH (watermark = updated_at, source_key = id, full_refresh = false)
AS SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer', 'built.helpers=de3b407283af3f3edb955226094ea07f
built.indexes=79a4176912858ded87fd32fbb64ad352
built.logic=15052337723c060781f6b5326f229f0c
built.rows=2
built.storage=
last.success=1798918276305
run.0=1798918276305 7203 full 2 0 0 the first build
setting.search_path=`spark_catalog`.`format_one`
setting.spark.sql.ansi.enabled=true
setting.spark.sql.legacy.timeParserPolicy=CORRECTED
setting.spark.sql.timestampType=TIMESTAMP_LTZ
setting.time_zone=Etc/UTC
source.0.bound=2024-01-29 00\\:00\\:00
source.0.high=2024-02-01 00\\:00\\:00
source.0.latest=2024-01-29 00\\:00\\:00
source.0.name=format_one.orders
source.0.storage=<id of orders>
source.0.tracker=8cafb225ccafe8df13c87bd8560b28fb', NULL, 'anonymous', '1', '0', '60', '', '0032c95fe86d')) AS dumped (format, definition, facts, holder, login, turn, expires, lease_seconds, journal, location);

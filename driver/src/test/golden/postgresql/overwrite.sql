-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep', partition_by = buyer) AS SELECT buyer, cents FROM orders

-- read by a bitmap scan
SET LOCAL enable_indexscan = false;

-- read the recent rows of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_read1" ON COMMIT DROP AS
SELECT "id", "buyer", "cents"
FROM "orders" AS _source
WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS timestamp without time zone) OR "changed" IS NULL)
  AND age(xmin) <= (SELECT age('1000'::xid));

-- take its statistics
ANALYZE pg_temp."_incremental_t_read1" ("id");

-- allow any scan again
SET LOCAL enable_indexscan = true;

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_read1" AS _any LIMIT 1;

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes2" ON COMMIT DROP AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM pg_temp."_incremental_t_read1" AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT (ROW(_old."id", _old."buyer", _old."cents")::record *= ROW(_new."id", _new."buyer", _new."cents")::record));

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes2" ("id");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_changes2" AS _any LIMIT 1;

-- start workers only for large scans
SET LOCAL parallel_setup_cost = 50000;

-- write them to _incremental_t_mirror1
MERGE INTO "_incremental_t_mirror1" AS _old
USING (SELECT DISTINCT ON ("id") * FROM (
    SELECT true AS _incremental_stays, "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _gained
    UNION ALL SELECT false, "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign < 0) AS _lost
  ) AS _both ORDER BY "id", _incremental_stays DESC) AS _new
ON _old."id" = _new."id"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("id", "buyer", "cents") = ROW(_new."id", _new."buyer", _new."cents")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("id", "buyer", "cents") VALUES (_new."id", _new."buyer", _new."cents");

-- find the affected keys
CREATE TEMPORARY TABLE pg_temp."_incremental_t_scope3" ON COMMIT DROP AS
SELECT DISTINCT * FROM (SELECT _1."buyer" AS "_k0"
  FROM pg_temp."_incremental_t_changes2" AS _1) AS _values;

-- take its statistics
ANALYZE pg_temp."_incremental_t_scope3" ("_k0");

-- find those rows of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_part4" ON COMMIT DROP AS
SELECT * FROM (SELECT "id", "buyer", "cents"
  FROM "orders" AS _source) AS "orders" WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _incremental WHERE "orders"."buyer" = _incremental."_k0")
UNION ALL
SELECT * FROM "_incremental_t_mirror1" AS "orders" WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _incremental WHERE "orders"."buyer" = _incremental."_k0");

-- take its statistics
ANALYZE pg_temp."_incremental_t_part4" ("id");

-- read them
CREATE TEMPORARY TABLE pg_temp."_incremental_t_read5" ON COMMIT DROP AS
SELECT * FROM (SELECT * FROM (SELECT "id", "buyer", "cents"
    FROM "orders" AS _source) AS _many WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_part4" AS _incremental WHERE _many."id" = _incremental."id")) AS _live;

-- take its statistics
ANALYZE pg_temp."_incremental_t_read5" ("id");

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes6" ON COMMIT DROP AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM pg_temp."_incremental_t_read5" AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT (ROW(_old."id", _old."buyer", _old."cents")::record *= ROW(_new."id", _new."buyer", _new."cents")::record))
UNION ALL
SELECT -1, _old."id", _old."buyer", _old."cents" FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM pg_temp."_incremental_t_part4" AS _keys WHERE NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_read5" AS _incremental WHERE _keys."id" = _incremental."id")) AS _incremental WHERE _old."id" = _incremental."id");

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes6" ("id");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_changes6" AS _any LIMIT 1;

-- write them to _incremental_t_mirror1
MERGE INTO "_incremental_t_mirror1" AS _old
USING (SELECT DISTINCT ON ("id") * FROM (
    SELECT true AS _incremental_stays, "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes6" AS _images WHERE _incremental_sign > 0) AS _gained
    UNION ALL SELECT false, "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes6" AS _images WHERE _incremental_sign < 0) AS _lost
  ) AS _both ORDER BY "id", _incremental_stays DESC) AS _new
ON _old."id" = _new."id"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("id", "buyer", "cents") = ROW(_new."id", _new."buyer", _new."cents")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("id", "buyer", "cents") VALUES (_new."id", _new."buyer", _new."cents");

-- find the affected keys
CREATE TEMPORARY TABLE pg_temp."_incremental_t_scope7" ON COMMIT DROP AS
SELECT DISTINCT * FROM (SELECT _1."buyer" AS "_k0"
  FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes6" AS _images WHERE _incremental_sign > 0
    UNION ALL
    SELECT * FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes6" AS _images WHERE _incremental_sign < 0) AS _old WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes6" AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _old."id" = _incremental."id")) AS _1) AS _values;

-- take its statistics
ANALYZE pg_temp."_incremental_t_scope7" ("_k0");

-- put the affected keys together
CREATE TEMPORARY TABLE pg_temp."_incremental_t_scope8" ON COMMIT DROP AS
SELECT * FROM pg_temp."_incremental_t_scope3" UNION SELECT * FROM pg_temp."_incremental_t_scope7";

-- take its statistics
ANALYZE pg_temp."_incremental_t_scope8" ("_k0");

-- recompute
CREATE TEMPORARY TABLE pg_temp."_incremental_t_fresh9" ON COMMIT DROP AS
SELECT * FROM (
  SELECT buyer, cents
  FROM "_incremental_t_mirror1" AS "orders"
  WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope8" AS _incremental WHERE "orders"."buyer" = _incremental."_k0")
) AS _rows ("buyer", "cents");

-- compare whole rows
CREATE TEMPORARY TABLE pg_temp."_incremental_t_difference10" ON COMMIT DROP AS
SELECT * FROM (
  SELECT _both.*, sum(_incremental_sign) OVER _alike AS _incremental_net, count(*) OVER _alike AS _incremental_copies, row_number() OVER _ordered AS _incremental_copy
  FROM (
    SELECT "buyer", "cents", 1 AS _incremental_sign, CAST(NULL AS oid) AS "_incremental_own_tableoid", CAST(NULL AS tid) AS "_incremental_own_ctid" FROM pg_temp."_incremental_t_fresh9" AS _new
    UNION ALL
    SELECT "buyer", "cents", -1, _old."tableoid", _old."ctid" FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope8" AS _incremental WHERE _old."buyer" = _incremental."_k0")
  ) AS _both
  WINDOW _ordered AS (PARTITION BY (ROW(_both."buyer", _both."cents")::text COLLATE "C") ORDER BY _incremental_sign),
  _alike AS (_ordered ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
) AS _counted
WHERE _incremental_copy > _incremental_copies - _incremental_net OR _incremental_copy <= -_incremental_net;

-- take its statistics
ANALYZE pg_temp."_incremental_t_difference10" ("buyer");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_difference10" AS _lost WHERE _lost._incremental_sign = -1 AND _old."tableoid" = _lost."_incremental_own_tableoid" AND _old."ctid" = _lost."_incremental_own_ctid");

-- insert new rows
INSERT INTO "t" ("buyer", "cents")
SELECT "buyer", "cents" FROM pg_temp."_incremental_t_difference10" AS _images WHERE _incremental_sign > 0;

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

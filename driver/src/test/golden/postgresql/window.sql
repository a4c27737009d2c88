-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') AS SELECT id, buyer, rank() OVER (PARTITION BY buyer ORDER BY cents) AS place FROM orders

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

-- recompute
CREATE TEMPORARY TABLE pg_temp."_incremental_t_fresh4" ON COMMIT DROP AS
SELECT * FROM (
  SELECT id, buyer, rank() OVER (PARTITION BY buyer ORDER BY cents) AS place
  FROM "_incremental_t_mirror1" AS "orders"
  WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _incremental WHERE "orders"."buyer" = _incremental."_k0")
) AS _rows ("id", "buyer", "place");

-- take its statistics
ANALYZE pg_temp."_incremental_t_fresh4" ("id");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _incremental WHERE _old."buyer" = _incremental."_k0")
  AND NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE _old."id" = _incremental."id");

-- update rows that differ
UPDATE "t" AS _old SET "buyer" = _new."buyer", "place" = _new."place"
FROM pg_temp."_incremental_t_fresh4" AS _new
WHERE _old."id" = _new."id"
  AND NOT (ROW(_old."buyer", _old."place")::record *= ROW(_new."buyer", _new."place")::record);

-- insert new rows
INSERT INTO "t" ("id", "buyer", "place")
SELECT "id", "buyer", "place" FROM pg_temp."_incremental_t_fresh4" AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

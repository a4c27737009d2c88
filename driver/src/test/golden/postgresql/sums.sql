-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') AS SELECT buyer, count(*) AS n, sum(cents) AS total FROM orders GROUP BY buyer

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

-- keep those that changed, old and new
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes2" ON COMMIT DROP AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM pg_temp."_incremental_t_read1" AS _new
LEFT JOIN (SELECT *, 1 AS _incremental_found FROM "_incremental_t_mirror1") AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR NOT (ROW(_old."id", _old."buyer", _old."cents")::record *= ROW(_new."id", _new."buyer", _new."cents")::record);

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes2" ("id");

-- add up the changes by group
CREATE TEMPORARY TABLE pg_temp."_incremental_t_moves3" ON COMMIT DROP AS
SELECT "orders"."buyer" AS "_k0", count(*) AS _rows, count(*) AS _count0, count("orders"."cents") AS _count1, coalesce(sum("orders"."cents"), 0) AS _sum1
FROM (SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes2" WHERE _incremental_sign = 1) AS _images) AS "orders"
GROUP BY 1
UNION ALL
SELECT "orders"."buyer" AS "_k0", -count(*) AS _rows, -count(*) AS _count0, -count("orders"."cents") AS _count1, -coalesce(sum("orders"."cents"), 0) AS _sum1
FROM (SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes2" WHERE _incremental_sign = -1) AS _images) AS "orders"
GROUP BY 1;

-- take its statistics
ANALYZE pg_temp."_incremental_t_moves3" ("_k0");

-- write them to the mirror
MERGE INTO "_incremental_t_mirror1" AS _old
USING (SELECT DISTINCT ON ("id") * FROM (
    SELECT true AS _incremental_stays, "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes2" WHERE _incremental_sign = 1) AS _gained
    UNION ALL SELECT false, "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM pg_temp."_incremental_t_changes2" WHERE _incremental_sign = -1) AS _lost
  ) AS _both ORDER BY "id", _incremental_stays DESC) AS _new
ON _old."id" = _new."id"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("id", "buyer", "cents") = ROW(_new."id", _new."buyer", _new."cents")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("id", "buyer", "cents") VALUES (_new."id", _new."buyer", _new."cents");

-- add them to the totals
CREATE TEMPORARY TABLE pg_temp."_incremental_t_totals4" ON COMMIT DROP AS
SELECT "_k0", sum(_rows) AS _rows, sum(_count0) AS _count0, sum(_count1) AS _count1, sum(_sum1) AS _sum1
FROM (SELECT * FROM "_incremental_t_totals" AS _old WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_moves3" AS _incremental WHERE _old."_k0" = _incremental."_k0")
  UNION ALL
  SELECT * FROM pg_temp."_incremental_t_moves3") AS _both
GROUP BY 1
HAVING sum(_rows) > 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_totals4" ("_k0");

-- write them to the totals
MERGE INTO "_incremental_t_totals" AS _old
USING (SELECT DISTINCT ON ("_k0") * FROM (
    SELECT true AS _incremental_stays, "_k0", "_rows", "_count0", "_count1", "_sum1" FROM pg_temp."_incremental_t_totals4" AS _gained
    UNION ALL SELECT false, "_k0", "_rows", "_count0", "_count1", "_sum1" FROM pg_temp."_incremental_t_moves3" AS _lost
  ) AS _both ORDER BY "_k0", _incremental_stays DESC) AS _new
ON _old."_k0" = _new."_k0"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("_k0", "_rows", "_count0", "_count1", "_sum1") = ROW(_new."_k0", _new."_rows", _new."_count0", _new."_count1", _new."_sum1")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("_k0", "_rows", "_count0", "_count1", "_sum1") VALUES (_new."_k0", _new."_rows", _new."_count0", _new."_count1", _new."_sum1");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM pg_temp."_incremental_t_moves3" AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT * FROM (
          SELECT "_k0" AS "buyer", CAST(_count0 AS int8) AS "n", CAST(CASE WHEN _count1 > 0 THEN _sum1 END AS int8) AS "total"
          FROM pg_temp."_incremental_t_totals4" AS _totals
        ) AS _rows ("buyer", "n", "total")) AS _incremental WHERE _keys."_k0" = _incremental."buyer")) AS _incremental WHERE _old."buyer" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "n" = _new."n", "total" = _new."total"
FROM (SELECT * FROM (
    SELECT "_k0" AS "buyer", CAST(_count0 AS int8) AS "n", CAST(CASE WHEN _count1 > 0 THEN _sum1 END AS int8) AS "total"
    FROM pg_temp."_incremental_t_totals4" AS _totals
  ) AS _rows ("buyer", "n", "total")) AS _new
WHERE _old."buyer" = _new."buyer"
  AND NOT (ROW(_old."n", _old."total")::record *= ROW(_new."n", _new."total")::record);

-- insert new rows
INSERT INTO "t" ("buyer", "n", "total")
SELECT "buyer", "n", "total" FROM (SELECT * FROM (
    SELECT "_k0" AS "buyer", CAST(_count0 AS int8) AS "n", CAST(CASE WHEN _count1 > 0 THEN _sum1 END AS int8) AS "total"
    FROM pg_temp."_incremental_t_totals4" AS _totals
  ) AS _rows ("buyer", "n", "total")) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."buyer" = _new."buyer");

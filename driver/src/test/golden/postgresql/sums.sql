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

-- add the changes to the totals
CREATE TEMPORARY TABLE pg_temp."_incremental_t_totals3" ON COMMIT DROP AS
WITH _incremental_moves AS MATERIALIZED (SELECT "key_1", count(*) AS "rows_2", count("count_3") AS "count_3", sum("sum_4") AS "sum_4", _incremental_sign
  FROM (SELECT "orders"."buyer" AS "key_1", "orders"."cents" AS "count_3", "orders"."cents" AS "sum_4", "orders"._incremental_sign AS _incremental_sign
    FROM pg_temp."_incremental_t_changes2" AS "orders") AS _changes
  GROUP BY "key_1", _incremental_sign)
SELECT CASE WHEN _side.n = 1 THEN 1 - _incremental_stale ELSE -1 END AS _incremental_sign, "key_1", CASE WHEN _side.n = 1 THEN _groups."rows_2" ELSE _old_rows_2 END AS "rows_2", CASE WHEN _side.n = 1 THEN _groups."count_3" ELSE _old_count_3 END AS "count_3", CASE WHEN _side.n = 1 THEN _groups."sum_4" ELSE _old_sum_4 END AS "sum_4"
FROM (SELECT "key_1", CAST(sum(CASE WHEN _incremental_sign < 0 THEN -_both."rows_2" ELSE _both."rows_2" END) AS int8) AS "rows_2", CAST(sum(CASE WHEN _incremental_sign < 0 THEN -_both."count_3" ELSE _both."count_3" END) AS int8) AS "count_3", CAST(sum(CASE WHEN _incremental_sign < 0 THEN -_both."sum_4" ELSE _both."sum_4" END) AS int8) AS "sum_4", max(CASE WHEN _incremental_sign = 2 THEN _both."rows_2" END) AS _old_rows_2, max(CASE WHEN _incremental_sign = 2 THEN _both."count_3" END) AS _old_count_3, max(CASE WHEN _incremental_sign = 2 THEN _both."sum_4" END) AS _old_sum_4, CASE WHEN min(abs(_incremental_sign)) = 0 THEN 1 ELSE 0 END AS _incremental_stale
  FROM (SELECT "key_1", "rows_2", "count_3", "sum_4", 2 AS _incremental_sign FROM (SELECT * FROM "_incremental_t_stage_1" AS _many WHERE EXISTS (SELECT 1 FROM _incremental_moves AS _incremental WHERE _many."key_1" = _incremental."key_1")) AS _stored
    UNION ALL SELECT "key_1", "rows_2", "count_3", "sum_4", _incremental_sign FROM _incremental_moves) AS _both
  GROUP BY "key_1") AS _groups
CROSS JOIN (SELECT 1 AS n UNION ALL SELECT -1) AS _side
WHERE (_incremental_stale = 1 OR ((_groups."rows_2" = _old_rows_2 OR (_groups."rows_2" IS NULL AND _old_rows_2 IS NULL)) AND (_groups."count_3" = _old_count_3 OR (_groups."count_3" IS NULL AND _old_count_3 IS NULL)) AND (_groups."sum_4" = _old_sum_4 OR (_groups."sum_4" IS NULL AND _old_sum_4 IS NULL))) IS NOT TRUE)
  AND ((_side.n = 1 AND (_incremental_stale = 1 OR _groups."rows_2" > 0)) OR (_side.n = -1 AND _old_rows_2 IS NOT NULL));

-- take its statistics
ANALYZE pg_temp."_incremental_t_totals3" ("key_1");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_totals3" AS _any LIMIT 1;

-- write them to _incremental_t_stage_1
MERGE INTO "_incremental_t_stage_1" AS _old
USING (SELECT DISTINCT ON ("key_1") * FROM (
    SELECT true AS _incremental_stays, "key_1", "rows_2", "count_3", "sum_4" FROM (SELECT "key_1", "rows_2", "count_3", "sum_4" FROM pg_temp."_incremental_t_totals3" AS _images WHERE _incremental_sign > 0) AS _gained
    UNION ALL SELECT false, "key_1", "rows_2", "count_3", "sum_4" FROM (SELECT "key_1", "rows_2", "count_3", "sum_4" FROM pg_temp."_incremental_t_totals3" AS _images WHERE _incremental_sign < 0) AS _lost
  ) AS _both ORDER BY "key_1", _incremental_stays DESC) AS _new
ON _old."key_1" = _new."key_1"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("key_1", "rows_2", "count_3", "sum_4") = ROW(_new."key_1", _new."rows_2", _new."count_3", _new."sum_4")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("key_1", "rows_2", "count_3", "sum_4") VALUES (_new."key_1", _new."rows_2", _new."count_3", _new."sum_4");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_totals3" AS _any LIMIT 1;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _of."buyer" AS "_k0" FROM (SELECT "buyer", "n", "total" FROM (SELECT _stage."key_1" AS "buyer", _stage."rows_2" AS "n", CASE WHEN _stage."count_3" > 0 THEN _stage."sum_4" END AS "total", "_stage"._incremental_sign AS _incremental_sign
          FROM pg_temp."_incremental_t_totals3" AS "_stage") AS _images WHERE _incremental_sign < 0) AS _of) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT "buyer", "n", "total" FROM (SELECT _stage."key_1" AS "buyer", _stage."rows_2" AS "n", CASE WHEN _stage."count_3" > 0 THEN _stage."sum_4" END AS "total", "_stage"._incremental_sign AS _incremental_sign
          FROM pg_temp."_incremental_t_totals3" AS "_stage") AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _keys."_k0" = _incremental."buyer")) AS _incremental WHERE _old."buyer" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "n" = _new."n", "total" = _new."total"
FROM (SELECT "buyer", "n", "total" FROM (SELECT _stage."key_1" AS "buyer", _stage."rows_2" AS "n", CASE WHEN _stage."count_3" > 0 THEN _stage."sum_4" END AS "total", "_stage"._incremental_sign AS _incremental_sign
    FROM pg_temp."_incremental_t_totals3" AS "_stage") AS _images WHERE _incremental_sign > 0) AS _new
WHERE _old."buyer" = _new."buyer"
  AND NOT (ROW(_old."n", _old."total")::record *= ROW(_new."n", _new."total")::record);

-- insert new rows
INSERT INTO "t" ("buyer", "n", "total")
SELECT "buyer", "n", "total" FROM (SELECT "buyer", "n", "total" FROM (SELECT _stage."key_1" AS "buyer", _stage."rows_2" AS "n", CASE WHEN _stage."count_3" > 0 THEN _stage."sum_4" END AS "total", "_stage"._incremental_sign AS _incremental_sign
    FROM pg_temp."_incremental_t_totals3" AS "_stage") AS _images WHERE _incremental_sign > 0) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."buyer" = _new."buyer");

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

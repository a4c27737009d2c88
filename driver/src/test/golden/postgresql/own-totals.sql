-- CREATE INCREMENTAL TABLE t  AS SELECT buyer, count(*) AS n, count(cents) AS priced FROM orders GROUP BY buyer

-- start workers only for large scans
SET LOCAL parallel_setup_cost = 50000;

-- add the changes to the totals
CREATE TEMPORARY TABLE pg_temp."_incremental_t_totals1" ON COMMIT DROP AS
WITH _incremental_moves AS MATERIALIZED (SELECT "key_1", count(*) AS "rows_2", count("count_3") AS "count_3", _incremental_sign
  FROM (SELECT "orders"."buyer" AS "key_1", "orders"."cents" AS "count_3", "orders"._incremental_sign AS _incremental_sign
    FROM (SELECT _sign::integer AS "_incremental_sign", CAST(c1_23 AS integer) AS "id", CAST(c2_23 AS integer) AS "buyer", CAST(c4_23 AS integer) AS "cents"
      FROM (SELECT _sign, c1_23, c2_23, c4_23 FROM "_incremental__source_log"
        WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
          AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
          AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NULL AND (_table IS NULL OR _table = ANY ('{20000}'))
        UNION ALL SELECT pg_catalog.unnest(_signs), pg_catalog.unnest(c1_23s), pg_catalog.unnest(c2_23s), pg_catalog.unnest(c4_23s) FROM "_incremental__source_log"
        WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
          AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
          AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NOT NULL) AS _log) AS "orders") AS _changes
  GROUP BY "key_1", _incremental_sign)
SELECT CASE WHEN _side.n = 1 THEN 1 - _incremental_stale ELSE -1 END AS _incremental_sign, "key_1", CASE WHEN _side.n = 1 THEN _groups."rows_2" ELSE _old_rows_2 END AS "rows_2", CASE WHEN _side.n = 1 THEN _groups."count_3" ELSE _old_count_3 END AS "count_3"
FROM (SELECT "key_1", CAST(sum(CASE WHEN _incremental_sign < 0 THEN -_both."rows_2" ELSE _both."rows_2" END) AS int8) AS "rows_2", CAST(sum(CASE WHEN _incremental_sign < 0 THEN -_both."count_3" ELSE _both."count_3" END) AS int8) AS "count_3", max(CASE WHEN _incremental_sign = 2 THEN _both."rows_2" END) AS _old_rows_2, max(CASE WHEN _incremental_sign = 2 THEN _both."count_3" END) AS _old_count_3, CASE WHEN min(abs(_incremental_sign)) = 0 THEN 1 ELSE 0 END AS _incremental_stale
  FROM (SELECT "key_1", "rows_2", "count_3", 2 AS _incremental_sign FROM (SELECT * FROM (SELECT "buyer" AS "key_1", "n" AS "rows_2", "priced" AS "count_3" FROM "t") AS _many WHERE EXISTS (SELECT 1 FROM _incremental_moves AS _incremental WHERE _many."key_1" = _incremental."key_1")) AS _stored
    UNION ALL SELECT "key_1", "rows_2", "count_3", _incremental_sign FROM _incremental_moves) AS _both
  GROUP BY "key_1") AS _groups
CROSS JOIN (SELECT 1 AS n UNION ALL SELECT -1) AS _side
WHERE (_incremental_stale = 1 OR ((_groups."rows_2" = _old_rows_2 OR (_groups."rows_2" IS NULL AND _old_rows_2 IS NULL)) AND (_groups."count_3" = _old_count_3 OR (_groups."count_3" IS NULL AND _old_count_3 IS NULL))) IS NOT TRUE)
  AND ((_side.n = 1 AND (_incremental_stale = 1 OR _groups."rows_2" > 0)) OR (_side.n = -1 AND _old_rows_2 IS NOT NULL AND NOT (_incremental_stale = 1 OR _groups."rows_2" > 0)));

-- take its statistics
ANALYZE pg_temp."_incremental_t_totals1" ("key_1");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _of."buyer" AS "_k0" FROM (SELECT "buyer", "n", "priced" FROM (SELECT "key_1" AS "buyer", "rows_2" AS "n", "count_3" AS "priced", _incremental_sign FROM pg_temp."_incremental_t_totals1") AS _images WHERE _incremental_sign < 0) AS _of) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT "buyer", "n", "priced" FROM (SELECT "key_1" AS "buyer", "rows_2" AS "n", "count_3" AS "priced", _incremental_sign FROM pg_temp."_incremental_t_totals1") AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _keys."_k0" = _incremental."buyer")) AS _incremental WHERE _old."buyer" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "n" = _new."n", "priced" = _new."priced"
FROM (SELECT "buyer", "n", "priced" FROM (SELECT "key_1" AS "buyer", "rows_2" AS "n", "count_3" AS "priced", _incremental_sign FROM pg_temp."_incremental_t_totals1") AS _images WHERE _incremental_sign > 0) AS _new
WHERE _old."buyer" = _new."buyer"
  AND NOT (ROW(_old."n", _old."priced")::record *= ROW(_new."n", _new."priced")::record);

-- insert new rows
INSERT INTO "t" ("buyer", "n", "priced")
SELECT "buyer", "n", "priced" FROM (SELECT "buyer", "n", "priced" FROM (SELECT "key_1" AS "buyer", "rows_2" AS "n", "count_3" AS "priced", _incremental_sign FROM pg_temp."_incremental_t_totals1") AS _images WHERE _incremental_sign > 0) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."buyer" = _new."buyer");

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

-- CREATE INCREMENTAL TABLE t  AS SELECT DISTINCT ON (buyer) buyer, id, status FROM orders ORDER BY buyer, id DESC

-- read the logged changes of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_logged1" ON COMMIT DROP AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "id", "buyer", "status"
FROM (SELECT _sign::integer AS "_incremental_sign", CAST(c1_23 AS integer) AS "id", CAST(c2_23 AS integer) AS "buyer", CAST(c3_1043 AS character varying(10)) AS "status"
  FROM (SELECT _sign, c1_23, c2_23, c3_1043 FROM "_incremental__source_log"
    WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
      AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
      AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NULL AND (_table IS NULL OR _table = ANY ('{20000}'))
    UNION ALL SELECT pg_catalog.unnest(_signs), pg_catalog.unnest(c1_23s), pg_catalog.unnest(c2_23s), pg_catalog.unnest(c3_1043s) FROM "_incremental__source_log"
    WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
      AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
      AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NOT NULL) AS _log) AS _signed
GROUP BY "id", "buyer", "status"
HAVING sum(_signed._incremental_sign) <> 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_logged1" ("id");

-- start workers only for large scans
SET LOCAL parallel_setup_cost = 50000;

-- find the changed rows
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changed2" ON COMMIT DROP AS
SELECT buyer AS "_k0", id AS "_k1", "orders"._incremental_sign AS _incremental_sign
FROM pg_temp."_incremental_t_logged1" AS "orders";

-- take its statistics
ANALYZE pg_temp."_incremental_t_changed2" ("_k0");

-- find the partitions whose first rows they reach
CREATE TEMPORARY TABLE pg_temp."_incremental_t_scope3" ON COMMIT DROP AS
SELECT DISTINCT "_k0" FROM (
  SELECT _both.*, sum(_incremental_stored) OVER (PARTITION BY "_k0" ORDER BY "_k1" DESC, _incremental_stored ROWS UNBOUNDED PRECEDING) AS _incremental_ahead
  FROM (SELECT "_k0", "_k1", 0 AS _incremental_stored FROM pg_temp."_incremental_t_changed2"
    UNION ALL SELECT "buyer", "id", 1 FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_changed2" AS _incremental WHERE _old."buyer" = _incremental."_k0")) AS _both
) AS _placed
WHERE _incremental_stored = 0 AND _incremental_ahead < 1;

-- take its statistics
ANALYZE pg_temp."_incremental_t_scope3" ("_k0");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _any LIMIT 1;

-- recompute
CREATE TEMPORARY TABLE pg_temp."_incremental_t_fresh4" ON COMMIT DROP AS
SELECT * FROM (
  SELECT DISTINCT ON (buyer) buyer, id, status
  FROM "orders" AS "orders"
  WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _incremental WHERE "orders"."buyer" = _incremental."_k0")
  ORDER BY buyer, id DESC
) AS _rows ("buyer", "id", "status");

-- take its statistics
ANALYZE pg_temp."_incremental_t_fresh4" ("buyer");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM pg_temp."_incremental_t_scope3" AS _keys WHERE NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE _keys."_k0" = _incremental."buyer")) AS _incremental WHERE _old."buyer" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "id" = _new."id", "status" = _new."status"
FROM pg_temp."_incremental_t_fresh4" AS _new
WHERE _old."buyer" = _new."buyer"
  AND NOT (ROW(_old."id", _old."status")::record *= ROW(_new."id", _new."status")::record);

-- insert new rows
INSERT INTO "t" ("buyer", "id", "status")
SELECT "buyer", "id", "status" FROM pg_temp."_incremental_t_fresh4" AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."buyer" = _new."buyer");

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

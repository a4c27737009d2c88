-- CREATE INCREMENTAL TABLE t  AS SELECT b.name, o.status FROM orders o JOIN buyers b ON b.id = o.buyer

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

-- read the logged changes of buyers
CREATE TEMPORARY TABLE pg_temp."_incremental_t_logged2" ON COMMIT DROP AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "id", "name"
FROM (SELECT _sign::integer AS "_incremental_sign", CAST(c1_23 AS integer) AS "id", CAST(c2_1043 AS character varying(10)) AS "name"
  FROM (SELECT _sign, c1_23, c2_1043 FROM "_incremental__source_log"
    WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
      AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
      AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NULL AND (_table IS NULL OR _table = ANY ('{20000}'))
    UNION ALL SELECT pg_catalog.unnest(_signs), pg_catalog.unnest(c1_23s), pg_catalog.unnest(c2_1043s) FROM "_incremental__source_log"
    WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
      AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
      AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NOT NULL) AS _log) AS _signed
GROUP BY "id", "name"
HAVING sum(_signed._incremental_sign) <> 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_logged2" ("id");

-- start workers only for large scans
SET LOCAL parallel_setup_cost = 50000;

-- pass the changes through the query
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes3" ON COMMIT DROP AS
SELECT b.name AS "name", o.status AS "status", "o"._incremental_sign AS _incremental_sign
FROM pg_temp."_incremental_t_logged1" AS "o"
INNER JOIN "buyers" AS "b" ON (b.id = o.buyer)
UNION ALL
SELECT b.name AS "name", o.status AS "status", "b"._incremental_sign AS _incremental_sign
FROM "orders" AS "o"
INNER JOIN pg_temp."_incremental_t_logged2" AS "b" ON (b.id = o.buyer)
UNION ALL
SELECT b.name AS "name", o.status AS "status", -"o"._incremental_sign * "b"._incremental_sign AS _incremental_sign
FROM pg_temp."_incremental_t_logged1" AS "o"
INNER JOIN pg_temp."_incremental_t_logged2" AS "b" ON (b.id = o.buyer);

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes3" ("name", "status");

-- compare whole rows
CREATE TEMPORARY TABLE pg_temp."_incremental_t_difference4" ON COMMIT DROP AS
SELECT "name", "status", "_incremental_own_tableoid", "_incremental_own_ctid", CASE WHEN _incremental_sign = 1 THEN 1 ELSE -1 END AS _incremental_sign FROM (
  SELECT _both.*, sum(_incremental_sign) OVER (PARTITION BY (ROW(_both."name", _both."status")::text COLLATE "C")) AS _incremental_net,
  row_number() OVER (PARTITION BY (ROW(_both."name", _both."status")::text COLLATE "C"), _incremental_sign) AS _incremental_copy
  FROM (
    SELECT "name", "status", _incremental_sign AS _incremental_sign, CAST(NULL AS oid) AS "_incremental_own_tableoid", CAST(NULL AS tid) AS "_incremental_own_ctid" FROM pg_temp."_incremental_t_changes3" AS _new
    UNION ALL
    SELECT "name", "status", 0, _old."tableoid", _old."ctid" FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM (SELECT _of."name" AS "_k0", _of."status" AS "_k1" FROM (SELECT "name", "status" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _of) AS _incremental WHERE _old."name" = _incremental."_k0" AND _old."status" = _incremental."_k1")
      AND EXISTS (SELECT 1 FROM (SELECT "name", "status" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _lost WHERE ARRAY[(ROW(_lost."name", _lost."status")::text COLLATE "C")] = ARRAY[(ROW(_old."name", _old."status")::text COLLATE "C")] AND ((ROW(_lost."name", _lost."status")::text COLLATE "C") IS NOT DISTINCT FROM NULL) = ((ROW(_old."name", _old."status")::text COLLATE "C") IS NOT DISTINCT FROM NULL))
    UNION ALL
    SELECT "name", "status", 0, _old."tableoid", _old."ctid" FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM (SELECT _of."name" AS "_k0", _of."status" AS "_k1" FROM (SELECT "name", "status" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _of) AS _incremental WHERE (_incremental."_k0" IS NULL OR _incremental."_k1" IS NULL)) AND EXISTS (SELECT 1 FROM (SELECT _of."name" AS "_k0", _of."status" AS "_k1" FROM (SELECT "name", "status" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _of) AS _incremental WHERE (_incremental."_k0" IS NULL OR _incremental."_k1" IS NULL) AND (_old."name" IS NULL OR _old."status" IS NULL) AND ARRAY[CAST(_old."name" AS varchar(10))] = ARRAY[CAST(_incremental."_k0" AS varchar(10))] AND (_old."name" IS NULL) = (_incremental."_k0" IS NULL) AND ARRAY[CAST(_old."status" AS varchar(10))] = ARRAY[CAST(_incremental."_k1" AS varchar(10))] AND (_old."status" IS NULL) = (_incremental."_k1" IS NULL))
      AND EXISTS (SELECT 1 FROM (SELECT "name", "status" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _lost WHERE ARRAY[(ROW(_lost."name", _lost."status")::text COLLATE "C")] = ARRAY[(ROW(_old."name", _old."status")::text COLLATE "C")] AND ((ROW(_lost."name", _lost."status")::text COLLATE "C") IS NOT DISTINCT FROM NULL) = ((ROW(_old."name", _old."status")::text COLLATE "C") IS NOT DISTINCT FROM NULL))
  ) AS _both
) AS _counted
WHERE _incremental_copy <= CASE _incremental_sign WHEN 1 THEN _incremental_net WHEN 0 THEN -_incremental_net END;

-- take its statistics
ANALYZE pg_temp."_incremental_t_difference4" ("name");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_difference4" AS _lost WHERE _lost._incremental_sign = -1 AND _old."tableoid" = _lost."_incremental_own_tableoid" AND _old."ctid" = _lost."_incremental_own_ctid");

-- insert new rows
INSERT INTO "t" ("name", "status")
SELECT "name", "status" FROM pg_temp."_incremental_t_difference4" AS _images WHERE _incremental_sign > 0;

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

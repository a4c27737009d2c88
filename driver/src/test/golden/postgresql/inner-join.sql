-- CREATE INCREMENTAL TABLE t  AS SELECT o.id, b.name FROM orders o JOIN buyers b ON b.id = o.buyer WHERE o.cents > 0

-- read the logged changes of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_logged1" ON COMMIT DROP AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "id", "buyer", "cents"
FROM (SELECT * FROM (SELECT _sign::integer AS "_incremental_sign", CAST(c1_23 AS integer) AS "id", CAST(c2_23 AS integer) AS "buyer", CAST(c4_23 AS integer) AS "cents"
    FROM (SELECT _sign, c1_23, c2_23, c4_23 FROM "_incremental__source_log"
      WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
        AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
        AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NULL AND (_table IS NULL OR _table = ANY ('{20000}'))
      UNION ALL SELECT pg_catalog.unnest(_signs), pg_catalog.unnest(c1_23s), pg_catalog.unnest(c2_23s), pg_catalog.unnest(c4_23s) FROM "_incremental__source_log"
      WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
        AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
        AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NOT NULL) AS _log) AS _log
  WHERE ((_log."cents" > 0))) AS _signed
GROUP BY "id", "buyer", "cents"
HAVING sum(_signed._incremental_sign) <> 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_logged1" ("id", "cents");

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
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "id", "name"
FROM (SELECT o.id AS "id", b.name AS "name", "o"._incremental_sign AS _incremental_sign
  FROM pg_temp."_incremental_t_logged1" AS "o"
  INNER JOIN "buyers" AS "b" ON (b.id = o.buyer)
  WHERE (o.cents > 0)
  UNION ALL
  SELECT o.id AS "id", b.name AS "name", "b"._incremental_sign AS _incremental_sign
  FROM "orders" AS "o"
  INNER JOIN pg_temp."_incremental_t_logged2" AS "b" ON (b.id = o.buyer)
  WHERE (o.cents > 0)
  UNION ALL
  SELECT o.id AS "id", b.name AS "name", -"o"._incremental_sign * "b"._incremental_sign AS _incremental_sign
  FROM pg_temp."_incremental_t_logged1" AS "o"
  INNER JOIN pg_temp."_incremental_t_logged2" AS "b" ON (b.id = o.buyer)
  WHERE (o.cents > 0)) AS _signed
GROUP BY "id", "name"
HAVING sum(_signed._incremental_sign) <> 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes3" ("id");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _of."id" AS "_k0" FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _of) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _keys."_k0" = _incremental."id")) AS _incremental WHERE _old."id" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "name" = _new."name"
FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _new
WHERE _old."id" = _new."id";

-- insert new rows
INSERT INTO "t" ("id", "name")
SELECT "id", "name" FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

-- CREATE INCREMENTAL TABLE t  AS SELECT id, upper(status) AS status FROM orders

-- read the logged changes of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_logged1" ON COMMIT DROP AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "id", "status"
FROM (SELECT _sign::integer AS "_incremental_sign", CAST(c1_23 AS integer) AS "id", CAST(c3_1043 AS character varying(10)) AS "status"
  FROM (SELECT _sign, c1_23, c3_1043 FROM "_incremental__source_log"
    WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
      AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
      AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NULL AND (_table IS NULL OR _table = ANY ('{20000}'))
    UNION ALL SELECT pg_catalog.unnest(_signs), pg_catalog.unnest(c1_23s), pg_catalog.unnest(c3_1043s) FROM "_incremental__source_log"
    WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
      AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
      AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NOT NULL) AS _log) AS _signed
GROUP BY "id", "status"
HAVING sum(_signed._incremental_sign) <> 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_logged1" ("id");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _of."id" AS "_k0" FROM (SELECT "id", "status" FROM (SELECT id AS "id", upper(status) AS "status", "orders"._incremental_sign AS _incremental_sign
          FROM pg_temp."_incremental_t_logged1" AS "orders") AS _images WHERE _incremental_sign < 0) AS _of) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT "id", "status" FROM (SELECT id AS "id", upper(status) AS "status", "orders"._incremental_sign AS _incremental_sign
          FROM pg_temp."_incremental_t_logged1" AS "orders") AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _keys."_k0" = _incremental."id")) AS _incremental WHERE _old."id" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "status" = _new."status"
FROM (SELECT "id", "status" FROM (SELECT id AS "id", upper(status) AS "status", "orders"._incremental_sign AS _incremental_sign
    FROM pg_temp."_incremental_t_logged1" AS "orders") AS _images WHERE _incremental_sign > 0) AS _new
WHERE _old."id" = _new."id"
  AND NOT (ROW(_old."status")::record *= ROW(_new."status")::record);

-- insert new rows
INSERT INTO "t" ("id", "status")
SELECT "id", "status" FROM (SELECT "id", "status" FROM (SELECT id AS "id", upper(status) AS "status", "orders"._incremental_sign AS _incremental_sign
    FROM pg_temp."_incremental_t_logged1" AS "orders") AS _images WHERE _incremental_sign > 0) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

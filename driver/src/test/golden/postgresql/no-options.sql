-- CREATE INCREMENTAL TABLE t  AS SELECT id, upper(status) AS status FROM orders

-- take the logged keys of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_logged1" ON COMMIT DROP AS
SELECT DISTINCT "id" FROM (SELECT _sign::integer AS "_incremental_sign", CAST(c1_23 AS integer) AS "id", CAST(c3_1043 AS character varying(10)) AS "status"
  FROM "_incremental__source_log"
  WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
    AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
    AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND (_table IS NULL OR _table = ANY ('{20000}'))) AS _images;

-- take its statistics
ANALYZE pg_temp."_incremental_t_logged1" ("id");

-- read the recent rows of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_read2" ON COMMIT DROP AS
SELECT * FROM (SELECT "id", "status"
  FROM "orders" AS _source) AS _live WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_logged1" AS _incremental WHERE _live."id" = _incremental."id");

-- take its statistics
ANALYZE pg_temp."_incremental_t_read2" ("id");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _1."id" AS "_k0"
      FROM (SELECT "id", CAST(NULL AS character varying(10)) AS "status" FROM pg_temp."_incremental_t_logged1" AS _keys) AS _1) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT * FROM (
          SELECT id, upper(status) AS status
          FROM pg_temp."_incremental_t_read2" AS "orders"
        ) AS _rows ("id", "status")) AS _incremental WHERE _keys."_k0" = _incremental."id")) AS _incremental WHERE _old."id" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "status" = _new."status"
FROM (SELECT * FROM (
    SELECT id, upper(status) AS status
    FROM pg_temp."_incremental_t_read2" AS "orders"
  ) AS _rows ("id", "status")) AS _new
WHERE _old."id" = _new."id"
  AND NOT (ROW(_old."status")::record *= ROW(_new."status")::record);

-- insert new rows
INSERT INTO "t" ("id", "status")
SELECT "id", "status" FROM (SELECT * FROM (
    SELECT id, upper(status) AS status
    FROM pg_temp."_incremental_t_read2" AS "orders"
  ) AS _rows ("id", "status")) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

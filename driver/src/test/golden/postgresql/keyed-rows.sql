-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') AS SELECT id, status, cents FROM orders WHERE status <> 'cancelled'

-- read by a bitmap scan
SET LOCAL enable_indexscan = false;

-- read the recent rows of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_read1" ON COMMIT DROP AS
SELECT "id", "status", "cents"
FROM "orders" AS _source
WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS timestamp without time zone) OR "changed" IS NULL)
  AND age(xmin) <= (SELECT age('1000'::xid));

-- take its statistics
ANALYZE pg_temp."_incremental_t_read1" ("id");

-- allow any scan again
SET LOCAL enable_indexscan = true;

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_read1" AS _any LIMIT 1;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _1."id" AS "_k0"
      FROM pg_temp."_incremental_t_read1" AS _1) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT * FROM (
          SELECT id, status, cents
          FROM pg_temp."_incremental_t_read1" AS "orders"
          WHERE (status <> 'cancelled')
        ) AS _rows ("id", "status", "cents")) AS _incremental WHERE _keys."_k0" = _incremental."id")) AS _incremental WHERE _old."id" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "status" = _new."status", "cents" = _new."cents"
FROM (SELECT * FROM (
    SELECT id, status, cents
    FROM pg_temp."_incremental_t_read1" AS "orders"
    WHERE (status <> 'cancelled')
  ) AS _rows ("id", "status", "cents")) AS _new
WHERE _old."id" = _new."id"
  AND NOT (ROW(_old."status", _old."cents")::record *= ROW(_new."status", _new."cents")::record);

-- insert new rows
INSERT INTO "t" ("id", "status", "cents")
SELECT "id", "status", "cents" FROM (SELECT * FROM (
    SELECT id, status, cents
    FROM pg_temp."_incremental_t_read1" AS "orders"
    WHERE (status <> 'cancelled')
  ) AS _rows ("id", "status", "cents")) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') AS SELECT status, max(cents) AS dearest FROM orders GROUP BY status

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

-- keep those that changed, old and new
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes2" ON COMMIT DROP AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."status" ELSE _old."status" END AS "status", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM pg_temp."_incremental_t_read1" AS _new
LEFT JOIN (SELECT *, 1 AS _incremental_found FROM "_incremental_t_mirror1") AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR NOT (ROW(_old."id", _old."status", _old."cents")::record *= ROW(_new."id", _new."status", _new."cents")::record);

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes2" ("id");

-- find what they touch
CREATE TEMPORARY TABLE pg_temp."_incremental_t_scope3" ON COMMIT DROP AS
SELECT DISTINCT * FROM (SELECT _1."status" AS "_k0"
  FROM pg_temp."_incremental_t_changes2" AS _1) AS _values;

-- take its statistics
ANALYZE pg_temp."_incremental_t_scope3" ("_k0");

-- write them to the mirror
MERGE INTO "_incremental_t_mirror1" AS _old
USING (SELECT DISTINCT ON ("id") * FROM (
    SELECT true AS _incremental_stays, "id", "status", "cents" FROM (SELECT "id", "status", "cents" FROM pg_temp."_incremental_t_changes2" WHERE _incremental_sign = 1) AS _gained
    UNION ALL SELECT false, "id", "status", "cents" FROM (SELECT "id", "status", "cents" FROM pg_temp."_incremental_t_changes2" WHERE _incremental_sign = -1) AS _lost
  ) AS _both ORDER BY "id", _incremental_stays DESC) AS _new
ON _old."id" = _new."id"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("id", "status", "cents") = ROW(_new."id", _new."status", _new."cents")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("id", "status", "cents") VALUES (_new."id", _new."status", _new."cents");

-- recompute
CREATE TEMPORARY TABLE pg_temp."_incremental_t_fresh4" ON COMMIT DROP AS
SELECT * FROM (
  SELECT status, max(cents) AS dearest
  FROM "_incremental_t_mirror1" AS "orders"
  WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _incremental WHERE "orders"."status" = _incremental."_k0")
  GROUP BY status
) AS _rows ("status", "dearest")
UNION ALL
SELECT * FROM (
  SELECT status, max(cents) AS dearest
  FROM "_incremental_t_mirror1" AS "orders"
  WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _incremental WHERE (_incremental."_k0" IS NULL)) AND EXISTS (SELECT 1 FROM pg_temp."_incremental_t_scope3" AS _incremental WHERE (_incremental."_k0" IS NULL) AND ("orders"."status" IS NULL))
  GROUP BY status
) AS _rows ("status", "dearest");

-- take its statistics
ANALYZE pg_temp."_incremental_t_fresh4" ("status");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM pg_temp."_incremental_t_scope3" AS _keys WHERE NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE _keys."_k0" = _incremental."status")
      AND NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE (_incremental."status" IS NULL) AND (_keys."_k0" IS NULL))) AS _incremental WHERE _old."status" = _incremental."_k0");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM pg_temp."_incremental_t_scope3" AS _keys WHERE NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE _keys."_k0" = _incremental."status")
      AND NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE (_incremental."status" IS NULL) AND (_keys."_k0" IS NULL))) AS _incremental WHERE (_incremental."_k0" IS NULL)) AND EXISTS (SELECT 1 FROM (SELECT * FROM pg_temp."_incremental_t_scope3" AS _keys WHERE NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE _keys."_k0" = _incremental."status")
      AND NOT EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE (_incremental."status" IS NULL) AND (_keys."_k0" IS NULL))) AS _incremental WHERE (_incremental."_k0" IS NULL) AND (_old."status" IS NULL));

-- update rows that differ
UPDATE "t" AS _old SET "status" = _new."status", "dearest" = _new."dearest"
FROM pg_temp."_incremental_t_fresh4" AS _new
WHERE _old."status" = _new."status"
  AND NOT (ROW(_old."status", _old."dearest")::record *= ROW(_new."status", _new."dearest")::record);

-- update rows that differ
UPDATE "t" AS _old SET "status" = _new."status", "dearest" = _new."dearest"
FROM pg_temp."_incremental_t_fresh4" AS _new
WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE (_incremental."status" IS NULL)) AND (_new."status" IS NULL) AND (_old."status" IS NULL)
  AND NOT (ROW(_old."status", _old."dearest")::record *= ROW(_new."status", _new."dearest")::record);

-- insert new rows
INSERT INTO "t" ("status", "dearest")
SELECT "status", "dearest" FROM pg_temp."_incremental_t_fresh4" AS _new
WHERE NOT (_new."status" IS NULL) AND NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."status" = _new."status")
UNION ALL
SELECT "status", "dearest" FROM pg_temp."_incremental_t_fresh4" AS _new
WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_fresh4" AS _incremental WHERE (_incremental."status" IS NULL)) AND (_new."status" IS NULL) AND NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE (_new."status" IS NULL) AND (_old."status" IS NULL));

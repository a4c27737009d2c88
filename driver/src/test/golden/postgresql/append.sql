-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, strategy = 'append') AS SELECT id, status FROM orders

-- read by a bitmap scan
SET LOCAL enable_indexscan = false;

-- read the recent rows of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_read1" ON COMMIT DROP AS
SELECT "id", "status", "changed" AS "_incremental_stamp"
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
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."status" ELSE _old."status" END AS "status", CASE WHEN _sign.n = 1 THEN _new."_incremental_stamp" ELSE _old."_incremental_stamp" END AS "_incremental_stamp"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM pg_temp."_incremental_t_read1" AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT (ROW(_old."id", _old."status", _old."_incremental_stamp")::record *= ROW(_new."id", _new."status", _new."_incremental_stamp")::record));

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes2" ("id");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_changes2" AS _any LIMIT 1;

-- insert new rows
INSERT INTO "t" ("id", "status")
SELECT "id", "status" FROM (SELECT * FROM (
    SELECT id, status
    FROM (SELECT "id", "status" FROM (SELECT "id", "status", "_incremental_stamp" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _images) AS "orders"
  ) AS _rows ("id", "status")) AS _new;

-- write them to _incremental_t_mirror1
MERGE INTO "_incremental_t_mirror1" AS _old
USING (SELECT DISTINCT ON ("id") * FROM (
    SELECT true AS _incremental_stays, "id", "status", "_incremental_stamp" FROM (SELECT "id", "status", "_incremental_stamp" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _gained
    UNION ALL SELECT false, "id", "status", "_incremental_stamp" FROM (SELECT "id", "status", "_incremental_stamp" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign < 0) AS _lost
  ) AS _both ORDER BY "id", _incremental_stays DESC) AS _new
ON _old."id" = _new."id"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("id", "status", "_incremental_stamp") = ROW(_new."id", _new."status", _new."_incremental_stamp")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("id", "status", "_incremental_stamp") VALUES (_new."id", _new."status", _new."_incremental_stamp");

-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, strategy = 'append') AS SELECT id, status FROM orders

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "status", "changed" AS "_incremental_stamp"
  FROM "orders" AS _source
  WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _any LIMIT 1;

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes1" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."status" ELSE _old."status" END AS "status", CASE WHEN _sign.n = 1 THEN _new."_incremental_stamp" ELSE _old."_incremental_stamp" END AS "_incremental_stamp"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT "id", "status", "changed" AS "_incremental_stamp"
    FROM "orders" AS _source
    WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (encode(_old."status") IS NOT DISTINCT FROM encode(_new."status")) AND (_old."_incremental_stamp" IS NOT DISTINCT FROM _new."_incremental_stamp")));

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- insert new rows
INSERT INTO "t" ("id", "status")
SELECT "id", "status" FROM (SELECT * FROM (
    SELECT id, status
    FROM (SELECT "id", "status" FROM (SELECT "id", "status", "_incremental_stamp" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _images) AS "orders"
  ) AS _rows ("id", "status")) AS _new;

-- take old rows out of _incremental_t_mirror1
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "status", "_incremental_stamp" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "status", "_incremental_stamp")
SELECT "id", "status", "_incremental_stamp" FROM (SELECT "id", "status", "_incremental_stamp" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _new;

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- CREATE INCREMENTAL TABLE t  AS SELECT status FROM orders ORDER BY cents DESC LIMIT 10

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes1" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."status" ELSE _old."status" END AS "status", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT "id", "status", "cents"
    FROM "orders" AS _source) AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (encode(_old."status") IS NOT DISTINCT FROM encode(_new."status")) AND (_old."cents" IS NOT DISTINCT FROM _new."cents")));

-- count the rows, to see if any were deleted
SELECT (SELECT count(*) FROM "orders" AS _counted), 1 + (SELECT coalesce(sum(_incremental_sign), 0) FROM "_incremental_t_changes1");

-- find deleted rows
INSERT INTO "_incremental_t_changes1"
SELECT -1, _old.* FROM "_incremental_t_mirror1" AS _old
WHERE 1 = 1
  AND NOT EXISTS (SELECT 1 FROM (SELECT "id", "status", "cents"
    FROM "orders" AS _source) AS _incremental WHERE _old."id" = _incremental."id")
  AND NOT EXISTS (SELECT 1 FROM "_incremental_t_changes1" AS _incremental WHERE _old."id" = _incremental."id");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- take old rows out of _incremental_t_mirror1
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "status", "cents" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "status", "cents")
SELECT "id", "status", "cents" FROM (SELECT "id", "status", "cents" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _new;

-- pass the changes through the query
CREATE TEMPORARY TABLE "_incremental_t_changes2" AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "column_1", "column_2", "column_3"
FROM (SELECT "_cut"."column_1" AS "column_1", "_cut"."column_2" AS "column_2", "_cut"."column_3" AS "column_3", "_cut"._incremental_sign AS _incremental_sign
  FROM (SELECT status AS "column_1", cents AS "column_2", "orders"."id" AS "column_3", "orders"._incremental_sign AS _incremental_sign
    FROM "_incremental_t_changes1" AS "orders") AS "_cut") AS _signed
GROUP BY "column_1", "column_2", "column_3"
HAVING sum(_signed._incremental_sign) <> 0;

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes2" AS _any LIMIT 1;

-- take old rows out of _incremental_t_stage_1
DELETE FROM "_incremental_t_stage_1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "column_1", "column_2", "column_3" FROM "_incremental_t_changes2" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."column_3" = _incremental."column_3");

-- put new rows in _incremental_t_stage_1
INSERT INTO "_incremental_t_stage_1" ("column_1", "column_2", "column_3")
SELECT "column_1", "column_2", "column_3" FROM (SELECT "column_1", "column_2", "column_3" FROM "_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _new;

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes2" AS _any LIMIT 1;

-- recompute
CREATE TEMPORARY TABLE "_incremental_t_fresh3" AS
SELECT * FROM (
  SELECT _stage."column_1" AS "status"
  FROM "_incremental_t_stage_1" AS "_stage"
  ORDER BY _stage."column_2" DESC
  LIMIT 10
) AS _rows ("status");

-- compare whole rows
CREATE TEMPORARY TABLE "_incremental_t_difference4" AS
SELECT * FROM (
  SELECT _both.*, sum(_incremental_sign) OVER _alike AS _incremental_net, count(*) OVER _alike AS _incremental_copies, row_number() OVER _ordered AS _incremental_copy
  FROM (
    SELECT "status", 1 AS _incremental_sign, CAST(NULL AS BIGINT) AS "_incremental_own_rowid" FROM "_incremental_t_fresh3" AS _new
    UNION ALL
    SELECT "status", -1, _old."rowid" FROM "t" AS _old WHERE 1 = 1
  ) AS _both
  WINDOW _ordered AS (PARTITION BY row(encode(_both."status")) ORDER BY _incremental_sign),
  _alike AS (_ordered ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
) AS _counted
WHERE _incremental_copy > _incremental_copies - _incremental_net OR _incremental_copy <= -_incremental_net;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM "_incremental_t_difference4" AS _lost WHERE _lost._incremental_sign = -1 AND _old."rowid" = _lost."_incremental_own_rowid");

-- insert new rows
INSERT INTO "t" ("status")
SELECT "status" FROM "_incremental_t_difference4" AS _images WHERE _incremental_sign > 0;

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_changes2";

-- drop a work table
DROP TABLE "_incremental_t_fresh3";

-- drop a work table
DROP TABLE "_incremental_t_difference4";

-- CREATE INCREMENTAL TABLE t  AS SELECT buyer, count(*) AS n, count(cents) AS priced FROM orders GROUP BY buyer

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes1" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT "id", "buyer", "cents"
    FROM "orders" AS _source) AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (_old."buyer" IS NOT DISTINCT FROM _new."buyer") AND (_old."cents" IS NOT DISTINCT FROM _new."cents")));

-- count the rows, to see if any were deleted
SELECT (SELECT count(*) FROM "orders" AS _counted), 1 + (SELECT coalesce(sum(_incremental_sign), 0) FROM "_incremental_t_changes1");

-- find deleted rows
INSERT INTO "_incremental_t_changes1"
SELECT -1, _old.* FROM "_incremental_t_mirror1" AS _old
WHERE 1 = 1
  AND NOT EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "cents"
    FROM "orders" AS _source) AS _incremental WHERE _old."id" = _incremental."id")
  AND NOT EXISTS (SELECT 1 FROM "_incremental_t_changes1" AS _incremental WHERE _old."id" = _incremental."id");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- take old rows out of _incremental_t_mirror1
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "buyer", "cents")
SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _new;

-- add the changes to the totals
CREATE TEMPORARY TABLE "_incremental_t_totals2" AS
WITH _incremental_moves AS MATERIALIZED (SELECT "key_1", count(*) AS "rows_2", count("count_3") AS "count_3", _incremental_sign
  FROM (SELECT "orders"."buyer" AS "key_1", "orders"."cents" AS "count_3", "orders"._incremental_sign AS _incremental_sign
    FROM "_incremental_t_changes1" AS "orders") AS _changes
  GROUP BY "key_1", _incremental_sign)
SELECT CASE WHEN _side.n = 1 THEN 1 - _incremental_stale ELSE -1 END AS _incremental_sign, "key_1", CASE WHEN _side.n = 1 THEN _groups."rows_2" ELSE _old_rows_2 END AS "rows_2", CASE WHEN _side.n = 1 THEN _groups."count_3" ELSE _old_count_3 END AS "count_3"
FROM (SELECT "key_1", CAST(sum(CASE WHEN _incremental_sign < 0 THEN -_both."rows_2" ELSE _both."rows_2" END) AS BIGINT) AS "rows_2", CAST(sum(CASE WHEN _incremental_sign < 0 THEN -_both."count_3" ELSE _both."count_3" END) AS BIGINT) AS "count_3", max(CASE WHEN _incremental_sign = 2 THEN _both."rows_2" END) AS _old_rows_2, max(CASE WHEN _incremental_sign = 2 THEN _both."count_3" END) AS _old_count_3, CASE WHEN min(abs(_incremental_sign)) = 0 THEN 1 ELSE 0 END AS _incremental_stale
  FROM (SELECT "key_1", "rows_2", "count_3", 2 AS _incremental_sign FROM (SELECT * FROM "_incremental_t_stage_1" AS _many WHERE EXISTS (SELECT 1 FROM _incremental_moves AS _incremental WHERE _many."key_1" = _incremental."key_1")) AS _stored
    UNION ALL SELECT "key_1", "rows_2", "count_3", _incremental_sign FROM _incremental_moves) AS _both
  GROUP BY "key_1") AS _groups
CROSS JOIN (SELECT 1 AS n UNION ALL SELECT -1) AS _side
WHERE (_incremental_stale = 1 OR ((_groups."rows_2" = _old_rows_2 OR (_groups."rows_2" IS NULL AND _old_rows_2 IS NULL)) AND (_groups."count_3" = _old_count_3 OR (_groups."count_3" IS NULL AND _old_count_3 IS NULL))) IS NOT TRUE)
  AND ((_side.n = 1 AND (_incremental_stale = 1 OR _groups."rows_2" > 0)) OR (_side.n = -1 AND _old_rows_2 IS NOT NULL));

-- stop here if there are none
SELECT 1 FROM "_incremental_t_totals2" AS _any LIMIT 1;

-- take old rows out of _incremental_t_stage_1
DELETE FROM "_incremental_t_stage_1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "key_1", "rows_2", "count_3" FROM "_incremental_t_totals2" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."key_1" = _incremental."key_1");

-- put new rows in _incremental_t_stage_1
INSERT INTO "_incremental_t_stage_1" ("key_1", "rows_2", "count_3")
SELECT "key_1", "rows_2", "count_3" FROM (SELECT "key_1", "rows_2", "count_3" FROM "_incremental_t_totals2" AS _images WHERE _incremental_sign > 0) AS _new;

-- stop here if there are none
SELECT 1 FROM "_incremental_t_totals2" AS _any LIMIT 1;

-- pass the changes through the query
CREATE TEMPORARY TABLE "_incremental_t_changes3" AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "buyer", "n", "priced"
FROM (SELECT _stage."key_1" AS "buyer", _stage."rows_2" AS "n", _stage."count_3" AS "priced", "_stage"._incremental_sign AS _incremental_sign
  FROM "_incremental_t_totals2" AS "_stage") AS _signed
GROUP BY "buyer", "n", "priced"
HAVING sum(_signed._incremental_sign) <> 0;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _of."buyer" AS "_k0" FROM (SELECT "buyer", "n", "priced" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _of) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT "buyer", "n", "priced" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _keys."_k0" = _incremental."buyer")) AS _incremental WHERE _old."buyer" = _incremental."_k0");

-- take out rows that differ
DELETE FROM "t" AS _old
USING (SELECT "buyer", "n", "priced" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _new
WHERE _old."buyer" = _new."buyer";

-- put in their new versions, and new rows
INSERT INTO "t" ("buyer", "n", "priced")
SELECT "buyer", "n", "priced" FROM (SELECT "buyer", "n", "priced" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _new;

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_totals2";

-- drop a work table
DROP TABLE "_incremental_t_changes3";

-- CREATE INCREMENTAL TABLE t  AS SELECT o.id, b.name FROM orders o JOIN buyers b ON b.id = o.buyer WHERE o.cents > 0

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

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes2" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."name" ELSE _old."name" END AS "name"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT "id", "name"
    FROM "buyers" AS _source) AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror2" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (encode(_old."name") IS NOT DISTINCT FROM encode(_new."name"))));

-- count the rows, to see if any were deleted
SELECT (SELECT count(*) FROM "buyers" AS _counted), 1 + (SELECT coalesce(sum(_incremental_sign), 0) FROM "_incremental_t_changes2");

-- find deleted rows
INSERT INTO "_incremental_t_changes2"
SELECT -1, _old.* FROM "_incremental_t_mirror2" AS _old
WHERE 1 = 1
  AND NOT EXISTS (SELECT 1 FROM (SELECT "id", "name"
    FROM "buyers" AS _source) AS _incremental WHERE _old."id" = _incremental."id")
  AND NOT EXISTS (SELECT 1 FROM "_incremental_t_changes2" AS _incremental WHERE _old."id" = _incremental."id");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes2" AS _any LIMIT 1;

-- take old rows out of _incremental_t_mirror1
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "buyer", "cents")
SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _new;

-- take old rows out of _incremental_t_mirror2
DELETE FROM "_incremental_t_mirror2" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "name" FROM "_incremental_t_changes2" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror2
INSERT INTO "_incremental_t_mirror2" ("id", "name")
SELECT "id", "name" FROM (SELECT "id", "name" FROM "_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _new;

-- pass the changes through the query
CREATE TEMPORARY TABLE "_incremental_t_changes3" AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "id", "name"
FROM (SELECT o.id AS "id", b.name AS "name", "o"._incremental_sign AS _incremental_sign
  FROM "_incremental_t_changes1" AS "o"
  INNER JOIN "_incremental_t_mirror2" AS "b" ON (b.id = o.buyer)
  WHERE (o.cents > 0)
  UNION ALL
  SELECT o.id AS "id", b.name AS "name", "o"._incremental_sign * "b"._incremental_sign AS _incremental_sign
  FROM (SELECT "id", "buyer", "cents", 1 AS _incremental_sign FROM "_incremental_t_mirror1" AS "o"
    UNION ALL SELECT "id", "buyer", "cents", -_incremental_sign FROM "_incremental_t_changes1" AS _changes) AS "o"
  INNER JOIN "_incremental_t_changes2" AS "b" ON (b.id = o.buyer)
  WHERE (o.cents > 0)) AS _signed
GROUP BY "id", "name"
HAVING sum(_signed._incremental_sign) <> 0;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _of."id" AS "_k0" FROM (SELECT "id", "name" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _of) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT "id", "name" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _keys."_k0" = _incremental."id")) AS _incremental WHERE _old."id" = _incremental."_k0");

-- take out rows that differ
DELETE FROM "t" AS _old
USING (SELECT "id", "name" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _new
WHERE _old."id" = _new."id";

-- put in their new versions, and new rows
INSERT INTO "t" ("id", "name")
SELECT "id", "name" FROM (SELECT "id", "name" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign > 0) AS _new;

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_changes2";

-- drop a work table
DROP TABLE "_incremental_t_changes3";

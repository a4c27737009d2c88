-- CREATE INCREMENTAL TABLE t  AS SELECT b.name, o.status FROM orders o JOIN buyers b ON b.id = o.buyer

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes1" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", CASE WHEN _sign.n = 1 THEN _new."status" ELSE _old."status" END AS "status"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT "id", "buyer", "status"
    FROM "orders" AS _source) AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (_old."buyer" IS NOT DISTINCT FROM _new."buyer") AND (encode(_old."status") IS NOT DISTINCT FROM encode(_new."status"))));

-- count the rows, to see if any were deleted
SELECT (SELECT count(*) FROM "orders" AS _counted), 1 + (SELECT coalesce(sum(_incremental_sign), 0) FROM "_incremental_t_changes1");

-- find deleted rows
INSERT INTO "_incremental_t_changes1"
SELECT -1, _old.* FROM "_incremental_t_mirror1" AS _old
WHERE 1 = 1
  AND NOT EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "status"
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
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "status" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "buyer", "status")
SELECT "id", "buyer", "status" FROM (SELECT "id", "buyer", "status" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _new;

-- take old rows out of _incremental_t_mirror2
DELETE FROM "_incremental_t_mirror2" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "name" FROM "_incremental_t_changes2" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror2
INSERT INTO "_incremental_t_mirror2" ("id", "name")
SELECT "id", "name" FROM (SELECT "id", "name" FROM "_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _new;

-- pass the changes through the query
CREATE TEMPORARY TABLE "_incremental_t_changes3" AS
SELECT b.name AS "name", o.status AS "status", "o"._incremental_sign AS _incremental_sign
FROM "_incremental_t_changes1" AS "o"
INNER JOIN "_incremental_t_mirror2" AS "b" ON (b.id = o.buyer)
UNION ALL
SELECT b.name AS "name", o.status AS "status", "o"._incremental_sign * "b"._incremental_sign AS _incremental_sign
FROM (SELECT "buyer", "status", 1 AS _incremental_sign FROM "_incremental_t_mirror1" AS "o"
  UNION ALL SELECT "buyer", "status", -_incremental_sign FROM "_incremental_t_changes1" AS _changes) AS "o"
INNER JOIN "_incremental_t_changes2" AS "b" ON (b.id = o.buyer);

-- compare whole rows
CREATE TEMPORARY TABLE "_incremental_t_difference4" AS
SELECT "name", "status", "_incremental_own_rowid", CASE WHEN _incremental_sign = 1 THEN 1 ELSE -1 END AS _incremental_sign FROM (
  SELECT _both.*, sum(_incremental_sign) OVER (PARTITION BY row(encode(_both."name"), encode(_both."status"))) AS _incremental_net,
  row_number() OVER (PARTITION BY row(encode(_both."name"), encode(_both."status")), _incremental_sign) AS _incremental_copy
  FROM (
    SELECT "name", "status", _incremental_sign AS _incremental_sign, CAST(NULL AS BIGINT) AS "_incremental_own_rowid" FROM "_incremental_t_changes3" AS _new
    UNION ALL
    SELECT "name", "status", 0, _old."rowid" FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM (SELECT _of."name" AS "_k0", _of."status" AS "_k1" FROM (SELECT "name", "status" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _of) AS _incremental WHERE (_old."name" IS NOT DISTINCT FROM _incremental."_k0") AND (_old."status" IS NOT DISTINCT FROM _incremental."_k1"))
      AND EXISTS (SELECT 1 FROM (SELECT "name", "status" FROM "_incremental_t_changes3" AS _images WHERE _incremental_sign < 0) AS _lost WHERE (row(encode(_lost."name"), encode(_lost."status")) IS NOT DISTINCT FROM row(encode(_old."name"), encode(_old."status"))))
  ) AS _both
) AS _counted
WHERE _incremental_copy <= CASE _incremental_sign WHEN 1 THEN _incremental_net WHEN 0 THEN -_incremental_net END;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM "_incremental_t_difference4" AS _lost WHERE _lost._incremental_sign = -1 AND _old."rowid" = _lost."_incremental_own_rowid");

-- insert new rows
INSERT INTO "t" ("name", "status")
SELECT "name", "status" FROM "_incremental_t_difference4" AS _images WHERE _incremental_sign > 0;

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_changes2";

-- drop a work table
DROP TABLE "_incremental_t_changes3";

-- drop a work table
DROP TABLE "_incremental_t_difference4";

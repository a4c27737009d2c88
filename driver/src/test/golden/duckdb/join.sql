-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') REFRESH ON CHANGES IN (orders, buyers) AS SELECT o.id, b.name FROM orders o LEFT JOIN buyers b ON b.id = o.buyer

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "buyer"
  FROM "orders" AS _source
  WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _any LIMIT 1;

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes1" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT "id", "buyer"
    FROM "orders" AS _source
    WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (_old."buyer" IS NOT DISTINCT FROM _new."buyer")));

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "name"
  FROM "buyers" AS _source
  WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _any LIMIT 1;

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes2" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."name" ELSE _old."name" END AS "name"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT "id", "name"
    FROM "buyers" AS _source
    WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror2" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (encode(_old."name") IS NOT DISTINCT FROM encode(_new."name"))));

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes2" AS _any LIMIT 1;

-- take old rows out of _incremental_t_mirror1
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "buyer")
SELECT "id", "buyer" FROM (SELECT "id", "buyer" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _new;

-- take old rows out of _incremental_t_mirror2
DELETE FROM "_incremental_t_mirror2" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "name" FROM "_incremental_t_changes2" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror2
INSERT INTO "_incremental_t_mirror2" ("id", "name")
SELECT "id", "name" FROM (SELECT "id", "name" FROM "_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _new;

-- find the affected keys
CREATE TEMPORARY TABLE "_incremental_t_scope3" AS
SELECT DISTINCT * FROM (SELECT _1."id" AS "_k0"
  FROM "_incremental_t_changes1" AS _1
  UNION ALL
  SELECT _1."id" AS "_k0"
  FROM "_incremental_t_mirror1" AS _1
  JOIN "_incremental_t_changes2" AS _2 ON (_2."id" = _1."buyer")) AS _values;

-- find the rows that differ from the table
CREATE TEMPORARY TABLE "_incremental_t_difference4" AS
SELECT CASE WHEN _old._incremental_found IS NULL THEN 1 WHEN _new._incremental_found IS NULL THEN -1 ELSE 0 END AS _incremental_sign, CASE WHEN _new._incremental_found = 1 THEN _new."id" ELSE _old."id" END AS "id", _new."name"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT * FROM (
      SELECT o.id, b.name
      FROM "_incremental_t_mirror1" AS "o"
      LEFT JOIN "_incremental_t_mirror2" AS "b" ON (b.id = o.buyer)
      WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope3" AS _incremental WHERE "o"."id" = _incremental."_k0")
    ) AS _rows ("id", "name")) AS _fresh) AS _new
FULL JOIN (SELECT _old.*, 1 AS _incremental_found FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope3" AS _incremental WHERE _old."id" = _incremental."_k0")) AS _old ON _old."id" = _new."id"
WHERE _new._incremental_found IS NULL OR _old._incremental_found IS NULL OR (NOT ((encode(_old."name") IS NOT DISTINCT FROM encode(_new."name"))));

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "name" FROM "_incremental_t_difference4" WHERE _incremental_sign < 0) AS _any LIMIT 1;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "name" FROM "_incremental_t_difference4" WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id")
  AND NOT EXISTS (SELECT 1 FROM (SELECT "id", "name" FROM "_incremental_t_difference4" WHERE _incremental_sign >= 0) AS _incremental WHERE _old."id" = _incremental."id");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_difference4" AS _any LIMIT 1;

-- take out rows that differ
DELETE FROM "t" AS _old
USING (SELECT "id", "name" FROM "_incremental_t_difference4" WHERE _incremental_sign >= 0) AS _new
WHERE _old."id" = _new."id";

-- put in their new versions, and new rows
INSERT INTO "t" ("id", "name")
SELECT "id", "name" FROM (SELECT "id", "name" FROM "_incremental_t_difference4" WHERE _incremental_sign >= 0) AS _new;

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_changes2";

-- drop a work table
DROP TABLE "_incremental_t_scope3";

-- drop a work table
DROP TABLE "_incremental_t_difference4";

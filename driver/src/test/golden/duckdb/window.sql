-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') AS SELECT id, buyer, rank() OVER (PARTITION BY buyer ORDER BY cents) AS place FROM orders

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "buyer", "cents"
  FROM "orders" AS _source
  WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _any LIMIT 1;

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes1" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT "id", "buyer", "cents"
    FROM "orders" AS _source
    WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (_old."buyer" IS NOT DISTINCT FROM _new."buyer") AND (_old."cents" IS NOT DISTINCT FROM _new."cents")));

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- take old rows out of _incremental_t_mirror1
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "buyer", "cents")
SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _new;

-- find the affected keys
CREATE TEMPORARY TABLE "_incremental_t_scope2" AS
SELECT DISTINCT * FROM (SELECT _1."buyer" AS "_k0"
  FROM "_incremental_t_changes1" AS _1) AS _values;

-- find the rows that differ from the table
CREATE TEMPORARY TABLE "_incremental_t_difference3" AS
SELECT CASE WHEN _old._incremental_found IS NULL THEN 1 WHEN _new._incremental_found IS NULL THEN -1 ELSE 0 END AS _incremental_sign, CASE WHEN _new._incremental_found = 1 THEN _new."id" ELSE _old."id" END AS "id", _new."buyer", _new."place"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT * FROM (
      SELECT id, buyer, rank() OVER (PARTITION BY buyer ORDER BY cents) AS place
      FROM "_incremental_t_mirror1" AS "orders"
      WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope2" AS _incremental WHERE "orders"."buyer" = _incremental."_k0")
    ) AS _rows ("id", "buyer", "place")) AS _fresh) AS _new
FULL JOIN (SELECT _old.*, 1 AS _incremental_found FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope2" AS _incremental WHERE _old."buyer" = _incremental."_k0")) AS _old ON _old."id" = _new."id"
WHERE _new._incremental_found IS NULL OR _old._incremental_found IS NULL OR (NOT ((_old."buyer" IS NOT DISTINCT FROM _new."buyer") AND (_old."place" IS NOT DISTINCT FROM _new."place")));

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "buyer", "place" FROM "_incremental_t_difference3" WHERE _incremental_sign < 0) AS _any LIMIT 1;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "place" FROM "_incremental_t_difference3" WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id")
  AND NOT EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "place" FROM "_incremental_t_difference3" WHERE _incremental_sign >= 0) AS _incremental WHERE _old."id" = _incremental."id");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_difference3" AS _any LIMIT 1;

-- take out rows that differ
DELETE FROM "t" AS _old
USING (SELECT "id", "buyer", "place" FROM "_incremental_t_difference3" WHERE _incremental_sign >= 0) AS _new
WHERE _old."id" = _new."id" AND NOT ((_old."buyer" IS NOT DISTINCT FROM _new."buyer") AND (_old."place" IS NOT DISTINCT FROM _new."place"));

-- put in their new versions, and new rows
INSERT INTO "t" ("id", "buyer", "place")
SELECT "id", "buyer", "place" FROM (SELECT "id", "buyer", "place" FROM "_incremental_t_difference3" WHERE _incremental_sign >= 0) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_scope2";

-- drop a work table
DROP TABLE "_incremental_t_difference3";

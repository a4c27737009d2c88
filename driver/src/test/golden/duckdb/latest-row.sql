-- CREATE INCREMENTAL TABLE t  AS SELECT DISTINCT ON (buyer) buyer, id, status FROM orders ORDER BY buyer, id DESC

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

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- take old rows out of _incremental_t_mirror1
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "status" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "buyer", "status")
SELECT "id", "buyer", "status" FROM (SELECT "id", "buyer", "status" FROM "_incremental_t_changes1" AS _images WHERE _incremental_sign > 0) AS _new;

-- find the changed rows
CREATE TEMPORARY TABLE "_incremental_t_changed2" AS
SELECT buyer AS "_k0", id AS "_k1", "orders"._incremental_sign AS _incremental_sign
FROM "_incremental_t_changes1" AS "orders";

-- find the partitions whose first rows they reach
CREATE TEMPORARY TABLE "_incremental_t_scope3" AS
SELECT DISTINCT "_k0" FROM (
  SELECT _both.*, sum(_incremental_stored) OVER (PARTITION BY "_k0" ORDER BY "_k1" DESC, _incremental_stored ROWS UNBOUNDED PRECEDING) AS _incremental_ahead
  FROM (SELECT "_k0", "_k1", 0 AS _incremental_stored FROM "_incremental_t_changed2"
    UNION ALL SELECT "buyer", "id", 1 FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM "_incremental_t_changed2" AS _incremental WHERE _old."buyer" = _incremental."_k0")) AS _both
) AS _placed
WHERE _incremental_stored = 0 AND _incremental_ahead < 1;

-- stop here if there are none
SELECT 1 FROM "_incremental_t_scope3" AS _any LIMIT 1;

-- find the rows that differ from the table
CREATE TEMPORARY TABLE "_incremental_t_difference4" AS
SELECT CASE WHEN _old._incremental_found IS NULL THEN 1 WHEN _new._incremental_found IS NULL THEN -1 ELSE 0 END AS _incremental_sign, CASE WHEN _new._incremental_found = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", _new."id", _new."status"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT * FROM (
      WITH _picked AS MATERIALIZED (SELECT DISTINCT ON (buyer) buyer, id, status
        FROM "_incremental_t_mirror1" AS "orders"
        WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope3" AS _incremental WHERE "orders"."buyer" = _incremental."_k0")
        ORDER BY buyer, id DESC) SELECT * FROM _picked
    ) AS _rows ("buyer", "id", "status")) AS _fresh) AS _new
FULL JOIN (SELECT _old.*, 1 AS _incremental_found FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope3" AS _incremental WHERE _old."buyer" = _incremental."_k0")) AS _old ON _old."buyer" = _new."buyer"
WHERE _new._incremental_found IS NULL OR _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (encode(_old."status") IS NOT DISTINCT FROM encode(_new."status"))));

-- stop here if there are none
SELECT 1 FROM (SELECT "buyer", "id", "status" FROM "_incremental_t_difference4" WHERE _incremental_sign < 0) AS _any LIMIT 1;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "buyer", "id", "status" FROM "_incremental_t_difference4" WHERE _incremental_sign < 0) AS _incremental WHERE _old."buyer" = _incremental."buyer")
  AND NOT EXISTS (SELECT 1 FROM (SELECT "buyer", "id", "status" FROM "_incremental_t_difference4" WHERE _incremental_sign >= 0) AS _incremental WHERE _old."buyer" = _incremental."buyer");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_difference4" AS _any LIMIT 1;

-- take out rows that differ
DELETE FROM "t" AS _old
USING (SELECT "buyer", "id", "status" FROM "_incremental_t_difference4" WHERE _incremental_sign >= 0) AS _new
WHERE _old."buyer" = _new."buyer";

-- put in their new versions, and new rows
INSERT INTO "t" ("buyer", "id", "status")
SELECT "buyer", "id", "status" FROM (SELECT "buyer", "id", "status" FROM "_incremental_t_difference4" WHERE _incremental_sign >= 0) AS _new;

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_changed2";

-- drop a work table
DROP TABLE "_incremental_t_scope3";

-- drop a work table
DROP TABLE "_incremental_t_difference4";

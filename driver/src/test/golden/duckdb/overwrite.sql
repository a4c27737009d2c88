-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep', partition_by = buyer) AS SELECT buyer, cents FROM orders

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

-- find those rows of orders
CREATE TEMPORARY TABLE "_incremental_t_part3" AS
SELECT * FROM (SELECT "id", "buyer", "cents"
  FROM "orders" AS _source) AS "orders" WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope2" AS _incremental WHERE "orders"."buyer" = _incremental."_k0")
UNION ALL
SELECT * FROM "_incremental_t_mirror1" AS "orders" WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope2" AS _incremental WHERE "orders"."buyer" = _incremental."_k0");

-- read them
CREATE TEMPORARY TABLE "_incremental_t_read4" AS
SELECT * FROM (SELECT * FROM (SELECT "id", "buyer", "cents"
    FROM "orders" AS _source) AS _many WHERE EXISTS (SELECT 1 FROM "_incremental_t_part3" AS _incremental WHERE _many."id" = _incremental."id")) AS _live;

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes5" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM "_incremental_t_read4" AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (_old."buyer" IS NOT DISTINCT FROM _new."buyer") AND (_old."cents" IS NOT DISTINCT FROM _new."cents")))
UNION ALL
SELECT -1, _old."id", _old."buyer", _old."cents" FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM "_incremental_t_part3" AS _keys WHERE NOT EXISTS (SELECT 1 FROM "_incremental_t_read4" AS _incremental WHERE _keys."id" = _incremental."id")) AS _incremental WHERE _old."id" = _incremental."id");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes5" AS _any LIMIT 1;

-- take old rows out of _incremental_t_mirror1
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes5" AS _images WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in _incremental_t_mirror1
INSERT INTO "_incremental_t_mirror1" ("id", "buyer", "cents")
SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes5" AS _images WHERE _incremental_sign > 0) AS _new;

-- find the affected keys
CREATE TEMPORARY TABLE "_incremental_t_scope6" AS
SELECT DISTINCT * FROM (SELECT _1."buyer" AS "_k0"
  FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes5" AS _images WHERE _incremental_sign > 0
    UNION ALL
    SELECT * FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes5" AS _images WHERE _incremental_sign < 0) AS _old WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes5" AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _old."id" = _incremental."id")) AS _1) AS _values;

-- put the affected keys together
CREATE TEMPORARY TABLE "_incremental_t_scope7" AS
SELECT * FROM "_incremental_t_scope2" UNION SELECT * FROM "_incremental_t_scope6";

-- recompute
CREATE TEMPORARY TABLE "_incremental_t_fresh8" AS
SELECT * FROM (
  SELECT buyer, cents
  FROM "_incremental_t_mirror1" AS "orders"
  WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope7" AS _incremental WHERE "orders"."buyer" = _incremental."_k0")
) AS _rows ("buyer", "cents");

-- compare whole rows
CREATE TEMPORARY TABLE "_incremental_t_difference9" AS
SELECT * FROM (
  SELECT _both.*, sum(_incremental_sign) OVER _alike AS _incremental_net, count(*) OVER _alike AS _incremental_copies, row_number() OVER _ordered AS _incremental_copy
  FROM (
    SELECT "buyer", "cents", 1 AS _incremental_sign, CAST(NULL AS BIGINT) AS "_incremental_own_rowid" FROM "_incremental_t_fresh8" AS _new
    UNION ALL
    SELECT "buyer", "cents", -1, _old."rowid" FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope7" AS _incremental WHERE _old."buyer" = _incremental."_k0")
  ) AS _both
  WINDOW _ordered AS (PARTITION BY row(_both."buyer", _both."cents") ORDER BY _incremental_sign),
  _alike AS (_ordered ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
) AS _counted
WHERE _incremental_copy > _incremental_copies - _incremental_net OR _incremental_copy <= -_incremental_net;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM "_incremental_t_difference9" AS _lost WHERE _lost._incremental_sign = -1 AND _old."rowid" = _lost."_incremental_own_rowid");

-- insert new rows
INSERT INTO "t" ("buyer", "cents")
SELECT "buyer", "cents" FROM "_incremental_t_difference9" AS _images WHERE _incremental_sign > 0;

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_scope2";

-- drop a work table
DROP TABLE "_incremental_t_part3";

-- drop a work table
DROP TABLE "_incremental_t_read4";

-- drop a work table
DROP TABLE "_incremental_t_changes5";

-- drop a work table
DROP TABLE "_incremental_t_scope6";

-- drop a work table
DROP TABLE "_incremental_t_scope7";

-- drop a work table
DROP TABLE "_incremental_t_fresh8";

-- drop a work table
DROP TABLE "_incremental_t_difference9";

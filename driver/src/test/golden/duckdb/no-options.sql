-- CREATE INCREMENTAL TABLE t  AS SELECT id, upper(status) AS status FROM orders

-- recompute
CREATE TEMPORARY TABLE "_incremental_t_fresh1" AS
SELECT * FROM (
SELECT id, upper(status) AS status
FROM "orders" AS "orders"
) AS _rows ("id", "status");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE 1 = 1
  AND NOT EXISTS (SELECT 1 FROM "_incremental_t_fresh1" AS _in WHERE _old."id" = _in."id");

-- update rows that differ
UPDATE "t" AS _old SET "status" = _new."status"
FROM "_incremental_t_fresh1" AS _new
WHERE _old."id" = _new."id"
  AND NOT ((encode(_old."status") IS NOT DISTINCT FROM encode(_new."status")));

-- insert new rows
INSERT INTO "t" ("id", "status")
SELECT "id", "status" FROM "_incremental_t_fresh1" AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

-- drop a work table
DROP TABLE "_incremental_t_fresh1";

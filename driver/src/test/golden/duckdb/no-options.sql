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
  AND NOT EXISTS (SELECT 1 FROM "_incremental_t_fresh1" AS _incremental WHERE _old."id" = _incremental."id");

-- count the rows before
SELECT -count(*), count(*), 0 FROM "t";

-- update rows that differ and insert new ones
MERGE INTO "t" AS _old
USING "_incremental_t_fresh1" AS _new
ON _old."id" = _new."id"
WHEN MATCHED AND NOT ((encode(_old."status") IS NOT DISTINCT FROM encode(_new."status"))) THEN UPDATE SET "status" = _new."status"
WHEN NOT MATCHED THEN INSERT ("id", "status") VALUES (_new."id", _new."status");

-- count the rows after
SELECT count(*), -count(*), 0 FROM "t";

-- drop a work table
DROP TABLE "_incremental_t_fresh1";

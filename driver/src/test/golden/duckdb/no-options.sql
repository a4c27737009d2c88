-- CREATE INCREMENTAL TABLE t  AS SELECT id, upper(status) AS status FROM orders

-- find the rows that differ from the table
CREATE TEMPORARY TABLE "_incremental_t_difference1" AS
SELECT CASE WHEN _old._incremental_found IS NULL THEN 1 WHEN _new._incremental_found IS NULL THEN -1 ELSE 0 END AS _incremental_sign, CASE WHEN _new._incremental_found = 1 THEN _new."id" ELSE _old."id" END AS "id", _new."status"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT * FROM (
      SELECT id, upper(status) AS status
      FROM "orders" AS "orders"
    ) AS _rows ("id", "status")) AS _fresh) AS _new
FULL JOIN (SELECT _old.*, 1 AS _incremental_found FROM "t" AS _old WHERE 1 = 1) AS _old ON _old."id" = _new."id"
WHERE _new._incremental_found IS NULL OR _old._incremental_found IS NULL OR (NOT ((encode(_old."status") IS NOT DISTINCT FROM encode(_new."status"))));

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "status" FROM "_incremental_t_difference1" WHERE _incremental_sign < 0) AS _any LIMIT 1;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "status" FROM "_incremental_t_difference1" WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id")
  AND NOT EXISTS (SELECT 1 FROM (SELECT "id", "status" FROM "_incremental_t_difference1" WHERE _incremental_sign >= 0) AS _incremental WHERE _old."id" = _incremental."id");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_difference1" AS _any LIMIT 1;

-- take out rows that differ
DELETE FROM "t" AS _old
USING (SELECT "id", "status" FROM "_incremental_t_difference1" WHERE _incremental_sign >= 0) AS _new
WHERE _old."id" = _new."id";

-- put in their new versions, and new rows
INSERT INTO "t" ("id", "status")
SELECT "id", "status" FROM (SELECT "id", "status" FROM "_incremental_t_difference1" WHERE _incremental_sign >= 0) AS _new;

-- drop a work table
DROP TABLE "_incremental_t_difference1";

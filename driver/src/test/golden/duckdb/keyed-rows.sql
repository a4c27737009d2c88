-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') AS SELECT id, status, cents FROM orders WHERE status <> 'cancelled'

-- find the rows that differ from the table
CREATE TEMPORARY TABLE "_incremental_t_difference1" AS
SELECT CASE WHEN _old._incremental_found IS NULL THEN 1 WHEN _new._incremental_found IS NULL THEN -1 ELSE 0 END AS _incremental_sign, CASE WHEN _new._incremental_found = 1 THEN _new."id" ELSE _old."id" END AS "id", _new."status", _new."cents"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM (SELECT * FROM (
      SELECT id, status, cents
      FROM (SELECT "id", "status", "cents"
        FROM "orders" AS _source
        WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS "orders"
      WHERE (status <> 'cancelled')
    ) AS _rows ("id", "status", "cents")) AS _fresh) AS _new
FULL JOIN (SELECT _old.*, 1 AS _incremental_found FROM "t" AS _old WHERE EXISTS (SELECT 1 FROM (SELECT _1."id" AS "_k0"
      FROM (SELECT "id", "status", "cents"
        FROM "orders" AS _source
        WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _1) AS _incremental WHERE _old."id" = _incremental."_k0")) AS _old ON _old."id" = _new."id"
WHERE _new._incremental_found IS NULL OR _old._incremental_found IS NULL OR (NOT ((encode(_old."status") IS NOT DISTINCT FROM encode(_new."status")) AND (_old."cents" IS NOT DISTINCT FROM _new."cents")));

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "status", "cents" FROM "_incremental_t_difference1" WHERE _incremental_sign < 0) AS _any LIMIT 1;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "status", "cents" FROM "_incremental_t_difference1" WHERE _incremental_sign < 0) AS _incremental WHERE _old."id" = _incremental."id")
  AND NOT EXISTS (SELECT 1 FROM (SELECT "id", "status", "cents" FROM "_incremental_t_difference1" WHERE _incremental_sign >= 0) AS _incremental WHERE _old."id" = _incremental."id");

-- stop here if there are none
SELECT 1 FROM "_incremental_t_difference1" AS _any LIMIT 1;

-- take out rows that differ
DELETE FROM "t" AS _old
USING (SELECT "id", "status", "cents" FROM "_incremental_t_difference1" WHERE _incremental_sign >= 0) AS _new
WHERE _old."id" = _new."id";

-- put in their new versions, and new rows
INSERT INTO "t" ("id", "status", "cents")
SELECT "id", "status", "cents" FROM (SELECT "id", "status", "cents" FROM "_incremental_t_difference1" WHERE _incremental_sign >= 0) AS _new;

-- drop a work table
DROP TABLE "_incremental_t_difference1";

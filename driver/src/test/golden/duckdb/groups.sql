-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') AS SELECT status, max(cents) AS dearest FROM orders GROUP BY status

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "status", "cents"
  FROM "orders" AS _source
  WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _any LIMIT 1;

-- keep those that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes1" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."status" ELSE _old."status" END AS "status", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM (SELECT "id", "status", "cents"
  FROM "orders" AS _source
  WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _new
LEFT JOIN (SELECT *, 1 AS _incremental_found FROM "_incremental_t_mirror1") AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (encode(_old."status") IS NOT DISTINCT FROM encode(_new."status")) AND (_old."cents" IS NOT DISTINCT FROM _new."cents"));

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- find what they touch
CREATE TEMPORARY TABLE "_incremental_t_scope2" AS
SELECT DISTINCT * FROM (SELECT _1."status" AS "_k0"
  FROM "_incremental_t_changes1" AS _1) AS _values;

-- take old rows out of the mirror
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "status", "cents" FROM "_incremental_t_changes1" WHERE _incremental_sign = -1) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in the mirror
INSERT INTO "_incremental_t_mirror1" ("id", "status", "cents")
SELECT "id", "status", "cents" FROM (SELECT "id", "status", "cents" FROM "_incremental_t_changes1" WHERE _incremental_sign = 1) AS _new;

-- recompute
CREATE TEMPORARY TABLE "_incremental_t_fresh3" AS
SELECT * FROM (
  SELECT status, max(cents) AS dearest
  FROM "_incremental_t_mirror1" AS "orders"
  WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope2" AS _incremental WHERE ("orders"."status" IS NOT DISTINCT FROM _incremental."_k0"))
  GROUP BY status
) AS _rows ("status", "dearest");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM "_incremental_t_scope2" AS _incremental WHERE (_old."status" IS NOT DISTINCT FROM _incremental."_k0"))
  AND NOT EXISTS (SELECT 1 FROM "_incremental_t_fresh3" AS _incremental WHERE (_old."status" IS NOT DISTINCT FROM _incremental."status"));

-- count the rows before
SELECT -count(*), 0, 0 FROM "t";

-- take out rows that differ
DELETE FROM "t" AS _old
USING "_incremental_t_fresh3" AS _new
WHERE (_old."status" IS NOT DISTINCT FROM _new."status") AND NOT ((encode(_old."status") IS NOT DISTINCT FROM encode(_new."status")) AND (_old."dearest" IS NOT DISTINCT FROM _new."dearest"));

-- put in their new versions, and new rows
INSERT INTO "t" ("status", "dearest")
SELECT "status", "dearest" FROM "_incremental_t_fresh3" AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE (_old."status" IS NOT DISTINCT FROM _new."status"));

-- count the rows after
SELECT count(*), 0, 0 FROM "t";

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_scope2";

-- drop a work table
DROP TABLE "_incremental_t_fresh3";

-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') AS SELECT buyer, count(*) AS n, sum(cents) AS total FROM orders GROUP BY buyer

-- stop here if there are none
SELECT 1 FROM (SELECT "id", "buyer", "cents"
  FROM "orders" AS _source
  WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _any LIMIT 1;

-- keep those that changed, old and new
CREATE TEMPORARY TABLE "_incremental_t_changes1" AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer", CASE WHEN _sign.n = 1 THEN _new."cents" ELSE _old."cents" END AS "cents"
FROM (SELECT "id", "buyer", "cents"
  FROM "orders" AS _source
  WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS TIMESTAMP) OR "changed" IS NULL)) AS _new
LEFT JOIN (SELECT *, 1 AS _incremental_found FROM "_incremental_t_mirror1") AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR NOT ((_old."id" IS NOT DISTINCT FROM _new."id") AND (_old."buyer" IS NOT DISTINCT FROM _new."buyer") AND (_old."cents" IS NOT DISTINCT FROM _new."cents"));

-- stop here if there are none
SELECT 1 FROM "_incremental_t_changes1" AS _any LIMIT 1;

-- add up the changes by group
CREATE TEMPORARY TABLE "_incremental_t_moves2" AS
SELECT "orders"."buyer" AS "_k0", count(*) AS _rows, count(*) AS _count0, count("orders"."cents") AS _count1, coalesce(sum("orders"."cents"), 0) AS _sum1
FROM (SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" WHERE _incremental_sign = 1) AS _images) AS "orders"
GROUP BY 1
UNION ALL
SELECT "orders"."buyer" AS "_k0", -count(*) AS _rows, -count(*) AS _count0, -count("orders"."cents") AS _count1, -coalesce(sum("orders"."cents"), 0) AS _sum1
FROM (SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" WHERE _incremental_sign = -1) AS _images) AS "orders"
GROUP BY 1;

-- take old rows out of the mirror
DELETE FROM "_incremental_t_mirror1" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" WHERE _incremental_sign = -1) AS _incremental WHERE _old."id" = _incremental."id");

-- put new rows in the mirror
INSERT INTO "_incremental_t_mirror1" ("id", "buyer", "cents")
SELECT "id", "buyer", "cents" FROM (SELECT "id", "buyer", "cents" FROM "_incremental_t_changes1" WHERE _incremental_sign = 1) AS _new;

-- add them to the totals
CREATE TEMPORARY TABLE "_incremental_t_totals3" AS
SELECT "_k0", sum(_rows) AS _rows, sum(_count0) AS _count0, sum(_count1) AS _count1, sum(_sum1) AS _sum1
FROM (SELECT * FROM "_incremental_t_totals" AS _old WHERE EXISTS (SELECT 1 FROM "_incremental_t_moves2" AS _incremental WHERE _old."_k0" = _incremental."_k0")
  UNION ALL
  SELECT * FROM "_incremental_t_moves2") AS _both
GROUP BY 1
HAVING sum(_rows) > 0;

-- take old rows out of the totals
DELETE FROM "_incremental_t_totals" AS _old
WHERE EXISTS (SELECT 1 FROM "_incremental_t_moves2" AS _incremental WHERE _old."_k0" = _incremental."_k0");

-- put new rows in the totals
INSERT INTO "_incremental_t_totals" ("_k0", "_rows", "_count0", "_count1", "_sum1")
SELECT "_k0", "_rows", "_count0", "_count1", "_sum1" FROM "_incremental_t_totals3" AS _new;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM "_incremental_t_moves2" AS _incremental WHERE _old."buyer" = _incremental."_k0")
  AND NOT EXISTS (SELECT 1 FROM (SELECT * FROM (
      SELECT "_k0" AS "buyer", CAST(_count0 AS BIGINT) AS "n", CAST(CASE WHEN _count1 > 0 THEN _sum1 END AS HUGEINT) AS "total"
      FROM "_incremental_t_totals3" AS _totals
    ) AS _rows ("buyer", "n", "total")) AS _incremental WHERE _old."buyer" = _incremental."buyer");

-- count the rows before
SELECT -count(*), 0, 0 FROM "t";

-- take out rows that differ
DELETE FROM "t" AS _old
USING (SELECT * FROM (
    SELECT "_k0" AS "buyer", CAST(_count0 AS BIGINT) AS "n", CAST(CASE WHEN _count1 > 0 THEN _sum1 END AS HUGEINT) AS "total"
    FROM "_incremental_t_totals3" AS _totals
  ) AS _rows ("buyer", "n", "total")) AS _new
WHERE _old."buyer" = _new."buyer" AND NOT ((_old."n" IS NOT DISTINCT FROM _new."n") AND (_old."total" IS NOT DISTINCT FROM _new."total"));

-- put in their new versions, and new rows
INSERT INTO "t" ("buyer", "n", "total")
SELECT "buyer", "n", "total" FROM (SELECT * FROM (
    SELECT "_k0" AS "buyer", CAST(_count0 AS BIGINT) AS "n", CAST(CASE WHEN _count1 > 0 THEN _sum1 END AS HUGEINT) AS "total"
    FROM "_incremental_t_totals3" AS _totals
  ) AS _rows ("buyer", "n", "total")) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."buyer" = _new."buyer");

-- count the rows after
SELECT count(*), 0, 0 FROM "t";

-- drop a work table
DROP TABLE "_incremental_t_changes1";

-- drop a work table
DROP TABLE "_incremental_t_moves2";

-- drop a work table
DROP TABLE "_incremental_t_totals3";

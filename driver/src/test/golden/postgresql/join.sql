-- CREATE INCREMENTAL TABLE t WITH (watermark = changed, deletes = 'keep') REFRESH ON CHANGES IN (orders, buyers) AS SELECT o.id, b.name FROM orders o LEFT JOIN buyers b ON b.id = o.buyer

-- read by a bitmap scan
SET LOCAL enable_indexscan = false;

-- read the recent rows of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_read1" ON COMMIT DROP AS
SELECT "id", "buyer"
FROM "orders" AS _source
WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS timestamp without time zone) OR "changed" IS NULL)
  AND age(xmin) <= (SELECT age('1000'::xid));

-- take its statistics
ANALYZE pg_temp."_incremental_t_read1" ("id");

-- allow any scan again
SET LOCAL enable_indexscan = true;

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_read1" AS _any LIMIT 1;

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes2" ON COMMIT DROP AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."buyer" ELSE _old."buyer" END AS "buyer"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM pg_temp."_incremental_t_read1" AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror1" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT (ROW(_old."id", _old."buyer")::record *= ROW(_new."id", _new."buyer")::record));

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes2" ("id");

-- read by a bitmap scan
SET LOCAL enable_indexscan = false;

-- read the recent rows of buyers
CREATE TEMPORARY TABLE pg_temp."_incremental_t_read3" ON COMMIT DROP AS
SELECT "id", "name"
FROM "buyers" AS _source
WHERE ("changed" >= CAST('2024-01-17 00:00:00' AS timestamp without time zone) OR "changed" IS NULL)
  AND age(xmin) <= (SELECT age('1000'::xid));

-- take its statistics
ANALYZE pg_temp."_incremental_t_read3" ("id");

-- allow any scan again
SET LOCAL enable_indexscan = true;

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_read3" AS _any LIMIT 1;

-- keep the rows that changed, old and new
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes4" ON COMMIT DROP AS
SELECT _sign.n AS _incremental_sign, CASE WHEN _sign.n = 1 THEN _new."id" ELSE _old."id" END AS "id", CASE WHEN _sign.n = 1 THEN _new."name" ELSE _old."name" END AS "name"
FROM (SELECT _fresh.*, 1 AS _incremental_found FROM pg_temp."_incremental_t_read3" AS _fresh) AS _new
LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM "_incremental_t_mirror2" AS _old) AS _old ON _old."id" = _new."id"
JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old._incremental_found = 1
WHERE _old._incremental_found IS NULL OR (NOT (ROW(_old."id", _old."name")::record *= ROW(_new."id", _new."name")::record));

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes4" ("id");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_changes2" AS _any LIMIT 1;

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_changes4" AS _any LIMIT 1;

-- start workers only for large scans
SET LOCAL parallel_setup_cost = 50000;

-- write them to _incremental_t_mirror1
MERGE INTO "_incremental_t_mirror1" AS _old
USING (SELECT DISTINCT ON ("id") * FROM (
    SELECT true AS _incremental_stays, "id", "buyer" FROM (SELECT "id", "buyer" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _gained
    UNION ALL SELECT false, "id", "buyer" FROM (SELECT "id", "buyer" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign < 0) AS _lost
  ) AS _both ORDER BY "id", _incremental_stays DESC) AS _new
ON _old."id" = _new."id"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("id", "buyer") = ROW(_new."id", _new."buyer")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("id", "buyer") VALUES (_new."id", _new."buyer");

-- write them to _incremental_t_mirror2
MERGE INTO "_incremental_t_mirror2" AS _old
USING (SELECT DISTINCT ON ("id") * FROM (
    SELECT true AS _incremental_stays, "id", "name" FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes4" AS _images WHERE _incremental_sign > 0) AS _gained
    UNION ALL SELECT false, "id", "name" FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes4" AS _images WHERE _incremental_sign < 0) AS _lost
  ) AS _both ORDER BY "id", _incremental_stays DESC) AS _new
ON _old."id" = _new."id"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("id", "name") = ROW(_new."id", _new."name")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("id", "name") VALUES (_new."id", _new."name");

-- pass the changes through the query
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes5" ON COMMIT DROP AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "id", "name"
FROM (SELECT o.id AS "id", b.name AS "name", "o"._incremental_sign AS _incremental_sign
  FROM pg_temp."_incremental_t_changes2" AS "o"
  LEFT JOIN "_incremental_t_mirror2" AS "b" ON (b.id = o.buyer)
  UNION ALL
  SELECT o.id AS "id", b.name AS "name", "b"._incremental_sign AS _incremental_sign
  FROM "_incremental_t_mirror1" AS "o"
  INNER JOIN (SELECT "name", "id" AS "_incremental_on_2_0", _incremental_sign FROM pg_temp."_incremental_t_changes4" AS _changes
    UNION ALL SELECT NULL, "_incremental_on_2_0", -_incremental_sign FROM (SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "_incremental_on_2_0"
      FROM (SELECT "id" AS "_incremental_on_2_0", _incremental_sign FROM pg_temp."_incremental_t_changes4" AS _changes) AS _signed
      GROUP BY "_incremental_on_2_0"
      HAVING sum(_signed._incremental_sign) <> 0) AS _keys) AS "b" ON ("b"."_incremental_on_2_0" = "o"."buyer")
  UNION ALL
  SELECT o.id AS "id", b.name AS "name", -"o"._incremental_sign * "b"._incremental_sign AS _incremental_sign
  FROM pg_temp."_incremental_t_changes2" AS "o"
  INNER JOIN (SELECT "name", "id" AS "_incremental_on_2_0", _incremental_sign FROM pg_temp."_incremental_t_changes4" AS _changes
    UNION ALL SELECT NULL, "_incremental_on_2_0", -_incremental_sign FROM (SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "_incremental_on_2_0"
      FROM (SELECT "id" AS "_incremental_on_2_0", _incremental_sign FROM pg_temp."_incremental_t_changes4" AS _changes) AS _signed
      GROUP BY "_incremental_on_2_0"
      HAVING sum(_signed._incremental_sign) <> 0) AS _keys) AS "b" ON ("b"."_incremental_on_2_0" = "o"."buyer")) AS _signed
GROUP BY "id", "name"
HAVING sum(_signed._incremental_sign) <> 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes5" ("id");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM (SELECT * FROM (SELECT _of."id" AS "_k0" FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes5" AS _images WHERE _incremental_sign < 0) AS _of) AS _keys WHERE NOT EXISTS (SELECT 1 FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes5" AS _images WHERE _incremental_sign > 0) AS _incremental WHERE _keys."_k0" = _incremental."id")) AS _incremental WHERE _old."id" = _incremental."_k0");

-- update rows that differ
UPDATE "t" AS _old SET "name" = _new."name"
FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes5" AS _images WHERE _incremental_sign > 0) AS _new
WHERE _old."id" = _new."id";

-- insert new rows
INSERT INTO "t" ("id", "name")
SELECT "id", "name" FROM (SELECT "id", "name" FROM pg_temp."_incremental_t_changes5" AS _images WHERE _incremental_sign > 0) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

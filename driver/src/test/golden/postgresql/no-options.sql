-- CREATE INCREMENTAL TABLE t  AS SELECT id, upper(status) AS status FROM orders

-- read the recent rows of orders
CREATE TABLE pg_temp."_incremental_t_read1" AS
SELECT "id", "status"
FROM "orders" AS _source
WHERE age(xmin) <= age('1000'::xid);

-- take its statistics
ANALYZE pg_temp."_incremental_t_read1" ("id");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_read1" AS _any LIMIT 1;

-- update rows that differ
UPDATE "t" AS _old SET "status" = _new."status"
FROM (SELECT * FROM (
    SELECT id, upper(status) AS status
    FROM pg_temp."_incremental_t_read1" AS "orders"
  ) AS _rows ("id", "status")) AS _new
WHERE _old."id" = _new."id"
  AND NOT (ROW(_old."status")::record *= ROW(_new."status")::record);

-- insert new rows
INSERT INTO "t" ("id", "status")
SELECT "id", "status" FROM (SELECT * FROM (
    SELECT id, upper(status) AS status
    FROM pg_temp."_incremental_t_read1" AS "orders"
  ) AS _rows ("id", "status")) AS _new
WHERE NOT EXISTS (SELECT 1 FROM "t" AS _old WHERE _old."id" = _new."id");

-- look for deleted rows only if the counts differ
SELECT 1 FROM (SELECT (SELECT count(*) FROM (SELECT * FROM (
        SELECT id, upper(status) AS status
        FROM "orders" AS "orders"
      ) AS _rows ("id", "status")) AS _counted) AS _one, (SELECT count(*) FROM "t" AS _counted) AS _other) AS _counts WHERE _one <> _other;

-- delete rows that are gone
DELETE FROM "t" AS _old
WHERE NOT EXISTS (SELECT 1 FROM (SELECT * FROM (
      SELECT id, upper(status) AS status
      FROM "orders" AS "orders"
    ) AS _rows ("id", "status")) AS _incremental WHERE _old."id" = _incremental."id");

-- drop the work tables
DROP TABLE pg_temp."_incremental_t_read1";

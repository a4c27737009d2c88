-- CREATE INCREMENTAL TABLE t  AS SELECT status FROM orders ORDER BY cents DESC LIMIT 10

-- read the logged changes of orders
CREATE TEMPORARY TABLE pg_temp."_incremental_t_logged1" ON COMMIT DROP AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "id", "status", "cents"
FROM (SELECT _sign::integer AS "_incremental_sign", CAST(c1_23 AS integer) AS "id", CAST(c3_1043 AS character varying(10)) AS "status", CAST(c4_23 AS integer) AS "cents"
  FROM (SELECT _sign, c1_23, c3_1043, c4_23 FROM "_incremental__source_log"
    WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
      AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
      AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NULL AND (_table IS NULL OR _table = ANY ('{20000}'))
    UNION ALL SELECT pg_catalog.unnest(_signs), pg_catalog.unnest(c1_23s), pg_catalog.unnest(c3_1043s), pg_catalog.unnest(c4_23s) FROM "_incremental__source_log"
    WHERE _xid >= pg_snapshot_xmin('1000:1000:') AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, '1000:1000:')
      AND (_xid = '0' AND _batch <= 0) IS NOT TRUE
      AND (pg_visible_in_snapshot(_xid, '1000:1000:') OR _xid = '0' AND _batch <= 0) AND _images IS NOT NULL) AS _log) AS _signed
GROUP BY "id", "status", "cents"
HAVING sum(_signed._incremental_sign) <> 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_logged1" ("id");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_logged1" AS _any LIMIT 1;

-- start workers only for large scans
SET LOCAL parallel_setup_cost = 50000;

-- pass the changes through the query
CREATE TEMPORARY TABLE pg_temp."_incremental_t_changes2" ON COMMIT DROP AS
SELECT CASE WHEN sum(_signed._incremental_sign) > 0 THEN 1 ELSE -1 END AS _incremental_sign, "column_1", "column_2", "column_3"
FROM (SELECT "_cut"."column_1" AS "column_1", "_cut"."column_2" AS "column_2", "_cut"."column_3" AS "column_3", "_cut"._incremental_sign AS _incremental_sign
  FROM (SELECT status AS "column_1", cents AS "column_2", "orders"."id" AS "column_3", "orders"._incremental_sign AS _incremental_sign
    FROM pg_temp."_incremental_t_logged1" AS "orders") AS "_cut") AS _signed
GROUP BY "column_1", "column_2", "column_3"
HAVING sum(_signed._incremental_sign) <> 0;

-- take its statistics
ANALYZE pg_temp."_incremental_t_changes2" ("column_3");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_changes2" AS _any LIMIT 1;

-- write them to _incremental_t_stage_1
MERGE INTO "_incremental_t_stage_1" AS _old
USING (SELECT DISTINCT ON ("column_3") * FROM (
    SELECT true AS _incremental_stays, "column_1", "column_2", "column_3" FROM (SELECT "column_1", "column_2", "column_3" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign > 0) AS _gained
    UNION ALL SELECT false, "column_1", "column_2", "column_3" FROM (SELECT "column_1", "column_2", "column_3" FROM pg_temp."_incremental_t_changes2" AS _images WHERE _incremental_sign < 0) AS _lost
  ) AS _both ORDER BY "column_3", _incremental_stays DESC) AS _new
ON _old."column_3" = _new."column_3"
WHEN MATCHED AND _incremental_stays THEN UPDATE SET ("column_1", "column_2", "column_3") = ROW(_new."column_1", _new."column_2", _new."column_3")
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND _incremental_stays THEN INSERT ("column_1", "column_2", "column_3") VALUES (_new."column_1", _new."column_2", _new."column_3");

-- stop here if there are none
SELECT 1 FROM pg_temp."_incremental_t_changes2" AS _any LIMIT 1;

-- recompute
CREATE TEMPORARY TABLE pg_temp."_incremental_t_fresh3" ON COMMIT DROP AS
SELECT * FROM (
  SELECT _stage."column_1" AS "status"
  FROM "_incremental_t_stage_1" AS "_stage"
  ORDER BY _stage."column_2" DESC
  LIMIT 10
) AS _rows ("status");

-- compare whole rows
CREATE TEMPORARY TABLE pg_temp."_incremental_t_difference4" ON COMMIT DROP AS
SELECT * FROM (
  SELECT _both.*, sum(_incremental_sign) OVER _alike AS _incremental_net, count(*) OVER _alike AS _incremental_copies, row_number() OVER _ordered AS _incremental_copy
  FROM (
    SELECT "status", 1 AS _incremental_sign, CAST(NULL AS oid) AS "_incremental_own_tableoid", CAST(NULL AS tid) AS "_incremental_own_ctid" FROM pg_temp."_incremental_t_fresh3" AS _new
    UNION ALL
    SELECT "status", -1, _old."tableoid", _old."ctid" FROM "t" AS _old WHERE 1 = 1
  ) AS _both
  WINDOW _ordered AS (PARTITION BY (ROW(_both."status")::text COLLATE "C") ORDER BY _incremental_sign),
  _alike AS (_ordered ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
) AS _counted
WHERE _incremental_copy > _incremental_copies - _incremental_net OR _incremental_copy <= -_incremental_net;

-- take its statistics
ANALYZE pg_temp."_incremental_t_difference4" ("status");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_difference4" AS _lost WHERE _lost._incremental_sign = -1 AND _old."tableoid" = _lost."_incremental_own_tableoid" AND _old."ctid" = _lost."_incremental_own_ctid");

-- insert new rows
INSERT INTO "t" ("status")
SELECT "status" FROM pg_temp."_incremental_t_difference4" AS _images WHERE _incremental_sign > 0;

-- allow workers again
SET LOCAL parallel_setup_cost = 1000;

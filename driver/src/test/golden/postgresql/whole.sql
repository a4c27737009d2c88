-- CREATE INCREMENTAL TABLE t  AS SELECT status FROM orders WHERE random() < 2

-- recompute
CREATE TEMPORARY TABLE pg_temp."_incremental_t_fresh1" ON COMMIT DROP AS
SELECT * FROM (
  SELECT status FROM orders WHERE random() < 2
) AS _rows ("status");

-- compare whole rows
CREATE TEMPORARY TABLE pg_temp."_incremental_t_difference2" ON COMMIT DROP AS
SELECT * FROM (
  SELECT _both.*, sum(_incremental_sign) OVER _alike AS _incremental_net, count(*) OVER _alike AS _incremental_copies, row_number() OVER _ordered AS _incremental_copy
  FROM (
    SELECT "status", 1 AS _incremental_sign, CAST(NULL AS oid) AS "_incremental_own_tableoid", CAST(NULL AS tid) AS "_incremental_own_ctid" FROM pg_temp."_incremental_t_fresh1" AS _new
    UNION ALL
    SELECT "status", -1, _old."tableoid", _old."ctid" FROM "t" AS _old WHERE 1 = 1
  ) AS _both
  WINDOW _ordered AS (PARTITION BY (ROW(_both."status")::text COLLATE "C") ORDER BY _incremental_sign),
  _alike AS (_ordered ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
) AS _counted
WHERE _incremental_copy > _incremental_copies - _incremental_net OR _incremental_copy <= -_incremental_net;

-- take its statistics
ANALYZE pg_temp."_incremental_t_difference2" ("status");

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM pg_temp."_incremental_t_difference2" AS _lost WHERE _lost._incremental_sign = -1 AND _old."tableoid" = _lost."_incremental_own_tableoid" AND _old."ctid" = _lost."_incremental_own_ctid");

-- insert new rows
INSERT INTO "t" ("status")
SELECT "status" FROM pg_temp."_incremental_t_difference2" AS _images WHERE _incremental_sign > 0;

-- CREATE INCREMENTAL TABLE t  AS SELECT status FROM orders WHERE random() < 2

-- recompute
CREATE TEMPORARY TABLE "_incremental_t_fresh1" AS
SELECT * FROM (
  SELECT status FROM orders WHERE random() < 2
) AS _rows ("status");

-- compare whole rows
CREATE TEMPORARY TABLE "_incremental_t_difference2" AS
SELECT * FROM (
  SELECT _both.*, sum(_incremental_sign) OVER _alike AS _incremental_net, count(*) OVER _alike AS _incremental_copies, row_number() OVER _ordered AS _incremental_copy
  FROM (
    SELECT "status", 1 AS _incremental_sign, CAST(NULL AS BIGINT) AS "_incremental_own_rowid" FROM "_incremental_t_fresh1" AS _new
    UNION ALL
    SELECT "status", -1, _old."rowid" FROM "t" AS _old WHERE 1 = 1
  ) AS _both
  WINDOW _ordered AS (PARTITION BY row(encode(_both."status")) ORDER BY _incremental_sign),
  _alike AS (_ordered ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
) AS _counted
WHERE _incremental_copy > _incremental_copies - _incremental_net OR _incremental_copy <= -_incremental_net;

-- delete rows that left
DELETE FROM "t" AS _old
WHERE EXISTS (SELECT 1 FROM "_incremental_t_difference2" AS _lost WHERE _lost._incremental_sign = -1 AND _old."rowid" = _lost."_incremental_own_rowid");

-- insert new rows
INSERT INTO "t" ("status")
SELECT "status" FROM "_incremental_t_difference2" AS _images WHERE _incremental_sign > 0;

-- drop a work table
DROP TABLE "_incremental_t_fresh1";

-- drop a work table
DROP TABLE "_incremental_t_difference2";

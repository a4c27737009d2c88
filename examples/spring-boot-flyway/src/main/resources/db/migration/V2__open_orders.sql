-- WITH NO DATA leaves the build to the first refresh, so the migration is short however many orders there are.
CREATE INCREMENTAL TABLE open_orders WITH (watermark = updated_at, unique_key = id)
AS SELECT id, item, status FROM orders WHERE status <> 'cancelled'
WITH NO DATA;

package org.incrementaljdbc.engine.postgresql;

import org.incrementaljdbc.session.Session;

/**
 * Tells the tables whose rows an extension keeps elsewhere: Citus in shards, each with transaction ids of its own, and TimescaleDB in
 * chunks, which have no {@code xmin} or {@code ctid} once they are compressed.
 */
record PostgresExtensions(Session session) {
    /** SQL for which of them are installed. Only a superuser can have made their catalogs. */
    static final String INSTALLED = """
            (SELECT coalesce(string_agg(k.relname, ' '), '') FROM pg_class k JOIN pg_roles r ON r.oid = k.relowner AND r.rolsuper
             WHERE k.relname IN ('pg_dist_partition', 'hypertable') AND k.relkind = 'r'
               AND k.relnamespace::regnamespace::text IN ('pg_catalog', '_timescaledb_catalog'))""";

    boolean isDistributed(String installed, String oid) {
        return installed.contains("pg_dist_partition")
                && !session.strings("SELECT 1 FROM pg_catalog.pg_dist_partition WHERE logicalrelid = ?::oid", oid)
                        .isEmpty();
    }

    boolean isHypertable(String installed, String oid) {
        String sql = """
                SELECT 1 FROM _timescaledb_catalog.hypertable h, pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                WHERE c.oid = ?::oid AND h.schema_name = n.nspname AND h.table_name = c.relname""";
        return installed.contains("hypertable") && !session.strings(sql, oid).isEmpty();
    }
}

package org.incrementaljdbc.engine.mysql;

import java.util.List;
import org.incrementaljdbc.session.Session;

/** Row events change a table and fire no trigger, whether a replica applies them or a client replays a binary log. */
record Replication(Session session) {
    private static final String THREADS =
            "SELECT 1 FROM information_schema.processlist WHERE user = 'system user' AND command <> 'Daemon'";

    private static final String COUNTERS = """
            SHOW GLOBAL STATUS WHERE variable_name IN ('Com_binlog',
              'Com_start_slave', 'Com_start_all_slaves', 'Com_slave_start', 'Com_replica_start', 'Com_group_replication_start',
              'Com_stop_slave', 'Com_stop_all_slaves', 'Com_slave_stop', 'Com_replica_stop', 'Com_group_replication_stop')""";

    /** The upper bits of UUID_SHORT are the second in which the server started. */
    private static final String SERVER_START = "SELECT UUID_SHORT() >> 24";

    private static final String KEYS_REQUIRED = """
            SHOW VARIABLES WHERE value NOT IN ('', 'OFF') AND variable_name IN
              ('sql_require_primary_key', 'innodb_force_primary_key', 'group_replication_group_name', 'wsrep_on')""";

    /** Whether the server, or the cluster that it is in, wants a primary key on every lasting table. */
    boolean requiresPrimaryKeys() {
        return !session.strings(KEYS_REQUIRED).isEmpty();
    }

    /** Only a login with PROCESS sees it. */
    boolean isRunning() {
        return !session.strings(THREADS).isEmpty();
    }

    /** Changes with each statement that replays events or starts or stops a replica, and with a restart, which may start one. */
    List<String> traces() {
        return List.of(
                session.query(COUNTERS, row -> row.getString(2)).toString(),
                session.strings(SERVER_START).toString());
    }
}

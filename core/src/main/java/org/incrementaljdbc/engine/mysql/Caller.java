package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.ServerClock;
import org.incrementaljdbc.session.Session;
import org.jspecify.annotations.Nullable;

/**
 * The server, and the caller's session as a statement of ours found it.
 *
 * @param account as {@code user@host}
 * @param isolation as SET TRANSACTION spells it
 * @param hasBegun whether a transaction is under way, which DDL would commit
 * @param requiresKeys whether the server refuses even a temporary table that has no primary key
 */
public record Caller(
        boolean isMariaDb,
        String account,
        Map<String, String> variables,
        @Nullable String database,
        String isolation,
        boolean hasBegun,
        boolean requiresKeys,
        Clock clock) {
    static final String SQL_MODE = "sql_mode";
    static final String LAST_INSERT_ID = "last_insert_id";

    /** Those that a SELECT's rows depend on. */
    static final List<String> PINNED = List.of(
            "block_encryption_mode",
            "collation_connection",
            "default_week_format",
            "div_precision_increment",
            "group_concat_max_len",
            "lc_time_names",
            SQL_MODE,
            "time_zone");

    private static final List<String> OTHERS = List.of(
            "innodb_lock_wait_timeout",
            LAST_INSERT_ID,
            "lock_wait_timeout",
            "optimizer_switch",
            "sql_auto_is_null",
            "sql_safe_updates",
            "sql_select_limit");

    /** Call it first: with auto-commit off, a look at the catalog begins a transaction. */
    static Caller of(Session session) {
        boolean mariaDb = session.ask(connection -> connection.getMetaData().getDatabaseProductVersion())
                .contains("MariaDB");
        List<String> names = Stream.concat(PINNED.stream(), OTHERS.stream())
                .filter(name -> !(mariaDb && name.equals("block_encryption_mode")))
                .toList();
        String sql = names.stream()
                .map(name -> ", @@session." + name)
                .collect(joining(
                        "",
                        "SELECT DATABASE(), "
                                + (mariaDb
                                        ? "@@tx_isolation, @@in_transaction"
                                        : "@@transaction_isolation, @@transaction_read_only"),
                        ", CURRENT_USER(), TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6)), "
                                + (mariaDb ? "@@innodb_force_primary_key" : "@@sql_require_primary_key")));
        Instant asked = Instant.now();
        return session.first(sql, row -> {
                    Map<String, String> variables = new TreeMap<>();
                    for (int i = 0; i < names.size(); i++) {
                        variables.put(names.get(i), row.getString(i + 4));
                    }
                    return new Caller(
                            mariaDb,
                            row.getString(names.size() + 4),
                            variables,
                            row.getString(1),
                            row.getString(2).replace('-', ' '),
                            mariaDb ? row.getBoolean(3) : hasBegun(session, row.getBoolean(3)),
                            row.getBoolean(names.size() + 6),
                            ServerClock.from(asked, row.getLong(names.size() + 5)));
                })
                .orElseThrow();
    }

    /** MySQL shows it only by declining to describe the next transaction. */
    private static boolean hasBegun(Session session, boolean readOnly) {
        return ServerError.TRANSACTION_UNDER_WAY.stops(
                () -> session.execute("SET TRANSACTION READ " + (readOnly ? "ONLY" : "WRITE")));
    }

    public static boolean hasMariaDbDriver(Session session) {
        return session.ask(connection -> connection.getMetaData().getDriverName())
                .contains("MariaDB");
    }

    String variable(String name) {
        return requireNonNull(variables.get(name));
    }
}

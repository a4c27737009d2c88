package org.incrementaljdbc.engine.postgresql;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import org.incrementaljdbc.engine.ServerClock;
import org.incrementaljdbc.session.Session;
import org.jspecify.annotations.Nullable;

/**
 * The caller's session, as one statement of ours finds it.
 *
 * @param now the start of its transaction
 * @param role the setting, which may be "none"
 * @param login the role that logged in, unless the session acts as another
 * @param publishes whether the database has any publication
 */
record PostgresCaller(
        boolean temporaryTables,
        boolean systemIdentifier,
        String now,
        String role,
        @Nullable String login,
        boolean conformingStrings,
        boolean publishes,
        Map<String, String> locales,
        Duration statementTimeout,
        Clock clock) {
    private static final String QUERY = """
            SELECT pg_catalog.has_database_privilege('public', pg_catalog.current_database(), 'TEMPORARY'),
              pg_catalog.has_function_privilege('public', 'pg_catalog.pg_control_system()', 'EXECUTE'), pg_catalog.now()::text, pg_catalog.current_setting('role'),
              CASE WHEN session_user = current_user THEN session_user END, pg_catalog.current_setting('standard_conforming_strings')::boolean,
              (EXTRACT(epoch FROM pg_catalog.clock_timestamp()) * 1000000)::bigint, EXISTS (SELECT FROM pg_catalog.pg_publication),
              pg_catalog.current_setting('lc_monetary'), pg_catalog.current_setting('lc_numeric'), pg_catalog.current_setting('lc_time'),
              (EXTRACT(epoch FROM pg_catalog.current_setting('statement_timeout')::interval) * 1000)::bigint""";

    /** Asks when it is first needed, which is always before a transaction of ours begins. */
    static final class Lazy {
        private final Session session;
        private @Nullable PostgresCaller known;

        Lazy(Session session) {
            this.session = session;
        }

        PostgresCaller get() {
            known = known == null ? of(session) : known;
            return known;
        }

        /** Runs a query of ours, and asks in the same round trip. */
        <T> T alongWith(Supplier<T> query) {
            if (known == null && session.ask(Pgjdbc::takesSeveralStatements)) {
                session.readAhead(this::get);
                if (session.ask(Pgjdbc::isOutsideTransaction)) {
                    // It holds for this round trip. Planning the query would take longer than running it.
                    session.defer("SELECT pg_catalog.set_config('plan_cache_mode', 'force_generic_plan', true)");
                }
            }
            T answer = query.get();
            get();
            return answer;
        }
    }

    private static PostgresCaller of(Session session) {
        Instant asked = Instant.now();
        return session.first(
                        QUERY,
                        row -> new PostgresCaller(
                                row.getBoolean(1),
                                row.getBoolean(2),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getBoolean(6),
                                row.getBoolean(8),
                                Map.of(
                                        "lc_monetary",
                                        row.getString(9),
                                        "lc_numeric",
                                        row.getString(10),
                                        "lc_time",
                                        row.getString(11)),
                                Duration.ofMillis(row.getLong(12)),
                                ServerClock.from(asked, row.getLong(7))))
                .orElseThrow();
    }
}

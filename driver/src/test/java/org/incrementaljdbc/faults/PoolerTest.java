package org.incrementaljdbc.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.incrementaljdbc.faults.Ledger.Table;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.PostgresqlFixture;
import org.incrementaljdbc.testing.Sandbox;
import org.incrementaljdbc.testing.Server;
import org.junit.jupiter.api.Tag;

/** Behind PgBouncer in transaction mode, each transaction runs in another session, which other clients then get. */
@OnlyOn("postgresql")
@Tag("slow")
class PoolerTest extends EngineTestBase {
    /** Settings go by value, since PgBouncer sets some again as it sees fit. It owns the name, and libraries add theirs when loaded. */
    private static final String SESSION = """
            SELECT current_user, (SELECT count(*) FROM pg_class WHERE relnamespace = pg_my_temp_schema()),
              (SELECT count(*) FROM pg_prepared_statements), (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),
              (SELECT string_agg(name || '=' || setting, ' ' ORDER BY name) FROM pg_settings WHERE name !~ 'application_name|[.]')""";

    @Override
    protected Sandbox createSandbox() {
        return new PostgresqlFixture().createDatabase();
    }

    @EngineTest
    void everyStrategyWorksAmongOtherClientsAndLeavesNothingInASession() {
        try (Sandbox pooled = Server.pgbouncer().sandbox(db.value("SELECT current_database()"))) {
            Client client = pooled.connect();
            String clean = client.value(SESSION);
            List<Table> tables = Ledger.tables(engine);
            Ledger.createSources(client, engine);
            tables.forEach(table -> client.run(table.definition(engine)));

            Storm others = new Storm(
                    pooled.url(), tables, new SplittableRandom(0), new AtomicInteger(10), new ConcurrentHashMap<>());
            try (others) {
                tables.forEach(table -> client.run(table.refresh(), "VERIFY INCREMENTAL TABLE " + table));
            }

            Ledger.assertExactAfterRefresh(client, tables);
            Set<String> sessions = new HashSet<>();
            while (sessions.add(client.value("SELECT pg_backend_pid(), * FROM (" + SESSION + ") AS session"))) {
                assertThat(sessions).allSatisfy(session -> assertThat(session).endsWith(clean));
            }
            assertThat(sessions).hasSizeGreaterThan(1);
        }
    }
}

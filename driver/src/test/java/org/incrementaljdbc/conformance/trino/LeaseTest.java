package org.incrementaljdbc.conformance.trino;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.Steps;
import org.junit.jupiter.api.BeforeEach;

/** A refresh stalls at the worst moment: it has checked its lease, and is about to send the table's INSERT. */
class LeaseTest extends TrinoTestBase {
    private static final Duration LEASE = Duration.ofSeconds(12);

    @BeforeEach
    void createTableWithARowWaiting() {
        table("s", "id int, ts timestamp", "1, :day1");
        create("WITH (watermark = ts, strategy = 'append')", "SELECT id FROM s");
        insert("s", "2, :day1");
        setInState("lease_seconds = " + LEASE.toSeconds());
    }

    @EngineTest
    void anotherRefreshTakesOverAndTheFirstWritesNothingMore() {
        SQLException failure = stallingFor(() -> refreshExactly().wrote(1, 0, 0));

        assertThat(failure.getSuppressed()).anyMatch(cause -> cause.getMessage().contains("lease"));
        assertExact();
        assertNoWorkTables();
    }

    @EngineTest
    void theServerRefusesAWriteThatArrivesAfterTheLease() {
        SQLException failure = stallingFor(() -> {
            try {
                Thread.sleep(LEASE.plusSeconds(1).toMillis());
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });

        assertThat(failure.getMessage()).contains("lease on the table ran out");
        assertTable("1");
        refreshExactly().wrote(1, 0, 0);
    }

    private SQLException stallingFor(Runnable meanwhile) {
        AtomicBoolean stalled = new AtomicBoolean();
        Client slow = Steps.connectReading(sandbox, (real, sql) -> {
            if (sql.contains("INSERT INTO") && !stalled.getAndSet(true)) {
                meanwhile.run();
            }
        });
        return slow.fails(REFRESH);
    }
}

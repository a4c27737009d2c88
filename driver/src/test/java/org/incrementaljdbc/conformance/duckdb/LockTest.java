package org.incrementaljdbc.conformance.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Refreshed;
import org.incrementaljdbc.testing.Steps;
import org.junit.jupiter.api.io.TempDir;

/** The lock is a write to the state, which a second writer conflicts with. */
@OnlyOn("duckdb")
class LockTest extends EngineTestBase {
    @EngineTest
    void theLockHoldsJustAfterACheckpoint(@TempDir Path directory) throws SQLException {
        String url = "jdbc:duckdb:" + directory.resolve("shop.db");
        AtomicBoolean locked = new AtomicBoolean();
        List<Refreshed> rivals = new ArrayList<>();
        try (Client other = Client.of(Client.incremental(url));
                Client holder = Steps.wrapReading(
                        DriverManager.getConnection(url),
                        (real, sql) -> {
                            if (locked.getAndSet(sql.startsWith("UPDATE")) && rivals.isEmpty()) {
                                rivals.add(other.report("REFRESH INCREMENTAL TABLE t SKIP LOCKED"));
                            }
                        },
                        Map.of())) {
            other.run(
                    "CREATE TABLE s (id int)",
                    definition("", "SELECT id FROM s"),
                    "INSERT INTO s VALUES (1)",
                    "CHECKPOINT");

            holder.refresh("t").wrote(1, 0, 0);
        }
        rivals.get(0).wroteNothing().because("another session");
    }

    @EngineTest
    void aConflictThatTheDriverReportsLateIsTriedAgain() {
        table("s", "id int");
        create("", "SELECT id FROM s");
        insert("s", "1");
        AtomicBoolean failed = new AtomicBoolean();
        Client client = Steps.connectReading(sandbox, (real, sql) -> {
            if (sql.startsWith("UPDATE") && !failed.getAndSet(true)) {
                throw new SQLException(
                        "Invalid Input Error: Attempting to execute an unsuccessful or closed query result\n"
                                + "Error: TransactionContext Error: Conflict on update!");
            }
        });

        client.refresh("t").wrote(1, 0, 0);
        assertThat(failed).isTrue();
    }
}

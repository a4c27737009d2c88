package org.incrementaljdbc.conformance.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.Steps;
import org.junit.jupiter.api.BeforeEach;

/** A refresh is settled by the tables' versions only while none has changed. */
class IdleTest extends LakehouseTestBase {
    @BeforeEach
    void createTable() {
        table("s", "id int, n int", "1, 10", "2, 20");
        create("WITH (unique_key = id)", "SELECT id, n FROM s");
    }

    @EngineTest
    void anIdleRefreshTakesNoLeaseAndIsRecorded() {
        List<String> sent = new ArrayList<>();
        try (Client watched = Steps.connectReading(sandbox, (real, sql) -> sent.add(sql))) {
            watched.run(REFRESH);
        }
        // Spark is asked about each table apart.
        assertThat(sent)
                .hasSizeLessThanOrEqualTo(engine.name().equals("trino") ? 3 : 6)
                .noneMatch(sql -> sql.contains("holder = "));
        assertThat(db.rows("SHOW INCREMENTAL HISTORY FOR t")).hasSize(2);
        insert("s", "3, 30");
        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void anEditByHandAndANewOptionAreNoticed() {
        db.run("UPDATE t SET n = 0 WHERE id = 1");
        refreshExactly().wrote(0, 1, 0);
        db.run("ALTER INCREMENTAL TABLE t SET (strategy = 'full')");
        assertThat(refresh().wasIncremental()).isFalse();
    }
}

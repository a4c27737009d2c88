package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Steps;
import org.junit.jupiter.api.BeforeEach;

/** What one program found idle, another confirms from the state. Programs are told apart by their URLs. */
@OnlyOn("postgresql")
class IdleProofTest extends LogTestBase {
    private static final String REFRESH_ALL = "REFRESH ALL INCREMENTAL TABLES";

    @BeforeEach
    void createIdleTable() {
        table("s", "id int PRIMARY KEY, kind int, amount int", "1, 1, 5", "2, 2, 7");
        create(LOGGED, SUMS);
        refresh();
        refresh().wroteNothing();
    }

    @EngineTest
    void anotherProgramTakesNoRunOfItsOwn() {
        List<String> sent = new ArrayList<>();
        try (Client raw = Client.of(sandbox.url() + "&ApplicationName=other")) {
            Steps.wrapReading(raw.connection(), (real, sql) -> sent.add(sql), Map.of())
                    .run(REFRESH_ALL);
        }

        assertThat(sent).anyMatch(sql -> sql.contains("IS NOT DISTINCT FROM expected"));
        assertThat(db.rows("SHOW INCREMENTAL HISTORY FOR t")).hasSize(4);
    }

    static List<String> changes() {
        return List.of(
                WRITE,
                "UPDATE t SET total = 0",
                "TRUNCATE s",
                "ALTER TABLE s DISABLE TRIGGER USER; " + WRITE,
                "ALTER TABLE s ALTER amount TYPE int USING amount * 2");
    }

    @EngineTest(cases = "changes")
    void anotherProgramNoticesAChange(String change) {
        sandbox.connectRaw().run(change);

        sandbox.connect("&ApplicationName=other").run(REFRESH_ALL);

        assertExact();
    }
}

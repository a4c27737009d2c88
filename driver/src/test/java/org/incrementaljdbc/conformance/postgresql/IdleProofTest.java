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
    @BeforeEach
    void createIdleTable() {
        table("s", "id int PRIMARY KEY, kind int, amount int", "1, 1, 5", "2, 2, 7");
        create(LOGGED, SUMS);
        refresh();
        refresh().wroteNothing();
    }

    @EngineTest
    void anotherProgramTakesNoRunOfItsOwn() {
        assertThat(sentByAnotherProgram())
                .anyMatch(sql -> sql.contains("IS NOT DISTINCT FROM expected"))
                .doesNotContain("ROLLBACK");
        assertThat(db.rows("SHOW INCREMENTAL HISTORY FOR t")).hasSize(4);
    }

    @EngineTest
    void aProofCannotClaimAnotherOwner() {
        String role = Roles.create(sandbox);
        String admin = db.value("SELECT current_user");
        db.run(
                "DROP INCREMENTAL TABLE t",
                "GRANT CREATE ON SCHEMA " + sandbox.schema() + " TO " + role,
                "ALTER TABLE s OWNER TO " + role);
        Client owner = Roles.login(sandbox, role);
        owner.run(definition(LOGGED, SUMS), refreshAll(), refreshAll());
        String state = owner.value(
                "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename LIKE '%state'");
        owner.run("UPDATE %s SET facts = replace(facts, 'versions=%s', 'versions=%s')".formatted(state, role, admin));

        assertThat(sentByAnotherProgram())
                .anyMatch(sql -> sql.contains("ROLE \"" + admin))
                .contains("ROLLBACK");
        assertThat(owner.rows("SHOW INCREMENTAL HISTORY FOR t")).hasSize(3);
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

        sandbox.connect("&ApplicationName=other").run(refreshAll());

        assertExact();
    }

    private List<String> sentByAnotherProgram() {
        List<String> sent = new ArrayList<>();
        try (Client raw = Client.of(sandbox.url() + "&ApplicationName=other")) {
            Steps.wrapReading(raw.connection(), (real, sql) -> sent.add(sql), Map.of())
                    .run(refreshAll());
        }
        return sent;
    }

    private String refreshAll() {
        return "REFRESH ALL INCREMENTAL TABLES IN " + sandbox.schema();
    }
}

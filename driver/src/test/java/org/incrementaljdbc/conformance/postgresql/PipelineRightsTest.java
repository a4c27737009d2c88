package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.conformance.PipelineTestBase;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

@OnlyOn("postgresql")
class PipelineRightsTest extends PipelineTestBase {
    private static final String THEIRS =
            "CREATE INCREMENTAL TABLE theirs WITH (target_lag = '0 seconds') AS SELECT id FROM s";

    private String role;
    private Client other;

    @BeforeEach
    void letAnotherRoleMakeATable() {
        table("s", "id int PRIMARY KEY", "1");
        role = Roles.create(sandbox);
        db.run("GRANT CREATE ON SCHEMA " + sandbox.schema() + " TO " + role, "GRANT SELECT ON s TO " + role);
        other = Roles.login(sandbox, role);
        other.run(THEIRS, "GRANT SELECT ON theirs TO PUBLIC");
        db.run("CREATE INCREMENTAL TABLE ours AS SELECT id FROM theirs");
        insert("s", "2");
    }

    @EngineTest
    void allPassesOverAnotherOwnersTableAndSaysSo() {
        assertThat(db.warnings(refreshAll())).singleElement().asString().contains("theirs: skipped", role);
        assertThat(other.warnings(refreshAll())).singleElement().asString().contains("ours: skipped");
        assertThat(column("REFRESH INCREMENTAL TABLE ours WITH UPSTREAM", "rows_inserted"))
                .containsExactly("0", "1");
        db.refuses("REFRESH INCREMENTAL TABLE theirs WITH DOWNSTREAM", role);
    }

    @EngineTest
    void aClosedStateShowsOnlyThatItIsThereAndLeavesATransactionUsable() {
        other.begin();

        assertThat(status(other, "ours"))
                .containsEntry("strategy", null)
                .hasEntrySatisfying("last_error", error -> assertThat(error).contains("permission denied"));
        assertThat(other.inOrder("SHOW INCREMENTAL HISTORY"))
                .extracting(row -> row.get("table_name"))
                .containsExactly("theirs");
        other.refuses("SHOW CREATE INCREMENTAL TABLE ours", "permission denied");
        assertThat(other.value("SELECT current_user")).isEqualTo(role);
    }

    @EngineTest
    void onlyTheOwnersLoginsRefreshOnRead() {
        String stranger = Roles.create(sandbox);
        String member = Roles.create(sandbox);
        db.run("ALTER ROLE " + member + " NOINHERIT", "GRANT " + role + " TO " + member);

        assertThat(Roles.login(sandbox, stranger).warnings("TABLE theirs"))
                .singleElement()
                .asString()
                .contains("stale");
        assertThat(db.warnings("TABLE theirs")).singleElement().asString().contains("stale", "superuser is not enough");
        assertThat(modesOf("theirs")).hasSize(1);

        Client granted = Roles.login(sandbox, member);
        granted.assertRows("TABLE theirs", "1", "2");
        assertThat(granted.value("SELECT current_user")).isEqualTo(member);
    }

    @EngineTest
    void aPolicyOnAStateRunsForNoOneElse() {
        String state = other.value(
                "SELECT tablename FROM pg_tables WHERE tableowner = current_user AND tablename LIKE '%state'");
        String reader = Roles.create(sandbox);
        other.run(
                "CREATE SEQUENCE calls",
                "GRANT ALL ON calls, " + state + " TO PUBLIC",
                "ALTER TABLE " + state + " ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY counted ON " + state + " USING (nextval('calls') > 0)");

        assertThat(status(Roles.login(sandbox, reader), "theirs")).containsEntry("strategy", null);
        assertThat(other.value("SELECT is_called FROM calls")).isEqualTo("f");
    }
}

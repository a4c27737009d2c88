package org.incrementaljdbc.conformance.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.testing.EngineTest;

/** Many tables at once, which these engines list in their own ways. */
class PipelineTest extends LakehouseTestBase {
    @EngineTest
    void allGoesThroughAViewInOrderAndBothSidesOfAJoinMayChange() {
        table("s", "id int, kind int", "1, 7", "2, NULL");
        table("k", "kind int, word varchar(9)", "7, 'seven'");
        db.run(
                "CREATE INCREMENTAL TABLE u WITH (unique_key = id) AS SELECT id, kind FROM s",
                "CREATE VIEW v AS SELECT * FROM u");
        create("WITH (unique_key = id)", "SELECT v.id, k.word FROM v LEFT JOIN k ON k.kind = v.kind");
        db.run("UPDATE s SET kind = 8 WHERE id = 2", "UPDATE k SET kind = 8");

        db.run("REFRESH ALL INCREMENTAL TABLES");

        assertTable("1,null", "2,seven");
        assertThat(db.rows("SHOW INCREMENTAL TABLES")).hasSize(2).allMatch(row -> row.contains(",incremental,"));
    }

    /** Whoever made the table would otherwise have SQL run with the rights of each reader. */
    @EngineTest
    void aReadRefreshesOnlyOnAConnectionThatAsksForThat() {
        table("s", "id int", "1");
        create("WITH (target_lag = '0 seconds')", "SELECT id FROM s");
        insert("s", "2");

        assertTable("1");

        String separator = sandbox.url().contains("?") ? "&" : ";";
        sandbox.connect(separator + "incremental.refreshOnRead=true" + separator + "incremental.refreshWait=600")
                .assertRows("SELECT * FROM t", "1", "2");
    }
}

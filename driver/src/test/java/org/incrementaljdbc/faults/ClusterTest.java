package org.incrementaljdbc.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.incrementaljdbc.faults.Ledger.Table;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Programs;
import org.incrementaljdbc.testing.Sandbox;
import org.incrementaljdbc.testing.Server;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** The tables move to another cluster, with changes waiting and a kept row. */
@OnlyOn("postgresql")
@Tag("slow")
class ClusterTest extends EngineTestBase {
    private Server first;
    private List<Table> tables;

    @Override
    protected Sandbox createSandbox() {
        first = Server.postgres();
        return first.sandbox();
    }

    @BeforeEach
    void createTables() {
        tables = Ledger.tables(engine);
        Ledger.createSources(db, engine);
        tables.forEach(table -> db.run(table.definition(engine), table.refresh()));
        create("WITH (watermark = ts, full_refresh = false)", "SELECT count(*) AS n FROM entries");
        Ledger.changeEverything(db);
    }

    /** Its rows are written before the old horizon, and it then catches up, so that a trusted horizon would hide them. */
    @EngineTest
    void aDumpGoesOnInANewCluster(@TempDir Path directory) {
        String dump = directory.resolve("dump").toString();
        Programs.run(
                Programs.postgres("pg_dump"),
                "--port=" + first.port(),
                "--format=custom",
                "--file=" + dump,
                "postgres");
        Server second = Server.postgres();
        try (Sandbox copy = second.sandbox()) {
            Programs.run(
                    Programs.postgres("pg_restore"),
                    "--port=" + second.port(),
                    "--single-transaction",
                    "--dbname=postgres",
                    dump);
            Client restored = copy.connect();
            restored.run("DO $$ BEGIN FOR i IN 1..1000 LOOP PERFORM txid_current(); COMMIT; END LOOP; END $$");

            assertGoesOn(restored);
        }
    }

    @EngineTest
    void aReplicaVerifiesButRefusesToWriteUntilItIsPromoted() {
        try (Sandbox standby = first.replica().sandbox()) {
            Client replica = standby.connect();

            assertThat(replica.warnings("TABLE downstream"))
                    .singleElement()
                    .asString()
                    .contains("is stale");
            replica.run("SHOW INCREMENTAL TABLES", "SHOW INCREMENTAL HISTORY");
            for (Table table : Ledger.tables()) {
                assertThat(replica.row("VERIFY INCREMENTAL TABLE " + table).get("missing_rows"))
                        .isNotEqualTo("0");
                replica.run("EXPLAIN " + table.refresh());
            }
            replica.fails("REFRESH INCREMENTAL TABLE t", "table t.*read-only.*writable");
            replica.fails("CREATE INCREMENTAL TABLE u AS SELECT id FROM entries", "read-only");
            replica.fails("DROP INCREMENTAL TABLE t", "read-only");

            replica.assertRows("SELECT pg_promote()", "t");
            assertGoesOn(replica);
        }
    }

    private void assertGoesOn(Client moved) {
        Ledger.assertExactAfterRefresh(moved, tables);
        moved.run(Ledger.insert("entries", 6), Ledger.insert("events", 6), Ledger.update(3, 1));
        Ledger.assertExactAfterRefresh(moved, tables);
        moved.refresh("t");
        moved.assertRows("SELECT n FROM t", "10");
    }
}

package org.incrementaljdbc.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.incrementaljdbc.faults.Ledger.Table;
import org.incrementaljdbc.testing.Await;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.PostgresqlFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** A statement meets a fault at its first step, then at its second, and so on until it gets through. */
@OnlyOn({"postgresql", "duckdb"})
@Tag("slow")
class EveryStepTest extends EngineTestBase {
    private static final List<Fault> FAULTS =
            List.of(Fault.ERROR, Fault.LOST_REPLY, Fault.CANCEL, Fault.LOST_CONNECTION);

    /** With {@code -Dfaults.all}, each step meets every kind of fault. Otherwise every fifth step meets one. */
    private static final boolean ALL = Boolean.getBoolean("faults.all");

    private static final int STRIDE = ALL ? 1 : 5;

    @BeforeEach
    void createSources() {
        Ledger.createSources(db, engine);
    }

    static List<Table> tables() {
        return Ledger.tables();
    }

    @EngineTest(cases = "tables")
    void aRefreshIsAllOrNothing(Table table) {
        if (!isCreated(table)) {
            return;
        }
        Ledger.changeEverything(db);
        List<String> before = rows(table);
        List<String> after = db.rows(table.rows());

        atEveryStep(table.refresh(), () -> {
            db.assertRows("SELECT sum(amount) FROM " + table, "0");
            if (!table.options().contains("event_time")) {
                assertThat(rows(table)).isIn(before, after);
            }
        });

        assertThat(rows(table)).isEqualTo(after).isNotEqualTo(before);
        db.refresh(table.name()).wroteNothing();
    }

    static List<String> otherStatements() {
        return List.of(
                "REFRESH INCREMENTAL TABLE t FULL",
                "REFRESH INCREMENTAL TABLE t WHERE account < 2",
                "CREATE OR REPLACE INCREMENTAL TABLE t WITH (deletes = 'apply') AS SELECT amount, id FROM events",
                "ALTER INCREMENTAL TABLE t AS SELECT account, sum(amount) AS amount, min(booked) AS since FROM entries GROUP BY account",
                "CREATE INCREMENTAL TABLE IF NOT EXISTS u AS SELECT account, count(*) AS n FROM events GROUP BY account",
                "DROP INCREMENTAL TABLE IF EXISTS t");
    }

    @EngineTest(cases = "otherStatements")
    void soIsEveryOtherStatementWithItsHelpers(String sql) {
        create(
                "WITH (watermark = ts, deletes = 'keep', on_schema_change = 'append_new_columns')",
                "SELECT account, sum(amount) AS amount FROM entries GROUP BY account");
        Ledger.changeEverything(db);
        Set<Map<String, List<String>>> seen = new HashSet<>(Set.of(contents()));

        atEveryStep(sql, () -> seen.add(contents()));

        seen.add(contents());
        assertThat(seen).hasSize(2);
    }

    @EngineTest(cases = "tables")
    void theCallerCanCommitItsOwnWritesButNotHalfARefresh(Table table) {
        if (!isCreated(table)) {
            return;
        }
        Ledger.changeEverything(db);
        List<String> before = rows(table);

        try (Victim victim = new Victim(sandbox.url())) {
            for (int step = firstStep(table.refresh()); ; step += STRIDE) {
                victim.client().run("BEGIN", Ledger.insert("events", 100 + step));
                Victim.Outcome outcome = victim.run(table.refresh(), Fault.ERROR, step);
                victim.client().tryToRun("COMMIT");
                if (outcome.failure().isEmpty()) {
                    break;
                }
                assertThat(outcome.failure().get().getMessage()).contains("injected_failure");
                assertThat(rows(table)).as("after step %d", step).isEqualTo(before);
                if (victim.wasUnderSavepoint()) {
                    db.assertRows("SELECT count(*) FROM events WHERE id = " + (100 + step), "1");
                }
            }
        }
        db.assertHolds(table.name(), table.rows());
    }

    static List<String> pipelineStatements() {
        return List.of("REFRESH INCREMENTAL TABLE t WITH UPSTREAM", "SELECT * FROM t");
    }

    @EngineTest(cases = "pipelineStatements")
    void aMirrorAndItsReaderAreEachAllOrNothing(String sql) {
        String totals = "SELECT account, sum(amount) AS amount FROM mirrored GROUP BY account";
        try (Victim creator = new Victim(sandbox.url())) {
            creator.client()
                    .run(
                            "IMPORT SOURCE entries WITH LUD[ts] WITH TRACKDELETES AS mirrored",
                            definition("WITH (target_lag = '0 seconds')", totals),
                            "REFRESH INCREMENTAL TABLE t");
        }
        Ledger.changeEverything(db);
        Client plain = sandbox.connectRaw();

        atEveryStep(sql, () -> {
            plain.assertRows("SELECT sum(amount) FROM t UNION ALL SELECT sum(amount) FROM mirrored", "0", "0");
            awaitNoLocks(plain);
        });
        plain.assertHolds("mirrored", "SELECT * FROM entries");
        plain.assertHolds("t", totals);
    }

    /** A server takes a moment to end a lost session, and a read passes over a table that it still holds. */
    private void awaitNoLocks(Client plain) {
        String locks =
                "SELECT 1 FROM pg_locks JOIN pg_class c ON c.oid = relation WHERE relnamespace = current_schema()::regnamespace";
        if (engine instanceof PostgresqlFixture) {
            Await.until("the lost session has ended", () -> plain.rows(locks).isEmpty());
        }
    }

    /** A change log is in use from the second refresh on. */
    private boolean isCreated(Table table) {
        if (!table.suits(engine)) {
            assertRefused(table.definition(engine), "change_log");
            return false;
        }
        db.run(table.definition(engine), table.refresh());
        return true;
    }

    private void atEveryStep(String sql, Runnable check) {
        for (int attempt = 0; ; attempt++) {
            Fault fault = FAULTS.get(attempt % FAULTS.size());
            Victim.Outcome outcome = Victim.run(
                    sandbox.url(), sql, fault, firstStep(sql) + (ALL ? attempt / FAULTS.size() : attempt * STRIDE));
            if (!outcome.struck()) {
                assertThat(outcome.failure()).isEmpty();
                return;
            }
            check.run();
        }
    }

    private static int firstStep(String sql) {
        return Math.floorMod(sql.hashCode(), STRIDE);
    }

    private List<String> rows(Table table) {
        return db.rows("SELECT * FROM " + table);
    }

    /** Without the rows of the state, which notes failures and moves on with every run. */
    private Map<String, List<String>> contents() {
        Map<String, List<String>> contents = sandbox.contents();
        contents.replaceAll((name, rows) -> name.endsWith("_state") ? List.of() : rows);
        return contents;
    }
}

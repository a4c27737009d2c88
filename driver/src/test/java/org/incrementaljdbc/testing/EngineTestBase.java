package org.incrementaljdbc.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A test that runs on every engine, in an empty schema, with one connection through the driver. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class EngineTestBase {
    protected EngineFixture engine;
    protected Sandbox sandbox;
    protected Client db;

    private String select;

    @BeforeEach
    final void openSandbox(EngineFixture chosen) {
        engine = chosen;
        sandbox = createSandbox();
        db = sandbox.connect();
    }

    @AfterEach
    final void closeSandbox() {
        if (sandbox != null) {
            sandbox.close();
        }
    }

    protected Sandbox createSandbox() {
        return engine.createSandbox();
    }

    /** Creates a source table with these rows, each written as it would be between the parentheses of VALUES. */
    protected final void table(String name, String columns, String... rows) {
        db.run(engine.createTable(name, columns));
        if (rows.length > 0) {
            insert(name, rows);
        }
    }

    protected final void insert(String table, String... rows) {
        db.run("INSERT INTO " + table + " VALUES (" + String.join("), (", rows) + ")");
    }

    /** The CREATE statement of the table {@code t}, which most tests are about. */
    protected static String definition(String clauses, String query) {
        return "CREATE INCREMENTAL TABLE t " + clauses + " AS " + query;
    }

    protected final Refreshed create(String clauses, String query) {
        select = query;
        return db.report(definition(clauses, query));
    }

    protected final Refreshed replace(String clauses, String query) {
        select = query;
        return db.report(definition(clauses, query).replaceFirst("CREATE", "CREATE OR REPLACE"));
    }

    protected final Refreshed refresh() {
        return db.refresh("t");
    }

    /** Refreshes {@code t} and asserts the promise. */
    protected final Refreshed refreshExactly() {
        Refreshed report = refresh();
        assertExact();
        return report;
    }

    /** Asserts that {@code t} holds exactly the rows of its SELECT. */
    protected final void assertExact() {
        db.assertHolds("t", select);
    }

    protected final void assertTable(String... rows) {
        db.assertRows("SELECT * FROM t", rows);
    }

    /** Asserts that the driver refuses the statement, names these causes, and leaves nothing behind. */
    protected final void assertRefused(String sql, String... patterns) {
        Map<String, List<String>> before = sandbox.contents();
        db.refuses(sql, patterns);
        assertThat(sandbox.contents()).isEqualTo(before);
    }

    /** True if the engine lacks the capability, in which case a table over this query must fail to be made. */
    protected final boolean refusedWithout(Capability capability, String query) {
        if (engine.has(capability)) {
            return false;
        }
        List<String> before = sandbox.tables();
        db.fails(definition("", query), "syntax|support|does not exist|not found");
        assertThat(sandbox.tables()).isEqualTo(before);
        return true;
    }

    /** True if DDL would commit, in which case each statement must be refused in the open transaction, or else commit it as the engine's own DDL does. */
    protected final boolean refusedWithoutTransactionalDdl(String... statements) {
        if (engine.has(Capability.TRANSACTIONAL_DDL)) {
            return false;
        }
        if (engine.has(Capability.RUNS_ANY_MIGRATION)) {
            db.run("DELETE FROM s", statements[0]);
            db.rollback();
            db.assertRows("SELECT count(*) FROM s", "0");
            return true;
        }
        Map<String, List<String>> before = sandbox.contents();
        db.run("DELETE FROM s");
        for (String sql : statements) {
            db.refuses(sql, "would commit");
        }
        db.rollback();
        assertThat(sandbox.contents()).isEqualTo(before);
        return true;
    }

    /** True if the engine has no transactions, in which case our driver must pass on its refusal to begin one. */
    protected final boolean refusedWithoutTransactions() {
        if (engine.has(Capability.TRANSACTIONS)) {
            return false;
        }
        table("untransacted", "n int");
        db.run("CREATE INCREMENTAL TABLE copied AS SELECT n FROM untransacted");
        db.begin();
        if (db.isInAutoCommit()) {
            // The real driver only warns, and has nothing to roll back.
            db.refresh("copied");
            assertThatThrownBy(db::rollback).hasMessageContaining("not supported");
        } else {
            db.fails("REFRESH INCREMENTAL TABLE copied", "transaction|auto-?commit");
        }
        return true;
    }
}

package org.incrementaljdbc.conformance.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Steps;
import org.junit.jupiter.api.BeforeEach;

/** Each DDL statement commits, and still a statement of ours is all or nothing. */
@OnlyOn({"mariadb", "mysql"})
class DdlTest extends EngineTestBase {
    private static final String WATERMARK = "WITH (watermark = ts, deletes = 'keep')";
    private static final String OLD = "SELECT kind, max(id) AS top FROM s GROUP BY kind";
    private static final String NEW = "SELECT max(word) AS word, kind FROM s GROUP BY kind";
    private static final String REPLACE = "CREATE OR REPLACE INCREMENTAL TABLE t " + WATERMARK + " AS ";

    /** Steps that only read the catalog lie between most that write. */
    private static final int STRIDE = 17;

    @BeforeEach
    void createTable() {
        table(
                "s",
                "id int PRIMARY KEY, kind int, word varchar(9), ts timestamp",
                "1, 7, 'ant', :day1",
                "2, 8, 'ant', :day1");
        create(WATERMARK, OLD);
    }

    @EngineTest
    void aCrashInARebuildLeavesARightTableOrAClearError() {
        List<String> tables = sandbox.tables();
        boolean refused = false;
        for (int step = 0; crashAt(step, REPLACE + NEW); step += STRIDE) {
            assertThat(db.rows("SELECT * FROM t")).isIn(db.rows(OLD), db.rows(NEW));
            Optional<SQLException> refusal = db.tryToRun("REFRESH INCREMENTAL TABLE t");
            if (refusal.isPresent()) {
                assertThat(refusal.get().getMessage()).contains("half-way");
                refused = true;
                db.run("REFRESH INCREMENTAL TABLE t FULL");
                assertExact();
            }
            db.run(REPLACE + OLD);
            assertThat(sandbox.tables()).isEqualTo(tables);
        }
        assertThat(refused).isTrue();
    }

    @EngineTest
    void aRebuildThatFailsLateIsUndoneWithItsKeptRows() {
        db.run(
                "ALTER TABLE t ADD word varchar(9), ADD UNIQUE (word)",
                "DELETE FROM s WHERE id = 2",
                "INSERT INTO s VALUES (3, 9, 'ant', :day2)");
        List<String> before = sandbox.tables();
        db.fails(REPLACE.replace("'keep'", "'apply'") + NEW, "duplicate");
        assertThat(sandbox.tables()).isEqualTo(before);
        db.run("ALTER TABLE t DROP word", "INSERT INTO s VALUES (0, 8, 'bee', :day2)");
        refresh().isIncremental().wrote(1, 0, 0);
        assertTable("7,1", "8,2", "9,3");
    }

    @EngineTest
    void commentsSurviveARebuildAndATriggerStopsIt() {
        db.run("ALTER TABLE t COMMENT 'tops', MODIFY top int COMMENT 'it''s the top'");
        replace(WATERMARK, "SELECT max(id) AS top, kind, min(word) AS word FROM s GROUP BY kind");
        assertThat(db.value("SHOW CREATE TABLE t")).contains("'tops'", "s the top");
        db.run("CREATE TRIGGER watcher AFTER INSERT ON t FOR EACH ROW SET @seen = 1");
        db.refuses(REPLACE + OLD, "watcher");
        refreshExactly().isIncremental();
    }

    @EngineTest
    void withAutoCommitOffAndNothingBegunDdlCommitsOnlyItself() {
        db.begin();
        replace(WATERMARK, NEW);
        db.run("DELETE FROM s");
        db.rollback();
        assertThat(db.rows("SELECT * FROM t")).hasSize(2);
        assertExact();
    }

    @EngineTest
    void aUserWithRightsOnOneDatabaseCanDoEverything() {
        db.run("DROP INCREMENTAL TABLE t");
        Client limited = Login.with(
                        sandbox,
                        "SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP, CREATE TEMPORARY TABLES, CREATE VIEW")
                .connect();
        limited.run(REPLACE + OLD);
        limited.run(REPLACE + NEW, "DROP TABLE s");
        table(
                "s",
                "id int PRIMARY KEY, kind int, word varchar(9), ts timestamp",
                "1, 7, 'wasp', TIMESTAMP '2000-01-01 00:00:00'");
        limited.refresh("t");
        assertTable("wasp,7", "ant,8");
        limited.run("DROP INCREMENTAL TABLE t");
    }

    private boolean crashAt(int step, String sql) {
        AtomicInteger steps = new AtomicInteger();
        try (Client doomed = Steps.connect(sandbox, real -> {
            if (steps.getAndIncrement() == step) {
                real.close();
            }
        })) {
            doomed.tryToRun(sql);
        }
        return steps.get() > step;
    }
}

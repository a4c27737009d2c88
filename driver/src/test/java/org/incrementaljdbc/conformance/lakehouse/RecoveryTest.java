package org.incrementaljdbc.conformance.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.incrementaljdbc.testing.EngineTest;
import org.junit.jupiter.api.BeforeEach;

/** The connection is lost in the middle of a statement of ours, and the next one puts things right. */
class RecoveryTest extends LakehouseTestBase {
    private static final String TOTALS = "SELECT kind, count(*) AS c, sum(id) AS total FROM s GROUP BY kind";
    private static final String KEEP = "WITH (watermark = ts, deletes = 'keep', source_key = id)";
    private static final String APPEND = "WITH (watermark = ts, strategy = 'append')";

    /** {@code -DeveryStep} crashes after every statement that writes, which takes several minutes. */
    private static final boolean EVERY_STEP = Boolean.getBoolean("everyStep");

    private static final Pattern WRITE =
            Pattern.compile("(?s)(/\\*.*?\\*/ )?(INSERT|DELETE|MERGE|UPDATE(?!.*SET expires)|CREATE|DROP) .*");

    @BeforeEach
    void createSource() {
        table("s", "id int, kind int, ts timestamp", "-1, 0, :day1", "-2, 0, :day1");
    }

    record Table(String clauses, String query) {}

    static List<Table> tables() {
        Table keyed = new Table(
                "WITH (watermark = ts, deletes = 'keep', unique_key = id)",
                "SELECT id, kind FROM s WHERE kind % 3 <> 2");
        Table totals = new Table(KEEP, TOTALS);
        Table appended = new Table(APPEND, "SELECT 7 AS alike FROM s WHERE id >= 0");
        return EVERY_STEP ? List.of(keyed, totals, appended) : List.of(totals, appended);
    }

    /** The table is written after the helpers of totals, and before the mirror of an append. */
    @EngineTest(cases = "tables")
    void afterACrashNothingIsLostOrAppliedTwice(Table table) {
        create(table.clauses(), table.query());
        assertThat(crashesAndRecovers(table, 1, LakehouseTestBase::writesTheTable))
                .isTrue();

        for (int writes = 1; EVERY_STEP; writes++) {
            AtomicInteger left = new AtomicInteger(writes);
            if (!crashesAndRecovers(
                    table, writes + 1, sql -> WRITE.matcher(sql).matches() && left.decrementAndGet() == 0)) {
                assertThat(writes).as("the writes that were reached").isGreaterThan(7);
                return;
            }
        }
    }

    /** Changes the source, and says whether the refresh got as far as the crash. */
    private boolean crashesAndRecovers(Table table, int round, Predicate<String> isLast) {
        db.run("""
                MERGE INTO s USING (SELECT -1 AS id UNION ALL SELECT %1$d) AS v ON s.id = v.id
                WHEN MATCHED THEN UPDATE SET kind = %1$d, ts = :day%2$d
                WHEN NOT MATCHED THEN INSERT (id, kind, ts) VALUES (v.id, 0, :day%2$d)""".formatted(round, round + 1));
        List<String> before = db.rows("SELECT * FROM t");
        if (!crash(REFRESH, isLast)) {
            assertExact();
            return false;
        }
        assertThat(db.rows("SELECT * FROM t")).as("what readers see").isIn(before, db.rows(table.query()));
        expireLease();
        refreshExactly().isIncremental();
        assertNoWorkTables();
        return true;
    }

    @EngineTest
    void aFailedRefreshLeavesTheTableAndItsMirrorAsTheyWere() {
        create(
                "WITH (watermark = ts, deletes = 'keep', source_key = id, unique_key = kind)",
                "SELECT kind, max(id) AS top FROM s GROUP BY kind, id > 0");
        insert("s", "4, 0, :day2");
        db.refuses(REFRESH, "appears more than once");
        db.run("DELETE FROM s WHERE id = 4");

        refreshExactly().wroteNothing();
    }

    @EngineTest
    void keptRowsSurviveACrashWhileTheTableAndItsHelpersAreReplaced() {
        create(KEEP, TOTALS);
        db.run("DELETE FROM s WHERE id = -1");
        String replace =
                "CREATE OR REPLACE INCREMENTAL TABLE t WITH (deletes = 'apply') AS SELECT max(ts) AS at, kind FROM s GROUP BY 2";

        assertThat(crash(replace, sql -> sql.contains("CREATE OR REPLACE TABLE")))
                .isTrue();

        expireLease();
        insert("s", "10, 0, :day2");
        refresh().isIncremental();
        assertTable("0,3,7");
        assertNoWorkTables();
    }

    @EngineTest
    void aCreateThatCrashedCanBeRunAgain() {
        assertThat(crash(definition(KEEP, TOTALS), sql -> sql.matches("(?s).*CREATE TABLE \\S+\\..t. .*")))
                .isTrue();

        expireLease();
        create(KEEP, TOTALS);
        assertExact();
    }

    @EngineTest
    void whatSomeoneWroteAfterTheCrashIsNotUndone() throws InterruptedException {
        create(APPEND, "SELECT id FROM s");
        insert("s", "1, 0, :day1");
        assertThat(crash(REFRESH, LakehouseTestBase::writesTheTable)).isTrue();
        expireLease();
        Thread.sleep(1000); // the id of a query on Trino tells its time to the second
        insert("t", "99");

        db.refuses(REFRESH, "cannot be undone", "someone else has written", "SET holder = NULL");

        assertTable("-1", "-2", "1", "99");
    }
}

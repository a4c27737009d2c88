package org.incrementaljdbc.conformance.trino;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.incrementaljdbc.testing.EngineTest;
import org.junit.jupiter.api.BeforeEach;

/** The connection is lost in the middle of a statement of ours, and the next one puts things right. */
class RecoveryTest extends TrinoTestBase {
    private static final String TOTALS = "SELECT kind, count(*) AS c, sum(id) AS total FROM s GROUP BY kind";
    private static final String KEEP = "WITH (watermark = ts, source_key = id)";
    private static final String APPEND = "WITH (watermark = ts, strategy = 'append')";

    /** The writes to the state, the helpers and the table. {@code -DeveryStep} adds those of work tables. */
    private static final Pattern WRITE =
            Pattern.compile("(?s)(/\\*.*?\\*/ )?(INSERT|DELETE|MERGE|UPDATE(?!.*SET expires)"
                    + (Boolean.getBoolean("everyStep") ? "|CREATE|DROP" : "") + ") .*");

    @BeforeEach
    void createSource() {
        table("s", "id int, kind int, ts timestamp", "-1, 0, :day1", "-2, 0, :day1");
    }

    record Table(String clauses, String query, int writes) {}

    static List<Table> tables() {
        return List.of(
                new Table("WITH (watermark = ts, unique_key = id)", "SELECT id, kind FROM s WHERE kind % 3 <> 2", 3),
                new Table(KEEP, TOTALS, 6),
                new Table(APPEND, "SELECT 7 AS alike FROM s WHERE id >= 0", 5));
    }

    @EngineTest(cases = "tables")
    void afterACrashAtEachWriteNothingIsLostOrAppliedTwice(Table table) {
        create(table.clauses(), table.query());
        for (int last = 1; ; last++) {
            db.run("""
                    MERGE INTO s USING (VALUES -1, %1$d) AS v (id) ON s.id = v.id
                    WHEN MATCHED THEN UPDATE SET kind = %1$d, ts = :day%2$d
                    WHEN NOT MATCHED THEN INSERT VALUES (v.id, 0, :day%2$d)""".formatted(last, last + 1));
            List<String> before = db.rows("SELECT * FROM t");
            AtomicInteger left = new AtomicInteger(last);

            if (!crash(REFRESH, sql -> WRITE.matcher(sql).matches() && left.decrementAndGet() == 0)) {
                assertThat(last).as("the writes that were reached").isGreaterThan(table.writes());
                assertExact();
                return;
            }

            assertThat(db.rows("SELECT * FROM t")).as("what readers see").isIn(before, db.rows(table.query()));
            expireLease();
            refreshExactly().isIncremental();
            assertNoWorkTables();
        }
    }

    @EngineTest
    void keptRowsSurviveACrashWhileTheTableAndItsHelpersAreReplaced() {
        create(KEEP, TOTALS);
        db.run("DELETE FROM s WHERE id = -1");
        String replace =
                "CREATE OR REPLACE INCREMENTAL TABLE t " + KEEP + " AS SELECT max(ts) AS at, kind FROM s GROUP BY 2";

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
        assertThat(crash(definition(KEEP, TOTALS), sql -> sql.contains(".\"t\" COMMENT")))
                .isTrue();

        expireLease();
        create(KEEP, TOTALS);
        assertExact();
    }

    @EngineTest
    void whatSomeoneWroteAfterTheCrashIsNotUndone() throws InterruptedException {
        create(APPEND, "SELECT id FROM s");
        insert("s", "1, 0, :day1");
        assertThat(crash(REFRESH, sql -> sql.contains("INSERT INTO"))).isTrue();
        expireLease();
        Thread.sleep(1000); // a query's id tells its time to the second
        insert("t", "99");

        db.refuses(REFRESH, "cannot be undone", "someone else has written", "SET holder = NULL");

        assertTable("-1", "-2", "1", "99");
    }
}

package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Steps;
import org.junit.jupiter.api.BeforeEach;

/** Something happens before each step of a refresh in turn: a failure, a crash, or another connection's work. */
class InterruptionTest extends EngineTestBase {
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE t";
    private static final String TOTALS = "SELECT kind, count(*) AS c, sum(id) AS total FROM s GROUP BY kind";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, ts timestamp", "-1, 0, :day1", "-2, 0, :day1");
    }

    record Table(String clauses, String query) {}

    static List<Table> tables() {
        return List.of(
                new Table("WITH (watermark = ts, source_key = id, deletes = 'apply')", TOTALS),
                new Table("WITH (watermark = ts, strategy = 'append')", "SELECT kind FROM s WHERE id >= 0"),
                new Table("", TOTALS));
    }

    @EngineTest(cases = "tables")
    void afterACrashAtAnyStepTheNextRefreshIsExact(Table table) {
        create(table.clauses(), table.query());
        boolean reached = true;
        for (int step = 0; reached; step++) {
            insert("s", step + ", 0, :day2");
            db.run("UPDATE s SET kind = " + (step + 1) + ", ts = :day2 WHERE id = -1");
            List<String> before = db.rows("SELECT * FROM t");

            reached = crashAt(step);

            if (engine.has(Capability.TRANSACTIONS)) {
                assertThat(db.rows("SELECT * FROM t")).isIn(before, db.rows(table.query()));
            }
            refreshExactly();
        }
    }

    @EngineTest
    void readersSeeTheOldRowsOrTheNewAtEveryStepOfAFullRefresh() {
        create("", TOTALS);
        insert("s", "1, 1, :day2");
        Set<List<String>> seen = new HashSet<>();
        Client watched = Steps.connect(sandbox, real -> seen.add(db.rows("SELECT kind FROM t")));

        watched.run(REFRESH + " FULL");

        seen.remove(List.of("0", "1"));
        assertThat(seen).containsExactly(List.of("0"));
    }

    static List<String> trackers() {
        return List.of("WITH (watermark = ts, deletes = 'apply')", "");
    }

    @EngineTest(cases = "trackers")
    void aRowThatComesAndGoesBetweenStepsLeavesNoTrace(String options) {
        if (refusedWithoutTransactions()) {
            return;
        }
        create(options, "SELECT kind, count(*) AS c, max(id) AS top FROM s GROUP BY kind");
        AtomicInteger untilInsert = new AtomicInteger(-1);
        Client watched = Steps.connect(sandbox, real -> {
            if (untilInsert.getAndDecrement() == 0) {
                insert("s", "1000, 0, :day2");
            }
        });
        for (int step = 0; step == 0 || untilInsert.get() < 0; step++) {
            insert("s", step + ", 0, :day2");
            untilInsert.set(step);
            watched.begin();
            watched.refresh("t");
            watched.commit();
            db.run("DELETE FROM s WHERE id = 1000");

            refreshExactly();
        }
    }

    /** Loses the connection before this step, and says whether the refresh got that far. */
    private boolean crashAt(int step) {
        AtomicInteger steps = new AtomicInteger();
        try (Client doomed = Steps.connect(sandbox, real -> {
            if (steps.getAndIncrement() == step) {
                real.close();
            }
        })) {
            doomed.tryToRun(REFRESH);
        }
        return steps.get() > step;
    }
}

package org.incrementaljdbc.benchmarks.race;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.Sandbox;

/** One-row updates in a loop inside PostgreSQL, on a source that many tables read, beside the same on a copy that none does. */
public record TriggerCost(String name, long rows, int readers, Goal goal) implements Scenario {
    private static final int MOST_UPDATES = 10_000;

    @Override
    public Result.Measured run(Track track) throws SQLException {
        List<String> setUp = new ArrayList<>();
        for (String table : List.of("bare", "logged")) {
            setUp.add("CREATE TABLE " + table + " (id int PRIMARY KEY, kind int, amount numeric(12, 2), note text)");
            setUp.add("INSERT INTO %s SELECT n, n %% 100, n, 'note' FROM generate_series(1, %d) AS n"
                    .formatted(table, rows));
        }
        for (int i = 0; i < readers; i++) {
            setUp.add(
                    "CREATE INCREMENTAL TABLE t%d AS SELECT kind, sum(amount) AS total FROM logged WHERE kind <> %1$d GROUP BY kind"
                            .formatted(i));
        }
        Sandbox sandbox = track.scripted(setUp);
        long updates = Math.min(rows, MOST_UPDATES);
        String loop = "DO 'BEGIN FOR i IN 1..%d LOOP UPDATE %s SET amount = amount + 1 WHERE id = i; END LOOP; END'";
        List<Cost> logged = new ArrayList<>();
        List<Cost> bare = new ArrayList<>();
        for (int round = 0; round < track.rounds().total(); round++) {
            bare.add(Cost.of(() -> sandbox.execute(loop.formatted(updates, "bare"))));
            logged.add(Cost.of(() -> sandbox.execute(loop.formatted(updates, "logged"))));
            sandbox.execute("REFRESH ALL INCREMENTAL TABLES IN " + sandbox.schema());
        }
        int measured = track.rounds().measured();
        return new Result.Measured(
                name,
                rows,
                new Way.Outcome(updates, readers + " tables read the source"),
                Cost.medianOfLast(measured, logged),
                List.of(new Result.Baseline("the bare writes", Cost.medianOfLast(measured, bare), goal)));
    }
}

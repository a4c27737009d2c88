package org.incrementaljdbc.benchmarks.race;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.Sandbox;

/** One REFRESH ALL of many tiny tables whose sources have not changed, beside replacing the rows of each. */
public record IdlePipeline(String name, int tables, Goal goal) implements Scenario {
    private static final int ROWS = 10;
    private static final int TABLES_ON_A_SOURCE = 3;

    @Override
    public Result.Measured run(Track track) throws SQLException {
        List<String> setUp = new ArrayList<>();
        List<List<String>> rebuilds = new ArrayList<>();
        for (int i = 0; i < tables; i++) {
            String source = "s" + i / TABLES_ON_A_SOURCE;
            String select = (i % 2 == 0 ? "SELECT id, n FROM %s" : "SELECT n, sum(id) AS total FROM %s GROUP BY n")
                    .formatted(source);
            if (i % TABLES_ON_A_SOURCE == 0) {
                setUp.add("CREATE TABLE " + source + " (id int PRIMARY KEY, n int)");
                setUp.add("INSERT INTO %s SELECT n, n %% 3 FROM generate_series(1, %d) AS n".formatted(source, ROWS));
            }
            setUp.add("CREATE INCREMENTAL TABLE t%d AS %s".formatted(i, select));
            setUp.add("CREATE TABLE r%1$d (LIKE t%1$d INCLUDING INDEXES)".formatted(i));
            rebuilds.add(List.of("DELETE FROM r" + i, "INSERT INTO r" + i + " " + select));
        }
        Sandbox sandbox = track.scripted(setUp);
        List<Cost> ours = new ArrayList<>();
        List<Cost> theirs = new ArrayList<>();
        for (int round = 0; round < track.rounds().total(); round++) {
            ours.add(Cost.of(() -> sandbox.execute("REFRESH ALL INCREMENTAL TABLES IN " + sandbox.schema())));
            theirs.add(Cost.of(() -> {
                for (List<String> rebuild : rebuilds) {
                    sandbox.transact(rebuild);
                }
            }));
        }
        int measured = track.rounds().measured();
        return new Result.Measured(
                name,
                ROWS,
                new Way.Outcome(0, tables + " tables"),
                Cost.medianOfLast(measured, ours),
                List.of(new Result.Baseline("rebuild", Cost.medianOfLast(measured, theirs), goal)));
    }
}

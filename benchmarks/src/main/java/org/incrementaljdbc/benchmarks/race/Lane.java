package org.incrementaljdbc.benchmarks.race;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.incrementaljdbc.benchmarks.way.Target;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.Engine;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Sources;

/** One way while it is being measured. Closing drops its table. */
final class Lane implements AutoCloseable {
    private final Way way;
    private final Target target;
    private final List<Cost> costs = new ArrayList<>();
    private Way.Outcome outcome = new Way.Outcome(0, "");

    Lane(Way way, Sources sources, String name, String select) {
        this.way = way;
        this.target = new Target(sources, name.replaceAll("\\W", "_"), select);
    }

    /** A different way goes first in each round, since the first one warms the cache for the others. */
    static void timeInTurn(List<Lane> lanes, int round) throws SQLException {
        List<Lane> order = new ArrayList<>(lanes);
        Collections.rotate(order, round);
        for (Lane lane : order) {
            lane.flush();
            lane.time();
        }
    }

    Sources sources() {
        return target.sources();
    }

    void build() throws SQLException {
        attempt(() -> way.build(target));
        target.sandbox().engine().settle(target.sandbox());
    }

    void flush() throws SQLException {
        target.sandbox().engine().flush(target.sandbox());
    }

    void time() throws SQLException {
        attempt(() -> {
            way.reset(target);
            Engine.Meter bytes = target.sandbox().engine().bytesRead(target.sandbox());
            costs.add(Cost.of(() -> outcome = way.run(target)).reading(bytes.read()));
        });
    }

    Cost medianOfLast(int count) {
        return Cost.medianOfLast(count, costs);
    }

    Way.Outcome outcome() {
        return outcome;
    }

    /** The count and checksum that the table must have now. */
    List<String> expected() throws SQLException {
        return countAndChecksum(target.select());
    }

    void check(List<String> expected) throws SQLException {
        attempt(() -> {
            List<String> actual = countAndChecksum("SELECT * FROM " + target.name());
            if (!actual.equals(expected)) {
                throw new SQLException(
                        "its table differs from the SELECT: count and checksum %s, not %s".formatted(actual, expected));
            }
        });
    }

    @Override
    public void close() throws SQLException {
        attempt(() -> way.drop(target));
    }

    private List<String> countAndChecksum(String select) throws SQLException {
        Sandbox sandbox = target.sandbox();
        List<String> columns = sandbox.query("SELECT * FROM (" + select + ") described LIMIT 0")
                .columns();
        String sql = "SELECT count(*), %s FROM (%s) checked"
                .formatted(sandbox.engine().checksum("checked", columns), select);
        return sandbox.query(sql).first().values();
    }

    private void attempt(Cost.Work work) throws SQLException {
        try {
            work.run();
        } catch (SQLException e) {
            throw new SQLException(way.label() + ": " + e.getMessage(), e);
        }
    }
}

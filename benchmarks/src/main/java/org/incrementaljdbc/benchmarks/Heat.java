package org.incrementaljdbc.benchmarks;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.incrementaljdbc.workload.Sandbox;
import org.jspecify.annotations.Nullable;

/** One scenario's ways while they are being measured. After a failure it sits out the remaining rounds. */
final class Heat {
    private record Lane(Way way, Target target, List<Double> millis) {
        /** Warm-up rounds are those before the last {@code rounds}. */
        double median(int rounds) {
            List<Double> sorted =
                    millis.stream().skip(millis.size() - rounds).sorted().toList();
            return (sorted.get((rounds - 1) / 2) + sorted.get(rounds / 2)) / 2;
        }
    }

    private interface Step {
        void take(Lane lane) throws SQLException;
    }

    private final Sandbox sandbox;
    private final Scenario scenario;
    private final List<Lane> lanes = new ArrayList<>();
    private @Nullable String failure;
    private @Nullable List<String> expected;

    Heat(Sandbox sandbox, Scenario scenario) {
        this.sandbox = sandbox;
        this.scenario = scenario;
        addLane(scenario.driver());
        scenario.baselines().forEach(this::addLane);
    }

    private void addLane(Way way) {
        String table = scenario.name().replaceAll("\\W", "_") + "_" + lanes.size();
        lanes.add(new Lane(way, new Target(sandbox, table, scenario.select()), new ArrayList<>()));
    }

    void build() {
        inTurn(lanes, lane -> lane.way.build(lane.target));
    }

    /** A different way goes first in each round, since the first one warms the cache for the others. */
    void run(int round) {
        List<Lane> order = new ArrayList<>(lanes);
        Collections.rotate(order, round);
        inTurn(order, Heat::time);
        expected = null;
        inTurn(lanes, this::check);
    }

    Result finish(int rounds) {
        lanes.forEach(lane -> attempt(lane, dropped -> dropped.way.drop(dropped.target)));
        if (failure != null) {
            return new Result.Failed(scenario.name(), failure);
        }
        List<Result.Baseline> baselines = lanes.stream()
                .skip(1)
                .map(lane -> new Result.Baseline(lane.way.label(), lane.median(rounds)))
                .toList();
        return new Result.Measured(
                scenario.name(), scenario.driver().report(), lanes.get(0).median(rounds), baselines);
    }

    boolean hasFailed() {
        return failure != null;
    }

    private static void time(Lane lane) throws SQLException {
        lane.way.reset(lane.target);
        long start = System.nanoTime();
        lane.way.run(lane.target);
        lane.millis.add((System.nanoTime() - start) / 1e6);
    }

    private void check(Lane lane) throws SQLException {
        if (expected == null) {
            expected = countAndChecksum(scenario.select());
        }
        List<String> actual = countAndChecksum("SELECT * FROM " + lane.target.name());
        if (!actual.equals(expected)) {
            throw new SQLException(
                    "its table differs from the SELECT: count and checksum %s, not %s".formatted(actual, expected));
        }
    }

    private List<String> countAndChecksum(String select) throws SQLException {
        List<String> columns = sandbox.query("SELECT * FROM (" + select + ") described LIMIT 0")
                .columns();
        String sql = "SELECT count(*), %s FROM (%s) checked"
                .formatted(sandbox.engine().checksum("checked", columns), select);
        return sandbox.query(sql).first().values();
    }

    private void inTurn(List<Lane> order, Step step) {
        for (Lane lane : order) {
            if (!hasFailed()) {
                attempt(lane, step);
            }
        }
    }

    private void attempt(Lane lane, Step step) {
        try {
            step.take(lane);
        } catch (SQLException e) {
            if (failure == null) {
                failure = lane.way.label() + ": " + e.getMessage();
            }
        }
    }
}

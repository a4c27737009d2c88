package org.incrementaljdbc.benchmarks.race;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Sources;

/** The driver and its rivals, each keeping its own table equal to one SELECT while the sources change. */
public record Race(
        String name, Dataset dataset, String select, Change change, Way driver, List<Rival> rivals, boolean isLong)
        implements Scenario {
    public record Rival(Way way, Dataset dataset, Goal goal) {}

    public Race(String name, Dataset dataset, String select, Change change, Way driver) {
        this(name, dataset, select, change, driver, List.of(), false);
    }

    public Race beside(Way way) {
        return beside(way, Goal.NONE);
    }

    public Race beside(Way way, Goal goal) {
        return beside(new Rival(way, dataset, goal));
    }

    public Race beside(Rival rival) {
        List<Rival> more = Stream.concat(rivals.stream(), Stream.of(rival)).toList();
        return new Race(name, dataset, select, change, driver, more, isLong);
    }

    public Race changing(Change other) {
        return new Race(name, dataset, select, other, driver, rivals, isLong);
    }

    /** The same race under another name, with every way on these sources. */
    public Race on(String otherName, Dataset other) {
        List<Rival> moved = rivals.stream()
                .map(rival -> new Rival(rival.way, other, rival.goal))
                .toList();
        return new Race(otherName, other, select, change, driver, moved, isLong);
    }

    public Race inFewerRounds() {
        return new Race(name, dataset, select, change, driver, rivals, true);
    }

    @Override
    public Result.Measured run(Track track) throws SQLException {
        Rounds rounds = isLong ? track.rounds().fewer() : track.rounds();
        List<Lane> lanes = new ArrayList<>();
        lanes.add(new Lane(driver, track.sources(dataset), name + "_0", select));
        for (Rival rival : rivals) {
            lanes.add(new Lane(rival.way, track.sources(rival.dataset), name + "_" + lanes.size(), select));
        }
        try {
            for (Lane lane : lanes) {
                lane.build();
            }
            for (int round = 1; round <= rounds.total(); round++) {
                play(lanes, round);
                // A baseline's mistake would stay in its table, so one look at the end finds it.
                check(round == rounds.total() ? lanes : lanes.subList(0, 1));
            }
        } finally {
            for (Lane lane : lanes) {
                lane.close();
            }
        }
        return result(lanes, rounds.measured());
    }

    private void play(List<Lane> lanes, int round) throws SQLException {
        for (Sources sources : lanes.stream().map(Lane::sources).distinct().toList()) {
            sources.apply(change);
        }
        Lane.timeInTurn(lanes, round);
    }

    private static void check(List<Lane> lanes) throws SQLException {
        Map<Sources, List<String>> expected = new HashMap<>();
        for (Lane lane : lanes) {
            List<String> known = expected.get(lane.sources());
            List<String> checksum = known == null ? lane.expected() : known;
            expected.put(lane.sources(), checksum);
            lane.check(checksum);
        }
    }

    private Result.Measured result(List<Lane> lanes, int measured) {
        List<Result.Baseline> baselines = IntStream.range(0, rivals.size())
                .mapToObj(i -> new Result.Baseline(
                        rivals.get(i).way.label(), lanes.get(i + 1).medianOfLast(measured), rivals.get(i).goal))
                .toList();
        Lane ours = lanes.get(0);
        return new Result.Measured(name, dataset.size(), ours.outcome(), ours.medianOfLast(measured), baselines);
    }
}

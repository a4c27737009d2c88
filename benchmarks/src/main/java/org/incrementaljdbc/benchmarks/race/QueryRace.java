package org.incrementaljdbc.benchmarks.race;

import java.sql.SQLException;
import java.util.List;
import org.incrementaljdbc.benchmarks.way.Replace;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.PublishedQuery;
import org.incrementaljdbc.workload.Sources;

/** The driver beside a rebuild, on a published query. Its rows are compared one by one, since some may tie at a LIMIT. */
public record QueryRace(PublishedQuery query, long orders, Loader loader, Way driver, Goal goal) implements Scenario {
    /** The sources, and how to play one round of changes on them. */
    public record Data(Sources sources, Cost.Work change) {}

    public interface Loader {
        Data load(Track track) throws SQLException;
    }

    @Override
    public String name() {
        return query.name();
    }

    @Override
    public Result.Measured run(Track track) throws SQLException {
        Rounds rounds = track.rounds().fewer();
        Data data = loader.load(track);
        String stem = name().replace('-', '_');
        String table = stem + "_0";
        Way rebuild = new Replace(table);
        try (Lane ours = new Lane(driver, data.sources, table, query.select());
                Lane theirs = new Lane(rebuild, data.sources, stem + "_1", query.select())) {
            ours.build();
            theirs.build();
            for (int round = 1; round <= rounds.total(); round++) {
                data.change.run();
                Lane.timeInTurn(List.of(ours, theirs), round);
            }
            query.check(data.sources.sandbox(), table);
            Result.Baseline baseline =
                    new Result.Baseline(rebuild.label(), theirs.medianOfLast(rounds.measured()), goal);
            return new Result.Measured(
                    name(), orders, ours.outcome(), ours.medianOfLast(rounds.measured()), List.of(baseline));
        }
    }
}

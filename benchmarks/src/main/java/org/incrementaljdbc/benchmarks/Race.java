package org.incrementaljdbc.benchmarks;

import java.sql.SQLException;
import java.util.List;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Sources;

/** Plays rounds: change the sources, time every way, check every table. */
record Race(Sandbox sandbox, Sources sources, int warmUps, int rounds) {
    /** The scenarios share their rounds, so they must ask for the same change. */
    List<Result> run(List<Scenario> scenarios) throws SQLException {
        List<Heat> heats =
                scenarios.stream().map(scenario -> new Heat(sandbox, scenario)).toList();
        heats.forEach(Heat::build);
        sandbox.engine().settle(sandbox);
        for (int round = 0; round < warmUps + rounds && !heats.stream().allMatch(Heat::hasFailed); round++) {
            sources.apply(scenarios.get(0).change());
            for (Heat heat : heats) {
                heat.run(round);
            }
        }
        return heats.stream().map(heat -> heat.finish(rounds)).toList();
    }
}

package org.incrementaljdbc.benchmarks.race;

import java.util.List;
import org.incrementaljdbc.benchmarks.way.Way;

/** How one scenario ended. */
public sealed interface Result {
    String scenario();

    /** Costs are medians. The outcome is that of the driver's last run. */
    record Measured(String scenario, long orders, Way.Outcome outcome, Cost cost, List<Baseline> baselines)
            implements Result {
        public double speedUp(Baseline baseline) {
            return baseline.cost.millis() / cost.millis();
        }

        public boolean meets(Baseline baseline) {
            return baseline.goal.isMet(cost.millis(), baseline.cost.millis());
        }
    }

    record Baseline(String label, Cost cost, Goal goal) {}

    record Failed(String scenario, String cause) implements Result {}
}

package org.incrementaljdbc.benchmarks;

import java.util.List;
import org.incrementaljdbc.workload.Rows;

/** How one scenario ended. */
sealed interface Result {
    String scenario();

    /** Times are medians. The report is that of the driver's last run. */
    record Measured(String scenario, Rows.Row report, double millis, List<Baseline> baselines) implements Result {}

    record Baseline(String label, double millis) {}

    record Failed(String scenario, String cause) implements Result {}
}

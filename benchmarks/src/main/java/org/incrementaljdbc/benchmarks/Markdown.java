package org.incrementaljdbc.benchmarks;

import java.io.PrintWriter;
import java.util.Locale;
import org.incrementaljdbc.workload.Rows;

/** Prints results as they come, as a Markdown table that also lines up in a terminal. */
final class Markdown {
    private final PrintWriter out;

    Markdown(PrintWriter out, String caption) {
        this.out = out;
        out.printf("%n%s%n%n", caption);
        row("Scenario", "Rows written", "Driver ms", "Baseline", "Baseline ms", "Speed-up", "Mode");
        row("---", "---:", "---:", "---", "---:", "---:", "---");
    }

    void add(Result result) {
        if (result instanceof Result.Measured measured) {
            add(measured);
        } else if (result instanceof Result.Failed failed) {
            row(failed.scenario(), "", "", "", "", "", "FAILED in " + cell(failed.cause()));
        }
    }

    private void add(Result.Measured result) {
        Rows.Row report = result.report();
        long written = report.number("rows_inserted") + report.number("rows_updated") + report.number("rows_deleted");
        String mode = report.get("mode") + (report.get("reason").isEmpty() ? "" : ": " + cell(report.get("reason")));
        boolean first = true;
        for (Result.Baseline baseline : result.baselines()) {
            row(
                    first ? result.scenario() : "",
                    first ? String.format(Locale.ROOT, "%,d", written) : "",
                    first ? figure(result.millis()) : "",
                    baseline.label(),
                    figure(baseline.millis()),
                    figure(baseline.millis() / result.millis()) + "x",
                    first ? mode : "");
            first = false;
        }
    }

    private void row(Object... cells) {
        out.printf("| %-16s | %12s | %9s | %-22s | %11s | %8s | %s |%n", cells);
        out.flush();
    }

    private static String figure(double value) {
        return String.format(Locale.ROOT, value < 1 ? "%.2f" : value < 10 ? "%.1f" : "%,.0f", value);
    }

    private static String cell(String text) {
        return text.replaceAll("\\s+", " ").replace("|", "\\|");
    }
}

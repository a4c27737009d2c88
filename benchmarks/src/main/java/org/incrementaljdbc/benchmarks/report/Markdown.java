package org.incrementaljdbc.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.benchmarks.race.Cost;
import org.incrementaljdbc.benchmarks.race.Goal;
import org.incrementaljdbc.benchmarks.race.Result;

/** Results as a Markdown table that also lines up in a terminal. */
public final class Markdown {
    private static final String END = "<!-- end of ";

    private Markdown() {}

    public static String head(String caption) {
        return caption + "\n\n"
                + row(
                        "Scenario",
                        "Orders",
                        "Written",
                        "Driver ms",
                        "Trips",
                        "Baseline",
                        "Its ms",
                        "Trips",
                        "Speed-up",
                        "Goal",
                        "Note")
                + row("---", "---:", "---:", "---:", "---:", "---", "---:", "---:", "---:", "---", "---");
    }

    public static String rows(Result result) {
        return result instanceof Result.Measured measured
                ? measured.baselines().stream()
                        .map(baseline -> row(measured, baseline))
                        .collect(joining())
                : row(
                        result.scenario(),
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        "FAILED in " + ((Result.Failed) result).cause());
    }

    /** The geometric mean of the speed-ups, as a last row, if several scenarios all had the same one baseline. */
    public static String mean(List<Result> results) {
        List<Result.Measured> measured = results.stream()
                .filter(Result.Measured.class::isInstance)
                .map(Result.Measured.class::cast)
                .toList();
        List<String> labels = measured.stream()
                .flatMap(result -> result.baselines().stream().map(Result.Baseline::label))
                .distinct()
                .toList();
        if (measured.size() < 2 || labels.size() != 1) {
            return "";
        }
        double logarithm = measured.stream()
                .mapToDouble(
                        result -> Math.log(result.speedUp(result.baselines().get(0))))
                .average()
                .orElseThrow();
        String note = "of %d; %d failed".formatted(measured.size(), results.size() - measured.size());
        return row(
                "geometric mean",
                "",
                "",
                "",
                "",
                labels.get(0),
                "",
                "",
                Figures.figure(Math.exp(logarithm)) + "x",
                "",
                note);
    }

    /**
     * Puts the figures between their two marks in the page. New marks go after the last ones, or at the end.
     *
     * @param chart the address of a picture to show above the table
     */
    public static String update(String page, Figures figures, Optional<String> chart) {
        String name = figures.suite() + " on " + figures.product();
        String start = "<!-- figures: " + name + " -->\n";
        String end = END + name + " -->\n";
        String section = start
                + "### `" + figures.suite() + "` on " + figures.product() + "\n\n"
                + chart.map(address -> "![The table below as bars](" + address + ")\n\n")
                        .orElse("")
                + head(figures.caption())
                + figures.results().stream().map(Markdown::rows).collect(joining())
                + mean(figures.results())
                + "\n" + end;
        int from = page.indexOf(start);
        int to = page.indexOf(end, from);
        if (from >= 0 && to >= 0) {
            return page.substring(0, from) + section + page.substring(to + end.length());
        }
        int after = page.contains(END) ? page.indexOf('\n', page.lastIndexOf(END)) + 1 : page.length();
        return page.substring(0, after) + "\n" + section + page.substring(after);
    }

    private static String row(Result.Measured result, Result.Baseline baseline) {
        boolean first = baseline.equals(result.baselines().get(0));
        return row(
                first ? result.scenario() : "",
                first ? count(result.orders()) : "",
                first ? count(result.outcome().written()) : "",
                first ? Figures.figure(result.cost().millis()) : "",
                first ? trips(result.cost()) : "",
                baseline.label(),
                Figures.figure(baseline.cost().millis()),
                trips(baseline.cost()),
                Figures.ratio(result, baseline),
                goal(baseline.goal(), result.meets(baseline)),
                (bytes(result.cost(), baseline.cost())
                                + (first ? result.outcome().note() : ""))
                        .strip());
    }

    private static String bytes(Cost ours, Cost theirs) {
        return ours.bytes() == 0
                ? ""
                : "Read %s MB against %s. "
                        .formatted(Figures.figure(ours.bytes() / 1e6), Figures.figure(theirs.bytes() / 1e6));
    }

    private static String goal(Goal goal, boolean met) {
        String ratio = BigDecimal.valueOf(goal.ratio()).stripTrailingZeros().toPlainString();
        return goal.equals(Goal.NONE)
                ? ""
                : (goal.isCeiling() ? "≤ " : "") + ratio + "x"
                        + (goal.slackMillis() > 0 ? " + %.0f ms".formatted(goal.slackMillis()) : "") + ", "
                        + (met ? "met" : "missed");
    }

    private static String trips(Cost cost) {
        return cost.trips() == 0 ? "" : count(cost.trips());
    }

    private static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String row(String... cells) {
        return "| %-17s | %10s | %9s | %9s | %5s | %-22s | %6s | %5s | %14s | %-15s | %s |\n"
                .formatted(Stream.of(cells)
                        .map(cell -> cell.replaceAll("\\s+", " ").replace("|", "\\|"))
                        .toArray());
    }
}

package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.incrementaljdbc.testing.Refreshed;

/** What a run of histories covered. */
final class Tally {
    private static final int REASONS_SHOWN = 10;
    private static final int REASON_LENGTH = 150;

    /** The database's errors for queries that it does not take itself. */
    final List<String> rejections = new ArrayList<>();

    final List<String> refusals = new ArrayList<>();
    private final List<String> recomputes = new ArrayList<>();
    int histories;
    int refreshes;
    int writing;
    int disturbed;

    void count(Refreshed report) {
        refreshes++;
        writing += report.counts().stream().anyMatch(count -> count > 0) ? 1 : 0;
        if (!report.wasIncremental()) {
            recomputes.add(String.valueOf(report.get("reason")));
        }
    }

    int incremental() {
        return refreshes - recomputes.size();
    }

    @Override
    public String toString() {
        return "%d histories, %d refreshes: %d incremental, %d wrote rows, %d met other writes"
                        .formatted(histories, refreshes, incremental(), writing, disturbed)
                + commonest("refreshes were not incremental", recomputes)
                + commonest("queries were refused their options", refusals)
                + commonest("queries were rejected by the database", rejections);
    }

    private static String commonest(String heading, List<String> reasons) {
        Map<String, Long> counts = reasons.stream().collect(groupingBy(Tally::kind, TreeMap::new, counting()));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(REASONS_SHOWN)
                .map(entry -> "%n%7d  %s".formatted(entry.getValue(), entry.getKey()))
                .collect(joining("", "%n  %d %s".formatted(reasons.size(), heading), ""));
    }

    /** A reason without the names that differ between histories. */
    private static String kind(String reason) {
        String line = reason.lines().findFirst().orElse("").replaceAll("\\b(test_\\w+|[a-z]+\\d+|[bc]|\\d+)\\b", "_");
        return line.substring(0, Math.min(line.length(), REASON_LENGTH));
    }
}

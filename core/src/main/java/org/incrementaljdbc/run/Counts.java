package org.incrementaljdbc.run;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Rows written to the table itself.
 *
 * @param violations how many of them violate each check that only warns
 */
public record Counts(long inserted, long updated, long deleted, Map<String, Long> violations) {
    public static final Counts NONE = new Counts(0, 0, 0);

    public Counts(long inserted, long updated, long deleted) {
        this(inserted, updated, deleted, Map.of());
    }

    public Counts plus(Counts other) {
        return plus(other, 1);
    }

    public Counts minus(Counts other) {
        return plus(other, -1);
    }

    private Counts plus(Counts other, int sign) {
        Map<String, Long> sums = new TreeMap<>(violations);
        other.violations.forEach((check, rows) -> sums.merge(check, sign * rows, Long::sum));
        sums.values().removeIf(rows -> rows == 0);
        return new Counts(
                inserted + sign * other.inserted, updated + sign * other.updated, deleted + sign * other.deleted, sums);
    }

    /** A sentence for each check that warned. */
    public List<String> warnings() {
        return violations.entrySet().stream()
                .map(check -> check.getValue() + (check.getValue() == 1 ? " row violates" : " rows violate")
                        + " the check " + check.getKey())
                .toList();
    }

    public long total() {
        return inserted + updated + deleted;
    }

    public long growth() {
        return inserted - deleted;
    }

    @Override
    public String toString() {
        return inserted + " inserted, " + updated + " updated, " + deleted + " deleted";
    }
}

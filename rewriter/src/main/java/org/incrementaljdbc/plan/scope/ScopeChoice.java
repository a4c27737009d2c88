package org.incrementaljdbc.plan.scope;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;

/** Picks the output columns by whose values a refresh finds and recomputes rows. Any traceable ones are right; some are quicker. */
public final class ScopeChoice {
    private static final int ENOUGH_COLUMNS = 3;

    private ScopeChoice() {}

    /**
     * Lists of columns, the most promising first.
     *
     * @param onlyKey whether the scope must hold whole sets of rows that share the key
     * @param ignored columns that the table lacks
     */
    public static List<List<Integer>> candidates(Rel rel, List<Integer> key, boolean onlyKey, List<Integer> ignored) {
        List<Integer> ofKey =
                key.stream().filter(i -> Lineage.isTraceable(rel, i)).toList();
        List<Integer> others = onlyKey
                ? List.of()
                : IntStream.range(0, rel.columns().size())
                        .filter(i -> !ignored.contains(i)
                                && Lineage.isTraceable(rel, i)
                                && rel.columns().get(i).type().isSortable()
                                && Lineage.varies(rel, i))
                        .boxed()
                        .sorted(Comparator.comparing(i -> !isSourceKey(rel, i)))
                        .toList();
        Predicate<Integer> direct = i -> Pushdown.passesWindows(rel, i);
        return Stream.of(
                        ofKey.stream().filter(direct).toList(),
                        few(rel, others.stream().filter(direct).toList()),
                        ofKey,
                        few(rel, others))
                .filter(columns -> columns.stream().anyMatch(i -> Lineage.varies(rel, i)))
                .distinct()
                .toList();
    }

    private static List<Integer> few(Rel rel, List<Integer> columns) {
        List<Integer> keys = columns.stream().filter(i -> isSourceKey(rel, i)).toList();
        return (keys.isEmpty() ? columns : keys).stream().limit(ENOUGH_COLUMNS).toList();
    }

    private static boolean isSourceKey(Rel rel, int column) {
        return Lineage.copiedFrom(rel, column).stream()
                .anyMatch(origin -> rel.scans().stream()
                        .anyMatch(scan -> scan.name().equals(origin.source())
                                && scan.relation()
                                        .keys()
                                        .contains(List.of(origin.column().name()))));
    }
}

package org.incrementaljdbc.plan.spec;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How recomputed rows are written. Columns are positions in the query's output.
 *
 * @param key what rows are matched on; null if whole rows are compared and counted
 * @param keyIsProven whether the key cannot repeat, so that it needs no check
 * @param sets the columns whose values are always recomputed whole: a partition, or the key of delete+insert
 * @param updatable the columns that a merge may change
 */
public record Policy(
        Strategy strategy,
        @Nullable List<Integer> key,
        boolean keyIsProven,
        List<Integer> sets,
        @Nullable Integer latestBy,
        List<Integer> updatable,
        List<String> predicates) {

    /** The columns by which rows are replaced: those of a set, or else the key. */
    public List<Integer> identifying() {
        return sets.isEmpty() ? requireNonNullElse(key, List.of()) : sets;
    }

    public boolean appends() {
        return strategy == Strategy.APPEND;
    }
}

package org.incrementaljdbc.plan.spec;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.IntStream;
import org.incrementaljdbc.syntax.Check;
import org.jspecify.annotations.Nullable;

/**
 * How recomputed rows are written. Columns are positions in the query's output.
 *
 * @param key what rows are matched on; null if whole rows are compared and counted
 * @param keyIsProven whether the key cannot repeat, so that it needs no check
 * @param sets the columns whose values are always recomputed whole: a partition, or the key of delete+insert
 * @param updatable the columns that a merge may change
 * @param versioning set for a history table, whose {@code sets} are its key
 * @param isReferenced whether a foreign key forbids deleting a row and putting it back
 */
public record Policy(
        Strategy strategy,
        @Nullable List<Integer> key,
        boolean keyIsProven,
        List<Integer> sets,
        @Nullable Integer latestBy,
        List<Integer> updatable,
        List<String> predicates,
        List<Check> checks,
        @Nullable Versioning versioning,
        boolean isReferenced) {

    /** A merge of every column, with no options. */
    public static Policy merging(@Nullable List<Integer> key, boolean keyIsProven, int columns) {
        return new Policy(
                Strategy.MERGE,
                key,
                keyIsProven,
                List.of(),
                null,
                IntStream.range(0, columns).boxed().toList(),
                List.of(),
                List.of(),
                null,
                false);
    }

    /** The policy that makes rows equal in every one of so many columns, whatever the strategy. A history stays one. */
    public Policy exact(int columns) {
        return versioning != null
                ? this
                : new Policy(
                        Strategy.FULL,
                        key,
                        keyIsProven,
                        List.of(),
                        latestBy,
                        IntStream.range(0, columns).boxed().toList(),
                        List.of(),
                        checks,
                        null,
                        isReferenced);
    }

    /** The policy that compares whole rows. */
    public Policy keyless() {
        return new Policy(
                Strategy.FULL, null, false, List.of(), null, List.of(), List.of(), checks, null, isReferenced);
    }

    /** The columns by which rows are replaced: those of a set, or else the key. */
    public List<Integer> identifying() {
        return sets.isEmpty() ? requireNonNullElse(key, List.of()) : sets;
    }

    public boolean appends() {
        return strategy == Strategy.APPEND;
    }
}

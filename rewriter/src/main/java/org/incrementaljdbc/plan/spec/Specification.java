package org.incrementaljdbc.plan.spec;

import java.util.List;
import org.incrementaljdbc.syntax.Definition;
import org.jspecify.annotations.Nullable;

/**
 * What a definition asks for, with its names resolved and its defaults filled in. It does not say how a refresh gets there.
 *
 * @param sources those that are tracked
 * @param untracked why no change is looked for, if every refresh must run the whole SELECT
 * @param periods set for a microbatch
 * @param batch the SELECT of a dbt model that picks its own rows to write
 */
public record Specification(
        Definition definition,
        Target target,
        List<Source> sources,
        @Nullable String untracked,
        @Nullable Periods periods,
        @Nullable String batch) {
    /** For a definition that asks for the same. */
    public Specification of(Definition other) {
        return new Specification(other, target, sources, untracked, periods, batch);
    }
}

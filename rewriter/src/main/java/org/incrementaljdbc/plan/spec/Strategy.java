package org.incrementaljdbc.plan.spec;

import java.util.Arrays;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;

/** The presets of scope, write policy and batching, under dbt's names. */
public enum Strategy {
    MERGE("merge"),
    APPEND("append"),
    DELETE_INSERT("delete+insert"),
    INSERT_OVERWRITE("insert_overwrite"),
    MICROBATCH("microbatch"),
    HISTORY("history"),
    FULL("full");

    private final String label;

    Strategy(String label) {
        this.label = label;
    }

    /** The one that the options state or imply. */
    public static Strategy of(Options options) {
        Strategy implied = options.has(Option.UNIQUE_KEY)
                ? MERGE
                : options.has(Option.EVENT_TIME)
                        ? MICROBATCH
                        : options.has(Option.PARTITION_BY) ? INSERT_OVERWRITE : MERGE;
        return Arrays.stream(values())
                .filter(strategy -> options.is(Option.STRATEGY, strategy.label))
                .findFirst()
                .orElse(implied);
    }

    @Override
    public String toString() {
        return label;
    }
}

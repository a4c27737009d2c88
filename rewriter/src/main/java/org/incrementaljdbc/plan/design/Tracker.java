package org.incrementaljdbc.plan.design;

import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Lookback;

/** How the changed rows of a source are found. */
public sealed interface Tracker {
    /** Any row may have changed. Where the engine shows row versions, they narrow that down. */
    record Compare() implements Tracker {}

    /**
     * Only rows with a recent stamp, or none, may have changed.
     *
     * @param stamp an expression over the source's unqualified columns
     */
    record Watermark(String stamp, SqlType type, boolean nullable, Lookback lookback) implements Tracker {}
}

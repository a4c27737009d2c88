package org.incrementaljdbc.plan.spec;

import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Lookback;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;

/** How the changed rows of a source are found. */
public sealed interface Tracker {
    /** Any row may have changed. A change log narrows that down if the source gets one, and otherwise row versions may. */
    record Compare(Logging logging) implements Tracker {}

    /** Which sources get a change log with no option asking for one, where the engine has such logs. */
    enum Logging {
        NONE,
        /** Those that are incremental tables of the same owner. It holds for the tables of stored format 1. */
        UPSTREAM,
        /** All that the table's owner owns. */
        OWNED;

        /** The stored default of {@code tracking} for a table whose connection said to compare. */
        public static final String REFUSED = "compare_all";

        static Logging of(Definition definition, Options source) {
            String stored = definition.defaults().get(Option.TRACKING);
            if (source.has(Option.TRACKING) || REFUSED.equals(stored)) {
                return NONE;
            } else if (stored == null) {
                return OWNED;
            }
            return source.usesWatermark() ? NONE : UPSTREAM;
        }
    }

    /** A log that an option asks for has the rows that were written. Whenever it may have missed one, the source is compared. */
    record ChangeLog() implements Tracker {}

    /** Whether no change can go unseen. */
    default boolean seesEverything() {
        return !(this instanceof Watermark);
    }

    /**
     * Only rows with a recent stamp, or none, may have changed.
     *
     * @param stamp an expression over the source's unqualified columns
     */
    record Watermark(String stamp, SqlType type, boolean nullable, Lookback lookback) implements Tracker {
        /** With the lookback of the options. It refuses a type or a lookback that does not fit. */
        public static Watermark of(String stamp, SqlType type, boolean nullable, Options options) {
            String written = options.text(Option.WATERMARK).orElse(stamp);
            if (!type.isTime() && !type.isNumber()) {
                throw Problem.WATERMARK_TYPE.with(written, type.sql());
            }
            Lookback lookback =
                    options.lookback().orElse(type.isTime() ? Lookback.Span.ofDays(3) : new Lookback.Stamps(10_000));
            if (type.isTime()
                    && lookback instanceof Lookback.Amount amount
                    && amount.value().signum() == 0) {
                lookback = Lookback.Span.ofDays(0);
            }
            if (type.isTime() != lookback instanceof Lookback.Span) {
                throw Problem.BAD_VALUE.with(
                        Option.LOOKBACK,
                        options.text(Option.LOOKBACK).orElse(""),
                        (type.isTime() ? "a length of time such as '3 days'" : "a number") + ", since the watermark "
                                + written + " has type " + type.sql());
            }
            return new Watermark(stamp, type, nullable, lookback);
        }

        /** The same where another expression gives the stamp. */
        public Watermark under(String other) {
            return new Watermark(other, type, nullable, lookback);
        }
    }
}

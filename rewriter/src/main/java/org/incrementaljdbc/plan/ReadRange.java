package org.incrementaljdbc.plan;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.query.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a source that one run reads.
 *
 * @param bound the least stamp, as the engine writes it; null for no limit
 * @param horizon the oldest transaction whose rows may be new; null for no limit
 * @param nextBound the least stamp that any later run will read
 * @param oneSnapshot whether every step of the run sees the same source rows
 * @param rows how many rows the last run left in the source's mirror, or in a table that is its own mirror, if that is known
 */
public record ReadRange(
        @Nullable String bound,
        @Nullable String horizon,
        @Nullable String nextBound,
        boolean oneSnapshot,
        Feed feed,
        @Nullable Long rows) {
    public static final ReadRange EVERYTHING = from(null);

    public static ReadRange from(@Nullable String bound) {
        return new ReadRange(bound, null, null, false, Feed.NONE, null);
    }

    public boolean isEverything() {
        return bound == null && horizon == null && feed instanceof Feed.Incomplete;
    }

    /** The row images that its log has, even if they overlap with the last run. */
    public Optional<Feed.Images> images() {
        return Optional.ofNullable(
                feed instanceof Feed.Overlapping log ? log.images() : feed instanceof Feed.Images log ? log : null);
    }

    /** What empties a change log that is of no use to this run. */
    public List<Step> clearing() {
        return feed instanceof Feed.Incomplete log ? log.clearing() : List.of();
    }

    /** Every row, for a run that ends at the same position. A log that is left undrained is only read again. */
    public ReadRange widened() {
        return new ReadRange(
                null, null, nextBound, oneSnapshot, feed instanceof Feed.Incomplete ? feed : Feed.NONE, null);
    }

    /** The same, known to hold no row. */
    public ReadRange emptied() {
        return new ReadRange(bound, horizon, nextBound, oneSnapshot, new Feed.Empty(feed), rows);
    }

    /** The same rows, for a run that leaves the position where it was. */
    public ReadRange unmoved() {
        return new ReadRange(bound, horizon, null, oneSnapshot, feed, rows);
    }

    /** The watermark filter. */
    public List<String> conditions(Tracker tracker, Dialect dialect) {
        return Stream.concat(
                        stamped(tracker, dialect).stream(),
                        Stream.ofNullable(horizon).map(since -> dialect.writtenSince(since, bound == null)))
                .toList();
    }

    public List<String> stamped(Tracker tracker, Dialect dialect) {
        if (!(tracker instanceof Tracker.Watermark watermark) || bound == null) {
            return List.of();
        }
        String recent = watermark.stamp() + " >= " + literal(bound, watermark.type(), dialect);
        // A row with no stamp could have been written at any time.
        return List.of(watermark.nullable() ? "(" + recent + " OR " + watermark.stamp() + " IS NULL)" : recent);
    }

    /** An exact number stays bare, so that it may lie outside the column's type and still use its index. */
    public static String literal(String value, SqlType type, Dialect dialect) {
        return type.isExactNumber()
                ? "(" + new BigDecimal(value).toPlainString() + ")"
                : dialect.cast(dialect.rules().literal(value), type);
    }
}

package org.incrementaljdbc.plan.table;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.plan.write.RowChecks;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Lookback;
import org.jspecify.annotations.Nullable;

/** The queries that a run asks before it plans: how far a watermark has come, and whether the options are sound. */
public final class Probes {

    private Probes() {}

    /** One row: the greatest plausible stamp from {@code high} on, and the bound that follows from it, never below {@code bound}. */
    public static String watermark(
            Dialect dialect,
            Source source,
            Tracker.Watermark watermark,
            @Nullable String high,
            @Nullable String bound) {
        if (watermark.lookback() instanceof Lookback.Stamps stamps) {
            return counting(dialect, source, watermark, stamps.count(), high, bound);
        }
        SqlType type = watermark.type();
        List<String> conditions = new ArrayList<>(List.of(dialect.isPlausible(watermark.stamp(), type)));
        if (high != null) {
            conditions.add(watermark.stamp() + " >= " + ReadRange.literal(high, type, dialect));
        }
        String next = dialect.minus("_high", type, watermark.lookback());
        return "SELECT %s, %s\nFROM (SELECT max(%s) AS _high FROM %s AS _source WHERE %s) AS _latest WHERE _high IS NOT NULL"
                .formatted(
                        dialect.literalText("_high", type),
                        dialect.literalText(
                                bound == null
                                        ? next
                                        : "greatest(" + next + ", " + ReadRange.literal(bound, type, dialect) + ")",
                                type),
                        watermark.stamp(),
                        source.relation().item(dialect.rules()),
                        String.join(" AND ", conditions));
    }

    /** There is no bound until the source has that many stamps, so a stray large one counts as one like any other. */
    private static String counting(
            Dialect dialect,
            Source source,
            Tracker.Watermark watermark,
            int count,
            @Nullable String high,
            @Nullable String bound) {
        SqlType type = watermark.type();
        List<String> conditions = new ArrayList<>(List.of(dialect.isPlausible(watermark.stamp(), type)));
        conditions.addAll(Stream.ofNullable(bound)
                .map(least -> watermark.stamp() + " >= " + ReadRange.literal(least, type, dialect))
                .toList());
        // Without row versions, an empty answer is how a recreated source shows.
        String reached = high == null || source.relation().rowVersions()
                ? "IS NOT NULL"
                : ">= " + ReadRange.literal(high, type, dialect);
        return """
                SELECT %s, CASE WHEN _stamps = %d THEN %s END
                FROM (SELECT max(_stamp) AS _high, min(_stamp) AS _low, count(*) AS _stamps FROM (
                SELECT DISTINCT %s AS _stamp FROM %s AS _source WHERE %s ORDER BY 1 DESC LIMIT %2$d
                ) AS _greatest) AS _latest WHERE _high %s""".formatted(
                        dialect.literalText("_high", type),
                        count,
                        dialect.literalText("_low", type),
                        watermark.stamp(),
                        source.relation().item(dialect.rules()),
                        String.join(" AND ", conditions),
                        reached);
    }

    /** The greatest plausible stamp, if there is any. */
    public static String greatest(Dialect dialect, Source source, Tracker.Watermark watermark) {
        return "SELECT %s FROM (SELECT max(%s) AS _high FROM %s AS _source WHERE %s) AS _latest WHERE _high IS NOT NULL"
                .formatted(
                        dialect.literalText("_high", watermark.type()),
                        watermark.stamp(),
                        source.relation().item(dialect.rules()),
                        dialect.isPlausible(watermark.stamp(), watermark.type()));
    }

    /** Queries that the engine can describe only if the SQL in the table's options is sound. */
    public static List<String> ofOptions(Target target) {
        String rows = SqlWriter.nested(Recompute.live(target).whole());
        return Stream.concat(
                        target.policy().predicates().stream()
                                .map(predicate ->
                                        "SELECT 1 AS _any FROM %1$s AS %2$s CROSS JOIN %1$s AS %3$s WHERE %4$s"
                                                .formatted(rows, Merge.OLD, Merge.NEW, predicate)),
                        target.policy().checks().stream().map(check -> RowChecks.violating(target, check, rows)))
                .toList();
    }
}

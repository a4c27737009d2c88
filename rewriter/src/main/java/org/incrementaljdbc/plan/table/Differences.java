package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.AsOf;
import org.incrementaljdbc.plan.spec.Versioning;
import org.incrementaljdbc.plan.write.ColumnMapping;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.LatestVersions;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.SqlType;
import org.jspecify.annotations.Nullable;

/** The query behind VERIFY. A row's copies are paired across the two sides, in the order of their computed floats. */
public final class Differences {
    private static final int SAMPLE_ROWS = 3;

    private final TablePlan plan;
    private final Dialect dialect;
    private final ColumnMapping fit;
    private final List<Integer> compared;

    /** Each compared column is in one of these: matched byte by byte, by its value, or to within rounding. */
    private final List<Column> identical = new ArrayList<>();

    private final List<Column> byValue = new ArrayList<>();
    private final List<Column> floats = new ArrayList<>();

    /** {@code ignored} holds the positions of output columns to leave out. */
    public Differences(TablePlan plan, List<Column> tableColumns, List<Integer> ignored) {
        this.plan = plan;
        dialect = plan.dialect();
        fit = new ColumnMapping(plan.target(), tableColumns);
        Versioning versioning = plan.policy().versioning();
        compared = fit.positions().stream()
                .filter(i -> versioning == null
                        || versioning.checked().contains(i)
                        || plan.policy().sets().contains(i))
                .filter(i -> !Lineage.isWriteTime(plan.root(), i) && !ignored.contains(i))
                .toList();
        for (int i : compared) {
            boolean inexact = output(i).type().kind() == SqlType.Kind.FLOAT && !Lineage.isTraceable(plan.root(), i);
            List<Column> kind = inexact ? floats : isRescaled(i) || hasSeveralSpellings(i) ? byValue : identical;
            kind.add(output(i));
        }
    }

    /** Whether the table spells the same numbers with other digits. Casting instead would hide a value that does not fit. */
    private boolean isRescaled(int position) {
        SqlType type = output(position).type();
        SqlType stored = fit.column(position).type();
        return type.isExactNumber() && stored.isExactNumber() && !stored.equals(type);
    }

    /** Whether it may be a group key, for which the engine can pick any of the equal values in the group. */
    private boolean hasSeveralSpellings(int position) {
        SqlType type = plan.root().columns().get(position).type();
        return type.isSortable()
                && !type.hasOneSpelling()
                && Lineage.isTraceable(plan.root(), position)
                && Lineage.blocks(plan.root()).stream().anyMatch(block -> block.groupKeys() != null);
    }

    /** A select item for the column, cast if its type and the table's would have no common one. */
    private String asStored(int position) {
        SqlType type = output(position).type();
        SqlType stored = fit.column(position).type();
        String name = dialect.quote(output(position).name());
        boolean alike = type.equals(stored)
                || type.comparesLike(stored)
                || (type.isNumber() && stored.isNumber())
                || (type.isTime() && stored.isTime());
        return alike ? name : dialect.cast(name, stored) + " AS " + name;
    }

    private Column output(int position) {
        return plan.query().columns().get(position);
    }

    /** Rows of: 1 for a row that the table lacks or -1 for one too many, how many there are of that kind, and a sample's columns. */
    public String query(@Nullable String predicate, AsOf time) {
        return """
                SELECT %1$s, _incremental_count%2$s FROM (
                SELECT _paired.*, count(*) OVER (PARTITION BY %1$s) AS _incremental_count, row_number() OVER (PARTITION BY %1$s ORDER BY _incremental_image) AS _incremental_place FROM (
                %3$s
                ) AS _paired WHERE _incremental_differs
                ) AS _differing WHERE _incremental_place <= %4$s ORDER BY 1 DESC, _incremental_place""".formatted(
                        Delta.SIGN,
                        afterCommas(fit.columns(compared)),
                        paired(numbered(bothSides(predicate, time))),
                        SAMPLE_ROWS);
    }

    /** A query that has a row if an output column holds other values at one time than at another. */
    public String change(int position, AsOf one, AsOf other) {
        return """
                SELECT 1 FROM (
                SELECT 1 AS _sign, %1$s AS _image FROM (%2$s) AS _at
                UNION ALL SELECT -1, %1$s FROM (%3$s) AS _at
                ) AS _both GROUP BY _image HAVING sum(_sign) <> 0 LIMIT 1""".formatted(dialect.image(List.of(output(position)), "_at"), selected(one), selected(other));
    }

    private String selected(AsOf time) {
        Recompute live = Recompute.live(plan.target());
        Recompute timed = new Recompute(plan.target(), time.applyTo(live.writer()));
        return plan.batches()
                .map(batches -> batches.sinceBegin(timed.whole()))
                .orElseGet(() -> new LatestVersions(plan.target()).current(timed.whole()));
    }

    private String bothSides(@Nullable String predicate, AsOf time) {
        String asStored = compared.stream().map(i -> ", " + asStored(i)).collect(joining());
        String where = predicate == null ? "" : " WHERE (" + predicate + ")";
        return "SELECT 1 AS %s%s FROM (%s) AS %s%s"
                        .formatted(
                                Delta.SIGN,
                                asStored,
                                selected(time),
                                dialect.quote(plan.table().name()),
                                where)
                + "\nUNION ALL SELECT -1%s FROM %s%s".formatted(afterCommas(fit.columns(compared)), stored(), where);
    }

    /** A history table is compared by its current versions. */
    private String stored() {
        Versioning versioning = plan.policy().versioning();
        return versioning == null
                ? dialect.quote(plan.table())
                : versioning.current(dialect, plan.table()) + " AS "
                        + dialect.quote(plan.table().name());
    }

    private String numbered(String rows) {
        return """
                SELECT _both.*, %1$s AS _incremental_image, row_number() OVER (PARTITION BY %1$s%2$s, %3$s ORDER BY %4$s) AS _incremental_copy FROM (
                %5$s
                ) AS _both""".formatted(
                        dialect.image(identical, "_both"),
                        afterCommas(byValue),
                        Delta.SIGN,
                        floats.isEmpty() ? Delta.SIGN : dialect.list(floats),
                        rows);
    }

    private String paired(String rows) {
        String apart =
                dialect.qualify("_numbered", floats).stream().map(this::orApart).collect(joining());
        return """
                SELECT _numbered.*, count(*) OVER _pair < 2%s AS _incremental_differs FROM (
                %s
                ) AS _numbered WINDOW _pair AS (PARTITION BY _incremental_image%s, _incremental_copy)""".formatted(apart, rows, afterCommas(byValue));
    }

    /** Sums of floats differ a little, relative to their size, when rows are added in another order. */
    private String orApart(String value) {
        boolean single =
                floats.stream().anyMatch(column -> column.type().family().matches("(?i)float4?|real"));
        return (" OR count(%1$s) OVER _pair = 1 OR (min(%1$s) OVER _pair <> max(%1$s) OVER _pair AND NOT"
                        + " max(%1$s) OVER _pair - min(%1$s) OVER _pair <= %2$s * greatest(min(abs(%1$s)) OVER _pair, 1e-3))")
                .formatted(value, single ? "1e-4" : "1e-9");
    }

    private String afterCommas(List<Column> columns) {
        return columns.isEmpty() ? "" : ", " + dialect.list(columns);
    }
}

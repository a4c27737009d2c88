package org.incrementaljdbc.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Policy;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.design.Strategy;
import org.incrementaljdbc.plan.design.Tracker;
import org.incrementaljdbc.plan.scope.Touched;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** The steps of a refresh, by the table's route. */
public final class Refresher {
    private final Plan plan;
    private final Blueprint blueprint;
    private final Dialect dialect;
    private final Writer writer;
    private final Recompute live;

    public Refresher(Plan plan, Blueprint blueprint, List<Column> tableColumns) {
        this.plan = plan;
        this.blueprint = blueprint;
        dialect = blueprint.dialect();
        writer = new Writer(plan, blueprint, blueprint.policy(), tableColumns);
        live = Recompute.live(blueprint);
    }

    /**
     * Brings the table up to date with the changes in the windows.
     *
     * @param everything whether to recompute all of it, though without dropping kept rows
     * @return why all of it was recomputed, if that was the plan's own choice
     */
    public Optional<String> refresh(Map<TableName, Window> windows, boolean everything) {
        Route route = blueprint.route();
        if (route instanceof Route.Whole whole) {
            writer.write(live.whole(), Part.EVERYTHING);
            return Optional.of(whole.reason());
        } else if (route instanceof Route.Direct direct) {
            new DirectRefresh(plan, blueprint, writer, direct)
                    .run(everything ? Window.EVERYTHING : window(windows, direct.source()));
        } else if (route instanceof Route.Appending appending) {
            append(appending.source(), window(windows, appending.source()));
        } else if (route instanceof Route.Batch batch) {
            batch(live.named(batch.select(), List.of()));
        } else {
            MirroredRefresh refresh = new MirroredRefresh(plan, blueprint, writer, everything);
            route.sources().forEach(source -> refresh.take(source, window(windows, source)));
            return refresh.write();
        }
        return Optional.empty();
    }

    private static Window window(Map<TableName, Window> windows, Source source) {
        return requireNonNull(windows.get(source.name()));
    }

    private void append(Source source, Window window) {
        Mirror seen = new Mirror(plan, source);
        seen.changesIn(window).ifPresent(changes -> {
            writer.append(live.reading(
                            Map.of(source.name(), seen.standIn(changes.delta().gained())))
                    .whole());
            changes.apply().run();
        });
        if (source.tracker() instanceof Tracker.Watermark watermark
                && window.nextBound() != null
                && !window.nextBound().equals(window.bound())) {
            String old =
                    dialect.quote(Source.STAMP) + " < " + Window.literal(window.nextBound(), watermark.type(), dialect);
            plan.add(
                    "forget rows that will not be read again",
                    dialect.delete(plan.helpers().mirror(source.name()), old));
        }
    }

    private void batch(String rows) {
        Policy policy = blueprint.policy();
        List<Column> sets = blueprint.columns(policy.sets());
        if (policy.strategy() == Strategy.INSERT_OVERWRITE) {
            String partitions = plan.staged(
                    "find the batch's partitions",
                    "scope",
                    distinct(Part.valuesIn(dialect, sets, SqlWriter.nested(rows))),
                    Touched.renamed(sets));
            writer.write(live.within(policy.sets(), partitions), Part.values(dialect, sets, partitions));
        } else if (policy.appends() && policy.key() == null) {
            writer.append(rows);
        } else {
            String fresh = writer.stage(rows);
            writer.write(
                    fresh,
                    sets.isEmpty()
                            ? Part.NOTHING
                            : Part.values(dialect, sets, SqlWriter.nested(Part.valuesIn(dialect, sets, fresh))),
                    writer.notOlder());
        }
    }

    /** Recomputes the rows that meet a predicate on the output columns from the live sources, purging kept ones. */
    public void backfill(String predicate) {
        Route route = blueprint.route();
        String matching = "SELECT * FROM (" + writer.latest(live.whole()) + ") AS "
                + dialect.quote(blueprint.table().name()) + " WHERE (" + predicate + ")";
        String held = "SELECT * FROM " + dialect.quote(blueprint.table()) + " WHERE (" + predicate + ")";
        boolean hasMirrors = route instanceof Route.Mirrored || route instanceof Route.Summing;
        List<Integer> scope = hasMirrors
                ? route.scope()
                : requireNonNullElse(blueprint.policy().key(), List.of());
        List<Column> columns = blueprint.columns(scope);
        // A row belongs to the part if it meets the predicate as it was, or as it is.
        String both = Stream.of(matching, held)
                .map(rows -> Part.valuesIn(dialect, columns, SqlWriter.nested(rows)))
                .collect(joining("\nUNION\n"));
        String values = scope.isEmpty()
                ? ""
                : plan.staged("find the part to recompute", "scope", both, Touched.renamed(columns));
        if (hasMirrors) {
            MirroredRefresh refresh = new MirroredRefresh(plan, blueprint, writer.exact(), false);
            refresh.reread(values);
            refresh.write();
        } else if (scope.isEmpty()) {
            writer.exact().write(matching, Part.where("(" + predicate + ")"));
        } else {
            writer.exact().write(live.within(scope, values), Part.values(dialect, columns, values));
        }
    }

    static String distinct(String query) {
        return "SELECT DISTINCT * FROM (" + query + ") AS _values";
    }
}

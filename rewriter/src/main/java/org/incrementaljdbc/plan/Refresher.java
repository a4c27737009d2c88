package org.incrementaljdbc.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private final boolean inherited;

    /** {@code inherited} says whether the table has kept rows that no mirror accounts for. */
    public Refresher(Plan plan, Blueprint blueprint, List<Column> tableColumns, boolean inherited) {
        this.inherited = inherited;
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
        route.sources().forEach(source -> plan.add(window(windows, source).clearing()));
        if (route instanceof Route.Whole whole) {
            writer.write(live.whole(), Part.EVERYTHING);
            return Optional.of(whole.reason());
        } else if (route instanceof Route.Direct direct) {
            new DirectRefresh(plan, blueprint, writer, direct)
                    .run(everything ? Window.EVERYTHING : window(windows, direct.source()));
        } else if (route instanceof Route.Appending appending) {
            append(appending.source(), window(windows, appending.source()));
        } else if (route instanceof Route.Imported imported) {
            merge(imported);
            return Optional.ofNullable(imported.whole());
        } else if (route instanceof Route.Batch batch) {
            // As in dbt, the batch's columns are found by name.
            batch("SELECT " + dialect.list(blueprint.query().columns()) + " FROM (\n" + batch.select()
                    + "\n) AS _batch");
        } else {
            MirroredRefresh refresh = new MirroredRefresh(plan, blueprint, writer, everything, inherited);
            route.sources().forEach(source -> refresh.take(source, window(windows, source)));
            return refresh.write();
        }
        return Optional.empty();
    }

    private static Window window(Map<TableName, Window> windows, Source source) {
        return requireNonNull(windows.get(source.name()));
    }

    private void merge(Route.Imported imported) {
        boolean deletesAbsent = !imported.keepsDeleted() && !imported.needsKeys();
        if (imported.needsKeys()) {
            writer.deleteAbsent("SELECT * FROM " + dialect.quote(imported.keys()));
        }
        writer.write(dialect.quote(imported.rows()), deletesAbsent ? Part.EVERYTHING : Part.NOTHING, List.of());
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
                    dialect.delete(plan.helpers().mirror(source), old));
        }
    }

    /** A model's block may give a column another type than the rest of the model does. No value may suffer from that. */
    public void checkBatch(Route.Batch batch, List<Column> batchColumns, List<Column> tableColumns) {
        for (Column column : batchColumns) {
            int found = dialect.rules().indexOf(Column.names(tableColumns), column.name());
            if (found >= 0 && !blueprint.query().described().contains(column)) {
                plan.add(Conversions.check(
                        dialect,
                        "(\n" + batch.select() + "\n)",
                        column,
                        tableColumns.get(found).type()));
            }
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
            writer.write(
                    live.within(policy.sets(), partitions),
                    Part.values(dialect, sets, partitions).seldomChanging());
        } else if (policy.appends() && policy.key() == null) {
            writer.append(rows);
        } else {
            String fresh = writer.stage(rows);
            writer.write(
                    fresh,
                    sets.isEmpty()
                            ? Part.NOTHING.seldomChanging()
                            : Part.values(dialect, sets, SqlWriter.nested(Part.valuesIn(dialect, sets, fresh))),
                    new Latest(blueprint).notOlder());
        }
    }

    static String distinct(String query) {
        return "SELECT DISTINCT * FROM (" + query + ") AS _values";
    }
}

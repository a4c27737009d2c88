package org.incrementaljdbc.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Exchanging;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Identity;
import org.incrementaljdbc.plan.design.Policy;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.scope.Touched;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.SqlWriter;
import org.jspecify.annotations.Nullable;

/** The four steps where the table is its own mirror. With an enforced key they fuse into a filter and a merge. */
record DirectRefresh(Plan plan, Blueprint blueprint, Writer writer, Route.Direct route) {
    void run(Window window) {
        Dialect dialect = blueprint.dialect();
        Source source = route.source();
        Recompute live = Recompute.live(blueprint);
        long grown = plan.growth();
        boolean logsKeys = window.feed() instanceof Feed.Keys
                && (source.keepsDeleted() || source.identity().kind() != Identity.Kind.ROW_ID);
        if (window.feed() instanceof Feed.Empty) {
            return;
        } else if (logsKeys) {
            Recent recent = Recent.staged(plan, source, window);
            apply(recent.rows(), source.keepsDeleted() ? null : recent.loggedKeys(), false);
            return;
        }
        boolean sifts = writer.siftsInPlace();
        // Deletes take a look at every row anyway, and must not follow in a statement of their own where readers see
        // each.
        if ((window.isEverything() || dialect instanceof Exchanging) && !source.keepsDeleted()) {
            writer.write(live.whole(), Part.EVERYTHING);
            return;
        }

        boolean inPlace = sifts || readsOnlyKeys();
        String read = inPlace || (window.isEverything() && !dialect.deletesLockWhatTheyRead())
                ? SqlWriter.nested(source.rows(dialect, "_source", window.conditions(source.tracker(), dialect)))
                : Recent.staged(plan, source, window).rows();
        if (inPlace || window.isEverything() || plan.hasRows(read)) {
            apply(read, null, sifts);
        }
        if (source.keepsDeleted()) {
            return;
        }
        Census census = new Census(plan, source, window);

        if (!census.provesNoDeletes(SqlWriter.nested(live.whole()), null, () -> plan.growth() - grown)) {
            writer.deleteAbsent(live.whole());
        }
    }

    /** Where each work table costs a commit, the window's rows are not staged just to have their keys staged next. */
    private boolean readsOnlyKeys() {
        return blueprint.dialect() instanceof Exchanging
                && route.source().identity().kind() != Identity.Kind.UNIQUE
                && !blueprint.policy().appends()
                && blueprint.policy().latestBy() == null;
    }

    /** Rows whose keys are in {@code mayHaveGone} and were not read are deleted. */
    private void apply(String read, @Nullable String mayHaveGone, boolean sifts) {
        Dialect dialect = blueprint.dialect();
        Source source = route.source();
        Policy policy = blueprint.policy();
        String recent = Recompute.live(blueprint)
                .reading(Map.of(
                        source.name(),
                        source.derived().isEmpty()
                                ? read
                                : new Mirror(plan, source).standIn("SELECT * FROM " + read + " AS _read")))
                .whole();
        if (policy.appends()) {
            writer.write(recent, Part.NOTHING);
            return;
        }
        List<Column> scope = blueprint.columns(route.scope());
        String written = mayHaveGone == null ? read : padded(mayHaveGone);
        Touched touched = new Touched(dialect, source.name(), scan -> written, Map.of(source.name(), written), false);
        String keys = touched.values(blueprint.root(), route.scope());
        if (source.identity().kind() != Identity.Kind.UNIQUE) {
            // Another row, recent or not, may have the same key, so all that do are read.
            String values = plan.staged("find their keys", "scope", Refresher.distinct(keys), Touched.renamed(scope));
            if (readsOnlyKeys() && !plan.hasRows(values)) {
                return;
            }
            writer.write(
                    writer.stage(Recompute.live(blueprint).within(route.scope(), values)),
                    Part.values(dialect, scope, values),
                    notOlder(touched));
            return;
        }
        boolean rowsCanLeave = mayHaveGone != null
                || Lineage.blocks(blueprint.root()).stream()
                        .anyMatch(block ->
                                !block.where().isEmpty() || !block.joins().isEmpty() || block.returnsSets())
                || !Objects.equals(route.scope(), policy.key());
        Part part = rowsCanLeave ? Part.values(dialect, scope, SqlWriter.nested(keys)) : Part.NOTHING;
        if (sifts) {
            writer.write(recent, part.seldomChanging());
        } else {
            writer.writeCheap(recent, part);
        }
    }

    /** Keys in the shape of source rows. The scope follows from the key alone. */
    private String padded(String keys) {
        Dialect dialect = blueprint.dialect();
        Source source = route.source();
        return source.read().stream()
                .map(column -> (source.identity().columns().contains(column)
                                ? ""
                                : dialect.cast("NULL", column.type()) + " AS ")
                        + dialect.quote(column.name()))
                .collect(joining(", ", "(SELECT ", " FROM " + keys + " AS _keys)"));
    }

    /** A kept version stays unless a later one arrives, or its own row was changed and no longer passes the WHERE. */
    private List<String> notOlder(Touched touched) {
        Integer latestBy = blueprint.policy().latestBy();
        if (latestBy == null || !Lineage.isTraceable(blueprint.root(), latestBy)) {
            return new Latest(blueprint).notOlder();
        }
        List<Integer> version =
                Stream.concat(route.scope().stream(), Stream.of(latestBy)).toList();
        List<String> rewritten = Part.among(
                blueprint.dialect(),
                Merge.OLD,
                blueprint.columns(version),
                SqlWriter.nested(touched.values(blueprint.root(), version)));
        return List.of(Stream.concat(new Latest(blueprint).notOlder().stream(), rewritten.stream())
                .collect(joining(" OR ", "(", ")")));
    }
}

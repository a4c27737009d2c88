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

/** The four steps where the table is its own mirror. With an enforced key they fuse into a filter and a merge. */
record DirectRefresh(Plan plan, Blueprint blueprint, Writer writer, Route.Direct route) {
    void run(Window window) {
        Dialect dialect = blueprint.dialect();
        Source source = route.source();
        Recompute live = Recompute.live(blueprint);
        // Deletes take a look at every row anyway, and must not follow in a statement of their own where readers see
        // each.
        if ((window.isEverything() || dialect instanceof Exchanging) && !source.keepsDeleted()) {
            writer.write(live.whole(), Part.EVERYTHING);
            return;
        }
        String rows = source.rows(dialect, "_source", window.conditions(source.tracker(), dialect));
        List<Column> lookedUpBy = source.identity().columns().isEmpty()
                ? source.read().subList(0, 1)
                : source.identity().columns();
        String read = window.isEverything() && !dialect.deletesLockWhatTheyRead()
                ? SqlWriter.nested(rows)
                : plan.staged("read the recent rows of " + source.name(), "read", rows, lookedUpBy);
        if (window.isEverything() || plan.hasRows(read)) {
            apply(read);
        }
        if (source.keepsDeleted()) {
            return;
        }
        // If no insert was missed, the table now has every row of the query. So if it has no more rows, it has no
        // others.
        boolean countsProve = source.isExact() && window.oneSnapshot();
        if (!countsProve
                || plan.countsDiffer(
                        Plan.count(SqlWriter.nested(live.whole())), Plan.count(dialect.quote(blueprint.table())))) {
            writer.deleteAbsent(live.whole());
        }
    }

    private void apply(String read) {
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
        Touched touched = new Touched(dialect, source.name(), scan -> read, read, false);
        String keys = touched.values(blueprint.root(), route.scope());
        if (source.identity().kind() != Identity.Kind.UNIQUE) {
            // Another row, recent or not, may have the same key, so all that do are read.
            String values = plan.staged("find their keys", "scope", Refresher.distinct(keys), Touched.renamed(scope));
            writer.write(
                    writer.stage(Recompute.live(blueprint).within(route.scope(), values)),
                    Part.values(dialect, scope, values),
                    notOlder(touched));
            return;
        }
        boolean rowsCanLeave = Lineage.blocks(blueprint.root()).stream()
                        .anyMatch(block ->
                                !block.where().isEmpty() || !block.joins().isEmpty() || block.returnsSets())
                || !Objects.equals(route.scope(), policy.key());
        Part part = rowsCanLeave ? Part.values(dialect, scope, SqlWriter.nested(keys)) : Part.NOTHING;
        if (policy.keyIsProven() && policy.latestBy() == null && !writer.needsCasts()) {
            writer.write(SqlWriter.nested(recent), part, List.of());
        } else {
            writer.write(recent, part);
        }
    }

    /** A kept version stays unless a later one arrives, or its own row was changed and no longer passes the WHERE. */
    private List<String> notOlder(Touched touched) {
        Integer latestBy = blueprint.policy().latestBy();
        if (latestBy == null || !Lineage.isTraceable(blueprint.root(), latestBy)) {
            return writer.notOlder();
        }
        List<Integer> version =
                Stream.concat(route.scope().stream(), Stream.of(latestBy)).toList();
        List<String> rewritten = Part.among(
                blueprint.dialect(),
                Merge.OLD,
                blueprint.columns(version),
                SqlWriter.nested(touched.values(blueprint.root(), version)));
        return List.of(
                Stream.concat(writer.notOlder().stream(), rewritten.stream()).collect(joining(" OR ", "(", ")")));
    }
}

package org.incrementaljdbc.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Identity;
import org.incrementaljdbc.plan.design.Policy;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.design.Strategy;
import org.incrementaljdbc.plan.scope.Filter;
import org.incrementaljdbc.plan.scope.Pushdown;
import org.incrementaljdbc.plan.scope.Touched;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.jspecify.annotations.Nullable;

/**
 * The four steps in general. Sources are taken one at a time: each one's changes are mapped to the scope while the other
 * mirrors stand still, and then written to its own mirror. So both sides of a join may change at once.
 */
final class MirroredRefresh {
    private final Plan plan;
    private final Blueprint blueprint;
    private final Dialect dialect;
    private final Writer writer;
    private final Recompute overMirrors;
    private final List<Column> scope;
    private final @Nullable Totals totals;
    private final List<String> touched = new ArrayList<>();
    private final boolean inherited;
    private @Nullable String accountedFor;
    private boolean everything;
    private boolean moved;
    private boolean reread;
    private @Nullable String reason;

    MirroredRefresh(Plan plan, Blueprint blueprint, Writer writer, boolean everything, boolean inherited) {
        this.inherited = inherited
                && !blueprint.route().sources().stream().allMatch(Source::isExact)
                && !blueprint.policy().identifying().isEmpty();
        this.plan = plan;
        this.blueprint = blueprint;
        this.writer = writer;
        this.everything = everything;
        dialect = blueprint.dialect();
        overMirrors = new Layout(plan, blueprint).overMirrors();
        scope = blueprint.columns(blueprint.route().scope());
        totals =
                blueprint.route() instanceof Route.Summing summing ? new Totals(plan, blueprint, summing.sums()) : null;
    }

    /** Takes in the changes that a window shows. */
    void take(Source source, Window window) {
        new Mirror(plan, source)
                .changesIn(window)
                .ifPresent(changes -> take(source, changes, changes.delta().all()));
    }

    /** Makes the mirrors agree with the sources, deletes included, for the rows behind some values of the scope. */
    void reread(String values) {
        reread = true;
        everything |= scope.isEmpty();
        if (!scope.isEmpty()) {
            touched.add(values);
        }
        reread(values, true);
    }

    private void reread(String values, boolean followDeletes) {
        Match match = new Match(dialect, Touched.renamed(scope));
        List<Pushdown> pushdowns = scope.isEmpty()
                ? List.of()
                : match.arms().stream()
                        .map(arm -> new Pushdown(
                                SqlWriter.plain(dialect.rules()),
                                blueprint.root(),
                                blueprint.route().scope(),
                                followDeletes ? Filter.in(match, arm, values) : Filter.inRanges(match, arm, values)))
                        .toList();
        for (Source source : blueprint.route().sources()) {
            List<List<Pushdown.SourceCondition>> conditions = pushdowns.stream()
                    .map(pushdown -> pushdown.conditionsOn(source.name()))
                    .toList();
            Mirror mirror = new Mirror(plan, source);
            boolean narrow = conditions.stream().noneMatch(List::isEmpty)
                    && source.identity().kind() != Identity.Kind.NONE;
            boolean isOneRow = List.of().equals(blueprint.policy().key());
            if (!narrow && !isOneRow && followDeletes && source.keepsDeleted()) {
                // Which kept rows belong to the part is not known, and those of other parts must not be lost.
                take(source, Window.EVERYTHING);
                continue;
            }
            mirror.changesWhere(
                            narrow ? conditions.stream().flatMap(List::stream).toList() : List.of())
                    .ifPresent(changes -> take(
                            source,
                            changes,
                            followDeletes ? changes.delta().all() : mirror.withoutDeletes(changes.delta())));
        }
    }

    private void take(Source source, Mirror.Changes changes, String images) {
        boolean mayReachEverything = everything
                || (blueprint.route() instanceof Route.Mirrored route
                        && !route.reachEverything().isEmpty());
        if (mayReachEverything && inherited && accountedFor == null) {
            accountedFor = plan.staged(
                    "note what the mirrors account for",
                    "known",
                    identities(SqlWriter.nested(overMirrors.whole())),
                    List.of());
        }
        if (blueprint.route() instanceof Route.Mirrored route
                && route.reachEverything().containsKey(source.name())
                && !everything) {
            everything = true;
            reason = source.name() + " changed, and the SELECT has "
                    + route.reachEverything().get(source.name());
        }

        if (totals != null && !everything) {
            Mirror mirror = new Mirror(plan, source);
            Function<String, SqlWriter> with = rows -> overMirrors
                    .reading(Map.of(source.name(), mirror.standIn(rows)))
                    .writer();
            totals.move(
                    with.apply(changes.delta().gained()),
                    with.apply(changes.delta().lost()));
            moved = true;
        } else if (!everything) {
            String values = new Touched(
                            dialect, source.name(), overMirrors.writer().table(), Map.of(source.name(), images), true)
                    .values(blueprint.root(), blueprint.route().scope());
            touched.add(
                    plan.staged("find what they touch", "scope", Refresher.distinct(values), Touched.renamed(scope)));
        }
        changes.apply().run();
    }

    /** Recomputes what was touched and writes the difference. Returns the reason if a change reached every row. */
    Optional<String> write() {
        boolean overwrites = blueprint.policy().strategy() == Strategy.INSERT_OVERWRITE
                && !blueprint.route().sources().stream().allMatch(Source::isExact);
        if (overwrites && !reread && !everything && !touched.isEmpty()) {
            // A partition that is recomputed shows the source as it is, late and unstamped rows too.
            reread(values(), false);
        }
        if (everything) {
            writeEverything();
            return Optional.ofNullable(reason);
        }
        if (totals != null && moved) {
            totals.apply(writer);
        }
        if (!touched.isEmpty()) {
            writeTouched();
        }
        return Optional.empty();
    }

    private void writeTouched() {
        Policy policy = blueprint.policy();
        boolean mayRepeatOutside = policy.key() != null
                && !policy.keyIsProven()
                && !policy.appends()
                && !policy.key().containsAll(blueprint.route().scope());
        String fresh = recompute();
        if (displacedKeptRows(fresh, part())) {
            if (everything) {
                writeEverything();
                return;
            }
            fresh = recompute();
        }
        if (mayRepeatOutside && blueprint.hasUnlistedSources()) {
            // An unlisted source may have moved the key here. Recomputing its old part too shows whether it is still
            // there.
            String others = Part.valuesIn(
                    dialect, scope, SqlWriter.nested(writer.repeats().outside(fresh, part(), scope)));
            String staged =
                    plan.staged("find other parts that hold those keys", "scope", others, Touched.renamed(scope));
            if (plan.hasRows(staged)) {
                touched.add(staged);
                fresh = recompute();
            }
        } else if (mayRepeatOutside) {
            writer.repeats().refuseOutside(fresh, part());
        }
        writer.write(fresh, part(), List.of());
    }

    private String recompute() {
        return writer.ready(overMirrors.within(blueprint.route().scope(), values()), part());
    }

    private Part part() {
        Part part = Part.values(dialect, scope, values());
        return blueprint.policy().strategy() == Strategy.INSERT_OVERWRITE ? part.seldomChanging() : part;
    }

    /** Whether a stated key repeated, and reading its rows again took a kept one out of the mirror. */
    private boolean displacedKeptRows(String fresh, Part part) {
        Optional<Source> source = Rivals.keeper(blueprint);
        Optional<Mirror.Changes> changes =
                source.flatMap(keeper -> new Rivals(plan, blueprint, writer).displaced(keeper, fresh, part));
        changes.ifPresent(found -> take(source.get(), found, found.delta().all()));
        return changes.isPresent();
    }

    private void writeEverything() {
        if (totals != null) {
            plan.add(dialect.clear(totals.table()));
            plan.add("add up each group", dialect.insert(totals.table(), totals.of(overMirrors.writer())));
        }
        String all = new Builder(plan, blueprint, Map.of()).allRows();
        String fresh = inherited ? writer.stage(all) : writer.ready(all, Part.EVERYTHING);
        if (displacedKeptRows(fresh, Part.EVERYTHING)) {
            fresh = writer.stage(all);
        }
        Part part = Part.EVERYTHING;
        if (inherited) {
            // A row that the mirrors give neither before nor after is history that only the table has.
            String known = identities(fresh) + (accountedFor == null ? "" : " UNION ALL SELECT * FROM " + accountedFor);
            part = Part.values(dialect, blueprint.columns(blueprint.policy().identifying()), SqlWriter.nested(known));
        }
        writer.write(fresh, part, List.of());
    }

    private String identities(String rows) {
        return Part.valuesIn(dialect, blueprint.columns(blueprint.policy().identifying()), rows);
    }

    private String values() {
        if (touched.size() > 1) {
            String all =
                    touched.stream().map(values -> "SELECT * FROM " + values).collect(joining(" UNION "));
            touched.clear();
            touched.add(plan.staged("put the touched values together", "scope", all, Touched.renamed(scope)));
        }
        return touched.get(0);
    }
}

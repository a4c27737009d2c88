package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.AsOf;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.input.Mirror;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.Pushdown;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** One refresh of an {@link AffectedKeyOutput}. It gathers affected keys from one or more rounds of changes, and then writes once. */
final class AffectedKeyRefresh {
    private final RefreshContext context;
    private final ProgramBuilder program;
    private final Dialect dialect;
    private final TableWriter writer;
    private final AffectedKeys keys;
    private final Policy policy;
    private final Propagation propagation;
    private final Recompute recompute;
    private final List<Column> scope;
    private final boolean inherited;

    /** Work tables of affected keys. */
    private final List<String> affected = new ArrayList<>();

    private @Nullable String accountedFor;
    private boolean everything;
    private boolean isBackfill;
    private Optional<String> whyFull = Optional.empty();

    AffectedKeyRefresh(RefreshContext context, TableWriter writer, AffectedKeys keys) {
        this.context = context;
        this.writer = writer;
        this.keys = keys;
        program = context.program();
        dialect = program.dialect();
        policy = keys.target().policy();
        propagation = new Propagation(program, context.executor(), context.graph(), context.inputs());
        recompute = new Recompute(keys.target(), context.inputs().writer(program));
        scope = keys.target().columns(keys.scope());
        inherited = context.inherited()
                && !context.inputs().areExact()
                && !policy.identifying().isEmpty();
    }

    /** Takes in what the logs and mirrors showed. If that is not every change, all stages are computed again. */
    void take(SourceChanges changes, @Nullable OwnTotals totals) {
        boolean readsClock = AsOf.mattersTo(keys.target().root());
        if (!context.everything() && changes.unknown().isEmpty() && !readsClock) {
            Map<TableName, Delta> deltas = propagate(changes.found());
            if (deltas.isEmpty() || !context.matchesInputs() || !buildOnTable(deltas, totals)) {
                follow(AffectedKeys.images(deltas));
            }
            return;
        }
        everything = true;
        whyFull = context.graph()
                .whyFull(
                        context.graph().output(),
                        readsClock ? keys.unsplittable().keySet() : changes.unknown());
        changes.drainUnknown(program, context.inputs(), context.ranges());
        if (!changes.found().isEmpty()) {
            noteAccountedFor();
        }
        propagation.apply(changes.found());
        propagation.reload();
    }

    /** Builds on the rows that the table has, where that spares following every change to its keys. Returns false if it does not. */
    private boolean buildOnTable(Map<TableName, Delta> deltas, @Nullable OwnTotals totals) {
        if (totals != null && totals.totals().areLinearIn(deltas.keySet())) {
            totals.write(program, recompute.writer(), deltas, writer)
                    .filter(context::finds)
                    .ifPresent(stale -> affected.add(program.filled(
                            "note the groups to read again",
                            "scope",
                            Part.distinct(Part.valuesIn(dialect, scope, stale)),
                            keys.columns())));
            return true;
        } else if (!keys.canPassOn(deltas.keySet())) {
            Optional<FirstRows> first = FirstRows.of(keys, deltas.keySet()).filter(any -> writer.storesAsGiven());
            first.map(rows -> rows.fill(
                            program,
                            recompute.writer(),
                            deltas,
                            dialect.quote(keys.target().table())))
                    .filter(context::finds)
                    .ifPresent(affected::add);
            return first.isPresent();
        }
        RowChanges rows = new RowChanges(keys.target());
        if (!rows.hasKey()) {
            return writeWholeRows(rows, deltas);
        }
        boolean readsOneStage = keys.target().root().scans().size() == 1
                && !context.graph().readsSource(context.graph().output());
        if (readsOneStage && !dialect.stagesForLessThanAScan()) {
            writer.write(rows.unnetted(recompute.writer(), deltas));
        } else {
            writer.writeNetted(rows.netted(program, recompute.writer(), deltas));
        }
        return true;
    }

    private boolean writeWholeRows(RowChanges rows, Map<TableName, Delta> deltas) {
        if (writer.storesAsGiven()) {
            writer.writeWholeRows(rows.staged(program, recompute.writer(), deltas, scope), scope);
        }
        return writer.storesAsGiven();
    }

    /** {@code narrowed} has the images to follow in place of all of a source's. */
    private void take(Map<TableName, Changes> found, Map<TableName, String> narrowed) {
        Map<TableName, String> images = AffectedKeys.images(propagate(found));
        images.replaceAll(narrowed::getOrDefault);
        follow(images);
    }

    private Map<TableName, Delta> propagate(Map<TableName, Changes> found) {
        if (everything || !keys.unsplittable().isEmpty()) {
            noteAccountedFor();
        }
        return propagation.propagate(found);
    }

    private void follow(Map<TableName, String> images) {
        if (keys.reachEverything(images.keySet())) {
            everything = true;
            whyFull = whyFull.or(() -> context.graph().whyFull(context.graph().output(), images.keySet()));
        } else if (!everything && !images.isEmpty()) {
            affected.add(keys.fill(program, recompute.writer(), images));
        }
    }

    /** Call it before the mirrors change. A row that they give neither before nor after is history that only the table has. */
    private void noteAccountedFor() {
        if (inherited && accountedFor == null) {
            String rows = new Recompute(context.uncut(), recompute.writer()).whole();
            accountedFor = program.filled(
                    "note what the mirrors account for", "known", identities(SqlWriter.nested(rows)), List.of());
        }
    }

    /** Makes the mirrors agree with the sources, deletes included, for the rows behind some values of the scope. */
    void reread(String values) {
        isBackfill = true;
        everything |= scope.isEmpty();
        if (!scope.isEmpty()) {
            affected.add(values);
        }
        reread(values, true);
    }

    private void reread(String values, boolean followDeletes) {
        Map<TableName, Changes> found = new LinkedHashMap<>();
        Map<TableName, String> narrowed = new HashMap<>();
        SourceFilter filter = new SourceFilter(context.uncut(), keys.scope(), values, !followDeletes);
        for (Source source : context.inputs().withMirrors()) {
            Mirror mirror = new Mirror(program, source);
            List<Pushdown.SourceCondition> conditions =
                    source.identity().kind() == Identity.Kind.NONE ? List.of() : filter.on(source);
            boolean isOneRow = List.of().equals(policy.key());
            // Where it is not known which kept rows belong to the part, those of other parts must not be lost.
            Changes changes = conditions.isEmpty() && !isOneRow && followDeletes && source.keepsDeleted()
                    ? mirror.changesIn(ReadRange.EVERYTHING)
                    : mirror.changesWhere(conditions);
            if (context.finds(changes.delta().all())) {
                found.put(source.name(), changes);
                narrowed.put(
                        source.name(), followDeletes ? changes.delta().all() : mirror.withoutDeletes(changes.delta()));
            }
        }
        take(found, narrowed);
    }

    /** Recomputes what was affected and writes the difference. Returns the reason if a query ran again over whole sources. */
    Optional<String> write() {
        boolean overwrites = policy.strategy() == Strategy.INSERT_OVERWRITE
                && !context.inputs().areExact();
        if (overwrites && !isBackfill && !everything && !affected.isEmpty()) {
            // A partition that is recomputed shows the source as it is, late and unstamped rows too.
            reread(values(), false);
        }
        if (everything) {
            writeEverything();
        } else if (!affected.isEmpty()) {
            writeAffected();
        }
        context.run();
        return propagation.whyFull().or(() -> whyFull);
    }

    private void writeAffected() {
        String fresh = recomputeAffected();
        if (displacesKeptRows(fresh, part())) {
            if (everything) {
                writeEverything();
                return;
            }
            fresh = recomputeAffected();
        }
        boolean mayRepeatOutside = policy.key() != null
                && !policy.keyIsProven()
                && !policy.appends()
                && !policy.key().containsAll(keys.scope());
        if (mayRepeatOutside
                && !context.uncut().root().scans().stream().map(Rel.Scan::name).allMatch(context.inputs()::tracks)) {
            // An unlisted source may have moved the key here. Recomputing its old part shows whether it is still there.
            String others = program.filled(
                    "find other parts that hold those keys",
                    "scope",
                    Part.valuesIn(
                            dialect, scope, SqlWriter.nested(writer.duplicates().outside(fresh, part(), scope))),
                    keys.columns());
            if (context.finds(others)) {
                affected.add(others);
                fresh = recomputeAffected();
            }
        } else if (mayRepeatOutside) {
            writer.duplicates().refuseOutside(fresh, part());
        }
        writer.write(fresh, part(), List.of());
    }

    private String recomputeAffected() {
        return writer.ready(recompute.within(keys.scope(), values()), part());
    }

    private Part part() {
        Part part = Part.values(dialect, scope, values());
        return policy.strategy() == Strategy.INSERT_OVERWRITE ? part.seldomChanging() : part;
    }

    private boolean displacesKeptRows(String fresh, Part part) {
        Map<TableName, Changes> displaced = new KeptRowConflicts(context, writer).displacedBy(fresh, part);
        if (!displaced.isEmpty()) {
            take(displaced, Map.of());
        }
        return !displaced.isEmpty();
    }

    private void writeEverything() {
        String fresh = inherited ? writer.stage(recompute.whole()) : writer.ready(recompute.whole(), Part.EVERYTHING);
        if (displacesKeptRows(fresh, Part.EVERYTHING)) {
            fresh = writer.stage(recompute.whole());
        }
        Part part = Part.EVERYTHING;
        if (inherited) {
            String known = identities(fresh) + (accountedFor == null ? "" : " UNION ALL SELECT * FROM " + accountedFor);
            part = Part.values(dialect, keys.target().columns(policy.identifying()), SqlWriter.nested(known));
        }
        writer.write(fresh, part, List.of());
    }

    private String identities(String rows) {
        return Part.valuesIn(dialect, keys.target().columns(policy.identifying()), rows);
    }

    private String values() {
        if (affected.size() > 1) {
            String all =
                    affected.stream().map(values -> "SELECT * FROM " + values).collect(joining(" UNION "));
            affected.clear();
            affected.add(program.filled("put the affected keys together", "scope", all, keys.columns()));
        }
        return affected.get(0);
    }
}

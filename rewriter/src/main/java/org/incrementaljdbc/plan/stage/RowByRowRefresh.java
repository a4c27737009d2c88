package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.input.DeleteCheck;
import org.incrementaljdbc.plan.input.Mirror;
import org.incrementaljdbc.plan.input.RecentRows;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.LatestVersions;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/** One refresh of a {@link RowByRowOutput}. With an enforced key it is a filter and a merge. */
final class RowByRowRefresh {
    private final RefreshContext context;
    private final ProgramBuilder program;
    private final Target target;
    private final Dialect dialect;
    private final Policy policy;
    private final Source source;
    private final List<Integer> scope;
    private final TableWriter writer;

    RowByRowRefresh(RefreshContext context, RowByRowOutput stage) {
        this.context = context;
        program = context.program();
        target = stage.target();
        dialect = target.dialect();
        policy = target.policy();
        source = stage.source();
        scope = stage.scope();
        writer = comparesInPlace() ? context.writer().comparingInPlace() : context.writer();
    }

    void run(SourceChanges changes) {
        ReadRange range = context.range(source);
        Changes logged = changes.found().get(source.name());
        if (context.everything()) {
            compare(ReadRange.EVERYTHING);
        } else if (logged != null && !hasUniqueKey()) {
            recomputeKeysOf(logged.delta().all(), false);
        } else if (logged != null && context.matchesInputs()) {
            writer.write(new RowChanges(target)
                    .unnetted(SqlWriter.plain(dialect.rules()), Map.of(source.name(), logged.delta())));
        } else if (logged != null) {
            merge(RecentRows.withKeys(program, source, logged.delta().all()));
        } else if (RecentRows.areLogged(source, range)) {
            merge(RecentRows.read(program, source, range));
        } else {
            compare(range);
        }
    }

    private void merge(RecentRows recent) {
        apply(recent.rows(), source.keepsDeleted() ? null : recent.keys(), null);
    }

    private void compare(ReadRange range) {
        Recompute live = Recompute.live(target);
        // Deletes take a look at every row anyway, and where readers see each statement they cannot follow in their
        // own.
        if ((range.isEverything() || dialect instanceof SingleStatementDialect) && !source.keepsDeleted()) {
            writer.write(live.whole(), Part.EVERYTHING);
            return;
        }
        boolean filters = writer.filtersInPlace();
        boolean inPlace = filters || readsOnlyKeys();
        if (inPlace || (range.isEverything() && !dialect.deletesLockWhatTheyRead())) {
            apply(
                    SqlWriter.nested(source.rows(dialect, "_source", range.conditions(source.tracker(), dialect))),
                    null,
                    filters ? recentPart(range) : null);
        } else {
            String read = RecentRows.inWindow(program, source, range);
            program.ifAny(read, () -> apply(read, null, null));
        }
        if (!source.keepsDeleted()) {
            new DeleteCheck(program, source, range)
                    .unlessNone(
                            SqlWriter.nested(live.whole()),
                            Objects.toString(range.rows(), "NULL"),
                            () -> writer.deleteAbsent(live.whole()));
        }
    }

    /** The table's rows that can equal one of the window's. If it shows the stamp, a columnar engine skips all the others. */
    private Part recentPart(ReadRange range) {
        if (source.tracker() instanceof Tracker.Watermark watermark && range.bound() != null) {
            for (int i : policy.updatable()) {
                Name shown = target.query().columns().get(i).name();
                if (copiedFrom(i).equals(List.of(watermark.stamp()))
                        && Column.names(context.tableColumns()).contains(shown)) {
                    return Part.comparedWith(
                            range.stamped(watermark.under(Merge.OLD + "." + dialect.quote(shown)), dialect)
                                    .get(0));
                }
            }
        }
        return Part.NOTHING.seldomChanging();
    }

    private List<String> copiedFrom(int output) {
        return Lineage.copiedFrom(target.root(), output).stream()
                .map(origin -> dialect.quote(origin.column().name()))
                .toList();
    }

    /**
     * Writes the rows that some source rows give. Rows whose keys are in {@code mayHaveGone} and were not read are deleted.
     *
     * @param comparedWith set if most of them are in the table already, to the part that has those
     */
    private void apply(String read, @Nullable String mayHaveGone, @Nullable Part comparedWith) {
        String standIn = source.derived().isEmpty()
                ? read
                : new Mirror(program, source).standIn("SELECT * FROM " + read + " AS _read");
        String recent =
                Recompute.live(target).reading(Map.of(source.name(), standIn)).whole();
        String written = mayHaveGone == null ? read : padded(mayHaveGone);
        if (policy.appends()) {
            writer.write(recent, Part.NOTHING);
        } else if (!hasUniqueKey()) {
            recomputeKeysOf(written, readsOnlyKeys());
        } else {
            boolean rowsCanLeave = mayHaveGone != null
                    || Lineage.blocks(target.root()).stream()
                            .anyMatch(block ->
                                    !block.where().isEmpty() || !block.joins().isEmpty() || block.returnsSets())
                    || !Objects.equals(scope, policy.key());
            Part part = rowsCanLeave
                    ? Part.values(dialect, target.columns(scope), SqlWriter.nested(valuesIn(written, scope)))
                    : Part.NOTHING;
            if (comparedWith != null) {
                writer.write(recent, rowsCanLeave ? part.seldomChanging() : comparedWith);
            } else {
                writer.writeCheap(recent, part);
            }
        }
    }

    /** Another source row, recent or not, may have the same key, so all that do are read. */
    private void recomputeKeysOf(String written, boolean mayBeNone) {
        List<Column> columns = target.columns(scope);
        String values = program.filled(
                "find their keys", "scope", Part.distinct(valuesIn(written, scope)), AffectedValues.renamed(columns));
        Runnable write = () -> writer.write(
                writer.stage(Recompute.live(target).within(scope, values)),
                Part.values(dialect, columns, values),
                notOlder(written));
        if (mayBeNone) {
            program.ifAny(values, write);
        } else {
            write.run();
        }
    }

    /** A query for what some output columns would be for some source rows, whether or not those pass the WHERE. */
    private String valuesIn(String written, List<Integer> columns) {
        return new AffectedValues(dialect, source.name(), scan -> written, Map.of(source.name(), written), false)
                .values(target.root(), columns);
    }

    /** Keys in the shape of source rows. The scope follows from the key alone. */
    private String padded(String keys) {
        return source.read().stream()
                .map(column -> (source.identity().columns().contains(column)
                                ? ""
                                : dialect.cast("NULL", column.type()) + " AS ")
                        + dialect.quote(column.name()))
                .collect(joining(", ", "(SELECT ", " FROM " + keys + " AS _keys)"));
    }

    /** A kept version stays unless a later one arrives, or its own row was changed and no longer passes the WHERE. */
    private List<String> notOlder(String written) {
        Integer latestBy = policy.latestBy();
        List<String> notOlder = new LatestVersions(target).notOlder();
        if (latestBy == null || !Lineage.isTraceable(target.root(), latestBy)) {
            return notOlder;
        }
        List<Integer> version =
                Stream.concat(scope.stream(), Stream.of(latestBy)).toList();
        List<String> rewritten =
                Part.among(dialect, Merge.OLD, target.columns(version), SqlWriter.nested(valuesIn(written, version)));
        return List.of(Stream.concat(notOlder.stream(), rewritten.stream()).collect(joining(" OR ", "(", ")")));
    }

    private boolean hasUniqueKey() {
        return source.identity().kind() == Identity.Kind.UNIQUE;
    }

    /** Where each work table costs a commit, the window's rows are not staged just to have their keys staged next. */
    private boolean readsOnlyKeys() {
        return dialect instanceof SingleStatementDialect
                && !hasUniqueKey()
                && !policy.appends()
                && policy.latestBy() == null;
    }

    /** Whether the engine does better to read the source's rows twice than to stage them, and may. */
    private boolean comparesInPlace() {
        Rel root = target.root();
        // The engine may compare an output before it applies the filter without which that would fail.
        boolean hasGuardedOutput = Lineage.blocks(root).stream()
                        .anyMatch(block ->
                                !block.where().isEmpty() || !block.joins().isEmpty())
                && IntStream.range(0, root.columns().size())
                        .anyMatch(i -> Lineage.copiedFrom(root, i).isEmpty());
        return dialect.comparesBeforeStaging()
                && hasUniqueKey()
                && policy.keyIsProven()
                && policy.latestBy() == null
                && !hasGuardedOutput;
    }
}

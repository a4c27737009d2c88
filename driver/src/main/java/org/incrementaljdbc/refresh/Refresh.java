package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.engine.EditWatch;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Backfill;
import org.incrementaljdbc.plan.Batches;
import org.incrementaljdbc.plan.Refresher;
import org.incrementaljdbc.plan.Window;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command.Extent;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.TableName;

/** Refreshes a table whose lock is held. */
public final class Refresh {
    private final Run run;
    private final State state;
    private final Design design;
    private final Blueprint blueprint;

    public Refresh(Run run, State state) {
        this(run, state, Designs.of(run, state));
    }

    public Refresh(Run run, State state, Blueprint blueprint) {
        this(run, state, Design.of(run, blueprint));
    }

    private Refresh(Run run, State state, Design design) {
        this.run = run;
        this.state = state;
        this.design = design;
        blueprint = design.blueprint();
    }

    public Result run(Extent extent) {
        State.Built built = state.built();
        if (extent instanceof Extent.Between && !(blueprint.route() instanceof Route.Periods)) {
            throw Problem.NOT_MICROBATCH.with();
        } else if (built == null && (extent instanceof Extent.Where || extent instanceof Extent.Between)) {
            throw Problem.NOT_BUILT.with();
        } else if (built == null) {
            return new Build(run, blueprint).fill(state, "the first build");
        } else if (extent instanceof Extent.Full) {
            requireRebuildAllowed(blueprint.definition(), "REFRESH … FULL");
            return new Build(run, blueprint).rebuild(state, "FULL was asked for");
        }
        state.requireWhole();
        built = new HelperUpkeep(run, blueprint).arranged(built);
        String helpers = design.helpers();
        boolean reshaped = !built.helpers().equals(helpers);
        Map<String, Position> positions = reshaped ? Reading.disturbed(state.positions()) : state.positions();
        Reading reading = Reading.of(run, blueprint, positions);
        String storage = design.storage();
        EditWatch.Verdict edits = new HandEdits(run, blueprint).take();
        long rows = edits == EditWatch.Verdict.UNEDITED
                        && !storage.isEmpty()
                        && storage.equals(built.storage())
                        && !design.hasNoPages()
                ? built.rows()
                : run.countRows();
        boolean recomputable =
                !blueprint.policy().appends() && !blueprint.route().sources().isEmpty();
        if (rows == 0 && built.rows() > 0 && !recomputable) {
            return new Build(run, blueprint).fill(state, "the table was emptied with plain SQL");
        }
        List<Column> columns = new SchemaChange(run, blueprint).apply(design.columns());
        String logic = design.logic();
        String indexes = design.indexes();
        // A column that was ignored until now is as new to the old rows as one that has just appeared.
        boolean drifted = !built.logic().equals(logic) || !columns.equals(design.columns());
        if (drifted) {
            requireSameSources();
            run.logs().tidy();
        }
        reading = drifted && recomputable ? reading.ofEverything() : reading;
        if (reshaped || !built.indexes().equals(indexes)) {
            if (drifted && holdsNoHistory(columns)) {
                return new Build(run, blueprint).rekey(state, Repair.LOGIC.reason());
            }
            new Reshaping(run, blueprint).from(built, reading, columns, true);
        }
        Optional<Repair> repair = repair(built, rows, drifted, edits).filter(any -> recomputable);
        String stored =
                columns.equals(design.columns()) ? storage : run.tables().storage(run.table());
        State current =
                state.at(positions).built(new State.Built(logic, helpers, indexes, stored, rows, built.inherited()));
        Refresh refresh = new Refresh(run, current, design);
        return extent instanceof Extent.Changes
                ? refresh.changes(columns, reading, repair)
                : refresh.backfill(extent, columns, reading, repair);
    }

    /** Whether the sources alone give every value that it has. */
    private boolean holdsNoHistory(List<Column> columns) {
        Route route = blueprint.route();
        Options options = blueprint.definition().options();
        return (route instanceof Route.Whole
                        || (!route.sources().isEmpty()
                                && route.sources().stream().allMatch(Source::isExact)))
                && !blueprint.policy().appends()
                && !options.has(Option.MERGE_UPDATE_COLUMNS)
                && !options.has(Option.MERGE_EXCLUDE_COLUMNS)
                && columns.equals(blueprint.query().described());
    }

    private Optional<Repair> repair(State.Built built, long rows, boolean drifted, EditWatch.Verdict edits) {
        boolean badData = run.mustRecomputeEverything(blueprint.route());
        if (drifted) {
            return Optional.of(Repair.LOGIC);
        } else if (rows != built.rows()
                || edits == EditWatch.Verdict.EDITED
                || new TableChecksum(run, blueprint).differs(design.columns())) {
            return Optional.of(Repair.ROWS);
        } else if (badData) {
            return Optional.of(Repair.BAD_DATA);
        } else if (run.mustDeleteFirst(blueprint.route())) {
            return Optional.of(Repair.COLLISION);
        }
        return !design.storage().equals(built.storage())
                ? Optional.of(Repair.STORAGE)
                : Optional.of(Repair.UNWATCHED).filter(any -> edits == EditWatch.Verdict.UNKNOWN);
    }

    /** If a view now reads another name, what is known of the old one's kept or appended rows would be lost. */
    private void requireSameSources() {
        List<String> names = blueprint.route().sources().stream()
                .map(source -> run.helpers().label(source.name()))
                .toList();
        if (blueprint.route() instanceof Route.Direct
                || names.containsAll(state.positions().keySet())) {
            return;
        }
        for (Source source : blueprint.route().sources()) {
            if (source.keepsDeleted()
                    && !state.positions().containsKey(run.helpers().label(source.name()))) {
                throw Problem.KEPT_ROWS_AT_RISK.with(source.name());
            }
        }
        if (!names.isEmpty() || !blueprint.route().mayKeepRows()) {
            new KeptRowGuard(run, state, blueprint).beforeLosingSource();
        }
    }

    public static void requireRebuildAllowed(Definition definition, String what) {
        if (definition.options().is(Option.FULL_REFRESH, "false")) {
            throw Problem.PROTECTED_HISTORY.with(what);
        }
    }

    Result changes(List<Column> columns, Reading reading, Optional<Repair> repair) {
        if (blueprint.route() instanceof Route.Periods periods) {
            return new Microbatch(Schedule.recent(run, new Batches(blueprint, periods), state), state, false)
                    .start(run, result(state.positions(), Optional.empty(), Optional.empty()));
        }
        if (blueprint.route() instanceof Route.Batch batch) {
            refresher(columns).checkBatch(batch, run.engine().catalog().describe(batch.select()), columns);
        }
        Map<TableName, Window> windows =
                new Lull(run, state).narrow(blueprint.route().sources(), reading);
        Optional<String> whole = refresher(columns).refresh(windows, repair.isPresent());
        save(Reading.counted(reading.next(), run.helpers(), run.plan().counted()));

        return result(
                reading.next(),
                repair.filter(cause -> cause != Repair.STORAGE && cause != Repair.UNWATCHED)
                        .map(Repair::reason)
                        .or(() -> whole),
                repair.map(Repair::reason)
                        .or(reading::whyCompared)
                        .or(() -> Reading.delay(state.positions(), reading.next())));
    }

    private Result backfill(Extent extent, List<Column> columns, Reading reading, Optional<Repair> repair) {
        Result result = result(state.positions(), Optional.empty(), Optional.of("a backfill"));
        if (extent instanceof Extent.Between between) {
            Batches batches = new Batches(blueprint, (Route.Periods) blueprint.route());
            return new Microbatch(Schedule.between(run, batches, state, between), state, true).start(run, result);
        }

        if (repair.isPresent() || blueprint.route() instanceof Route.Appending) {
            // Otherwise the repair would be forgotten, or a row that the backfill writes be appended once more.
            Map<TableName, Window> unmoved = new HashMap<>();
            reading.windows().forEach((source, window) -> unmoved.put(source, window.unmoved()));
            refresher(columns).refresh(unmoved, repair.isPresent());
        }
        new Backfill(run.plan(), blueprint, columns).where(((Extent.Where) extent).predicate());
        save(Reading.disturbed(state.positions()));
        return result(state.positions(), Optional.empty(), Optional.of("a backfill"));
    }

    private Refresher refresher(List<Column> columns) {
        return new Refresher(
                run.plan(), blueprint, columns, requireNonNull(state.built()).inherited());
    }

    private void save(Map<String, Position> positions) {
        run.save(state.at(positions).grownBy(run.steps().counts().growth()));
    }

    private Result result(Map<String, Position> positions, Optional<String> whole, Optional<String> note) {
        return new Result(
                blueprint,
                whole.isPresent() ? Result.Mode.WHOLE : Result.Mode.INCREMENTAL,
                run.steps().counts(),
                Reading.watermark(positions),
                whole.or(() -> note).orElse(null),
                List.of(),
                null);
    }
}

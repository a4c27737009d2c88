package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.engine.EditWatch;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.table.Blueprint;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command.Extent;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.jspecify.annotations.Nullable;

/** Refreshes a table whose lock is held: it looks at the table, lets {@link Decision} say what is to be done, and has that done. */
public final class Refresh {
    private final Run run;
    private final State state;
    private final Design planned;

    public Refresh(Run run, State state) {
        this(run, state, Designs.of(run, state));
    }

    public Refresh(Run run, State state, Blueprint blueprint) {
        this(run, state, Design.of(run, blueprint));
    }

    private Refresh(Run run, State state, Design planned) {
        this.run = run;
        this.state = state;
        this.planned = planned;
    }

    public Result run(Extent extent) {
        Blueprint blueprint = planned.blueprint();
        State.Built built = state.built();
        if (extent instanceof Extent.Between && blueprint.batches().isEmpty()) {
            throw Problem.NOT_MICROBATCH.with();
        } else if (built == null && extent.isBackfill()) {
            throw Problem.NOT_BUILT.with();
        } else if (built == null) {
            return new Build(run, blueprint).fill(state, "the first build");
        } else if (extent instanceof Extent.Full) {
            requireRebuildAllowed(blueprint.definition(), "REFRESH … FULL");
            return new Build(run, blueprint).rebuild(state, "FULL was asked for");
        }
        state.requireWhole();
        Reading reading = Reading.of(run, blueprint, state.positions());
        Design design = variant(built, reading);
        Optional<CostChoice> costs = CostChoice.of(run, design.blueprint(), built, reading);
        Optional<Design> recomputing = costs.flatMap(
                        choice -> choice.whyRecompute(built.layout().hasHelpersOf(design.layout())))
                .filter(any -> !extent.isBackfill()
                        && (run.transaction().allowsDdl()
                                || built.layout().helpers().isEmpty())
                        && planned.columns().equals(blueprint.query().described()))
                .map(reason -> design.narrowed(run, design.blueprint().recomputing(reason)));
        return run(extent, built, reading, recomputing.orElse(design), costs);
    }

    /** The plan for this run. A source keeps the mirror that it has until its log holds every change. */
    private Design variant(State.Built built, Reading reading) {
        if (built.layout().equals(Layout.UNKNOWN) && !run.transaction().allowsDdl()) {
            // The mirrors of format 1 serve a plan with no stages, until a refresh may make the new helpers.
            Design plain =
                    Design.exactly(run, run.planner(run.engine().catalog()).withoutStages(planned.blueprint()));
            if (run.helperTables().containsAll(new HelperUpkeep(run, plain.blueprint()).wanted())) {
                return plain.with(Layout.UNKNOWN);
            }
        }
        Blueprint safe = run.avoidingBadData(planned.blueprint());
        Design design = safe.graph().hidden().size()
                        == planned.blueprint().graph().hidden().size()
                ? planned
                : Design.exactly(run, safe);
        return design.narrowed(
                run,
                safe.logging(source -> run.logs().givesImages(source)
                        && !(built.layout().has(run.helpers().mirror(source)) && reading.hasGap(source))));
    }

    private Result run(Extent extent, State.Built stored, Reading reading, Design design, Optional<CostChoice> costs) {
        Blueprint blueprint = design.blueprint();
        State.Built built = stored.with(new HelperUpkeep(run, blueprint).existing(stored.layout()));
        EditWatch.Verdict edits = new HandEdits(run, blueprint).take();
        boolean isIntact = edits == EditWatch.Verdict.UNEDITED
                && !design.storage().isEmpty()
                && design.storage().equals(built.storage())
                && !design.hasNoPages();
        long rows = isIntact ? built.rows() : run.countRows();
        List<Column> columns = Decision.wasEmptied(built, rows, kindOfRows(blueprint, design.columns()))
                ? design.columns()
                : new SchemaChange(run, blueprint).apply(design.columns());
        boolean columnsChanged = !columns.equals(design.columns());
        boolean drifted = columnsChanged || !built.logic().equals(design.logic());
        if (!drifted && new TableChecksum(run, blueprint).differs(columns)) {
            edits = EditWatch.Verdict.EDITED;
        }
        Decision decision = Decision.decide(
                built,
                new Decision.Observed(
                        design.logic(),
                        design.layout(),
                        columnsChanged,
                        design.storage(),
                        rows,
                        edits,
                        retry(blueprint)),
                kindOfRows(blueprint, columns));
        if (decision.action() == Decision.Action.FILL) {
            return new Build(run, blueprint).fill(state, "the table was emptied with plain SQL");
        } else if (drifted) {
            requireSameSources(blueprint);
            run.logs().tidy();
        }
        if (decision.action() == Decision.Action.REBUILD) {
            return new Build(run, blueprint)
                    .rekey(state, requireNonNull(decision.repair()).reason());
        }
        Repair repair = decision.repair();
        Reading read = repair == Repair.LOGIC || repair == Repair.HELPERS ? reading.ofEverything() : reading;
        if (decision.migrates()) {
            new Reshaping(run, blueprint).between(built.layout(), design.layout(), read, columns, true);
        }
        State current = state.built(new State.Built(
                design.logic(),
                design.layout(),
                columnsChanged ? run.tables().storage(run.table()) : design.storage(),
                rows,
                built.inherited(),
                built.olderRows() && repair == null,
                built.timings()));
        Update update = new Update(run, current, blueprint, columns, read, repair);
        return extent.isBackfill() ? update.backfill(extent) : update.changes(costs);
    }

    private @Nullable Repair retry(Blueprint blueprint) {
        boolean badData = run.mustRecomputeEverything(blueprint);
        boolean collided = run.mustDeleteFirst(blueprint);
        return badData
                ? Repair.BAD_DATA
                : collided ? Repair.COLLISION : run.sawSourcesMove() ? Repair.MOVING_SOURCES : null;
    }

    static Decision.Rows kindOfRows(Blueprint blueprint, List<Column> columns) {
        Options options = blueprint.definition().options();
        if (blueprint.policy().appends()
                || (blueprint.sources().isEmpty() && blueprint.specification().untracked() == null)) {
            return Decision.Rows.ACCUMULATED;
        }
        return blueprint.inputs().areExact()
                        && !options.has(Option.MERGE_UPDATE_COLUMNS)
                        && !options.has(Option.MERGE_EXCLUDE_COLUMNS)
                        && columns.equals(blueprint.query().described())
                ? Decision.Rows.DERIVED
                : Decision.Rows.WITH_HISTORY;
    }

    /** If a view now reads another name, what is known of the old one's kept or appended rows would be lost. */
    private void requireSameSources(Blueprint blueprint) {
        List<String> names = blueprint.sources().stream()
                .map(source -> run.helpers().label(source.name()))
                .toList();
        if (blueprint.graph().output().isOwnMirror()
                || names.containsAll(state.positions().keySet())) {
            return;
        }
        for (Source source : blueprint.sources()) {
            if (source.keepsDeleted()
                    && !state.positions().containsKey(run.helpers().label(source.name()))) {
                throw Problem.KEPT_ROWS_AT_RISK.with(source.name());
            }
        }
        if (!names.isEmpty() || !blueprint.mayKeepRows()) {
            new KeptRowGuard(run, state, blueprint).beforeLosingSource();
        }
    }

    public static void requireRebuildAllowed(Definition definition, String what) {
        if (definition.options().is(Option.FULL_REFRESH, "false")) {
            throw Problem.PROTECTED_HISTORY.with(what);
        }
    }
}

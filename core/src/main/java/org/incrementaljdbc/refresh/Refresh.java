package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.engine.EditWatch;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.stage.OutputStage;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Remedies;
import org.incrementaljdbc.run.Remedy;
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
    private final PreparedPlan planned;

    public Refresh(Run run, State state) {
        this(run, state, PlanCache.of(run, state));
    }

    public Refresh(Run run, State state, TablePlan plan) {
        this(run, state, PreparedPlan.of(run, plan));
    }

    private Refresh(Run run, State state, PreparedPlan planned) {
        this.run = run;
        this.state = state;
        this.planned = planned;
    }

    public Result run(Extent extent) {
        TablePlan plan = planned.plan();
        State.Built built = state.built();
        if (extent instanceof Extent.Between && plan.batches().isEmpty()) {
            throw Problem.NOT_MICROBATCH.with();
        } else if (built == null && extent.isBackfill()) {
            throw Problem.NOT_BUILT.with();
        } else if (built == null) {
            return Build.surveying(run, plan).fill(state, "the first build");
        } else if (extent instanceof Extent.Full) {
            requireRebuildAllowed(plan.definition(), "REFRESH … FULL");
            return Build.surveying(run, plan).rebuild(state, "FULL was asked for");
        }
        state.requireWhole();
        SourceReads reading = SourceReads.of(run, plan, state.positions());
        PreparedPlan prepared = variant(built, reading);
        Optional<CostChoice> costs = CostChoice.of(run, prepared.plan(), built, reading);
        Optional<PreparedPlan> recomputing = costs.flatMap(
                        choice -> choice.whyRecompute(built.layout().hasHelpersOf(prepared.layout())))
                .filter(any -> !extent.isBackfill()
                        && (run.transaction().allowsDdl()
                                || built.layout().helpers().isEmpty())
                        && planned.columns().equals(plan.query().described()))
                .map(reason -> prepared.narrowed(run, prepared.plan().recomputing(reason)));
        return run(extent, built, reading, recomputing.orElse(prepared), costs);
    }

    /** The plan for this run. A source keeps the mirror that it has until its log holds every change. */
    private PreparedPlan variant(State.Built built, SourceReads reading) {
        if (built.layout().equals(Layout.UNKNOWN) && !run.transaction().allowsDdl()) {
            // The mirrors of format 1 serve a plan with no stages, until a refresh may make the new helpers.
            PreparedPlan plain = PreparedPlan.exactly(
                    run, run.planner(run.engine().catalog()).withoutStages(planned.plan()));
            if (run.helperTables().containsAll(new HelperUpkeep(run, plain.plan()).wanted())) {
                return plain.with(Layout.UNKNOWN);
            }
        }
        TablePlan safe = run.avoidingBadData(planned.plan());
        PreparedPlan prepared =
                safe.graph().hidden().size() == planned.plan().graph().hidden().size()
                        ? planned
                        : PreparedPlan.exactly(run, safe);
        return prepared.narrowed(
                run,
                safe.logging(source -> run.logs().givesImages(source)
                        && !(built.layout().has(run.helpers().mirror(source)) && reading.hasGap(source))));
    }

    private Result run(
            Extent extent, State.Built stored, SourceReads reading, PreparedPlan prepared, Optional<CostChoice> costs) {
        TablePlan plan = prepared.plan();
        State.Built built = stored.with(new HelperUpkeep(run, plan).existing(stored.layout()));
        EditWatch.Verdict edits = new HandEdits(run, plan).take();
        boolean isIntact = edits == EditWatch.Verdict.UNEDITED
                && !prepared.storage().isEmpty()
                && prepared.storage().equals(built.storage())
                && !prepared.hasNoPages();
        long rows = isIntact ? built.rows() : run.countRows();
        List<Column> columns = Decision.wasEmptied(built, rows, kindOfRows(plan, prepared.columns()))
                ? prepared.columns()
                : new SchemaChange(run, plan).apply(prepared.columns());
        boolean columnsChanged = !columns.equals(prepared.columns());
        boolean drifted = columnsChanged || !built.logic().equals(prepared.logic());
        if (!drifted && new TableChecksum(run, plan).differs(columns)) {
            edits = EditWatch.Verdict.EDITED;
        }
        Decision decision = Decision.decide(
                built,
                new Decision.Observed(
                        prepared.logic(),
                        prepared.layout(),
                        columnsChanged,
                        prepared.storage(),
                        rows,
                        edits,
                        retry(plan)),
                kindOfRows(plan, columns));
        if (decision.action() == Decision.Action.FILL) {
            return new Build(run, plan).fill(state, "the table was emptied with plain SQL");
        } else if (drifted) {
            requireSameSources(plan);
            run.logs().tidy();
        }
        if (decision.action() == Decision.Action.REBUILD) {
            return new Build(run, plan)
                    .rekey(state, requireNonNull(decision.repair()).reason());
        }
        Repair repair = decision.repair();
        SourceReads read = repair == Repair.LOGIC || repair == Repair.HELPERS ? reading.ofEverything() : reading;
        if (decision.migrates()) {
            new LayoutChange(run, plan).between(built.layout(), prepared.layout(), read, columns, true);
        }
        State current = state.built(new State.Built(
                prepared.logic(),
                prepared.layout(),
                drifted || built.columnsRead().isEmpty()
                        ? new Fingerprints(run, plan).columnsRead()
                        : built.columnsRead(),
                columnsChanged ? run.tables().storage(run.table()) : prepared.storage(),
                rows,
                built.inherited(),
                built.olderRows() && repair == null,
                built.timings()));
        Update update = new Update(run, current, plan, columns, read, repair);
        return extent.isBackfill() ? update.backfill(extent) : update.changes(costs);
    }

    private @Nullable Repair retry(TablePlan plan) {
        Remedies remedies = run.remedies();
        OutputStage output = plan.graph().output();
        boolean badData =
                output.memory() == OutputStage.Memory.OLD_IMAGES && remedies.offer(Remedy.RECOMPUTE_EVERYTHING);
        boolean collided = output.isOwnMirror() && plan.inputs().areExact() && remedies.offer(Remedy.DELETE_FIRST);
        return badData
                ? Repair.BAD_DATA
                : collided ? Repair.COLLISION : remedies.has(Remedy.OUTRUN_WRITERS) ? Repair.MOVING_SOURCES : null;
    }

    static Decision.Rows kindOfRows(TablePlan plan, List<Column> columns) {
        Options options = plan.definition().options();
        if (plan.policy().appends()
                || (plan.sources().isEmpty() && plan.specification().untracked() == null)) {
            return Decision.Rows.ACCUMULATED;
        }
        return plan.inputs().areExact()
                        && !options.has(Option.MERGE_UPDATE_COLUMNS)
                        && !options.has(Option.MERGE_EXCLUDE_COLUMNS)
                        && columns.equals(plan.query().described())
                ? Decision.Rows.DERIVED
                : Decision.Rows.WITH_HISTORY;
    }

    /** If a view now reads another name, what is known of the old one's kept or appended rows would be lost. */
    private void requireSameSources(TablePlan plan) {
        List<String> names = plan.sources().stream()
                .map(source -> run.helpers().label(source.name()))
                .toList();
        if (plan.graph().output().isOwnMirror()
                || names.containsAll(state.positions().keySet())) {
            return;
        }
        for (Source source : plan.sources()) {
            if (source.keepsDeleted()
                    && !state.positions().containsKey(run.helpers().label(source.name()))) {
                throw Problem.KEPT_ROWS_AT_RISK.with(source.name());
            }
        }
        if (!names.isEmpty() || !plan.mayKeepRows()) {
            new KeptRowGuard(run, state, plan).beforeLosingSource();
        }
    }

    public static void requireRebuildAllowed(Definition definition, String what) {
        if (definition.options().is(Option.FULL_REFRESH, "false")) {
            throw Problem.PROTECTED_HISTORY.with(what);
        }
    }
}

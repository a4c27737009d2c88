package org.incrementaljdbc.statement;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.imports.ImportStatements;
import org.incrementaljdbc.plan.stage.AffectedKeyOutput;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.refresh.Build;
import org.incrementaljdbc.refresh.Fingerprints;
import org.incrementaljdbc.refresh.HandEdits;
import org.incrementaljdbc.refresh.HelperUpkeep;
import org.incrementaljdbc.refresh.KeptRowGuard;
import org.incrementaljdbc.refresh.LayoutChange;
import org.incrementaljdbc.refresh.Refresh;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.refresh.Schedule;
import org.incrementaljdbc.refresh.SchemaChange;
import org.incrementaljdbc.refresh.SourceReads;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.TableName;

/** ALTER: a new definition from now on, over the rows that are there. */
record Alteration(Run run) {
    Result alter(UnaryOperator<Definition> change) {
        State state = run.open();
        Definition old = run.definition(state);
        Definition definition = Deletes.inherit(change.apply(old), old);
        Model model = Model.of(definition);
        followOwner(model.definition().options());
        if (definition.imported().isPresent()) {
            return new ImportStatements(run).alter(state, old, definition);
        }
        TablePlan plan = logged(run.planNew(definition));
        if (state.built() == null || model.hasLogicOf(Model.of(old))) {
            run.save(state.defined(definition));
            if (state.built() != null) {
                run.logs().follow(plan);
            }
            return Result.nothing(plan, "no row changes").warning(model.warnings());
        }
        state.requireWhole();
        boolean unaccounted = new KeptRowGuard(run, state, plan).beforeAlter();
        boolean sameSelect =
                definition.select().normalised().equals(old.select().normalised());
        boolean isCaughtUp = true;
        if (!sameSelect && plan.graph().output() instanceof AffectedKeyOutput output && output.totals() != null) {
            // The old rows are not the new SELECT's totals, so those need a stage.
            definition = definition.overOlderRows(true);
            plan = logged(run.plan(definition));
        }
        if (sameSelect && plan.policy().appends()) {
            // Which rows have been appended is known only under the old options.
            new Refresh(run, state).run(new Command.Extent.Changes());
            state = withNewHelpers(state, plan);
        } else if (!sameSelect && comparesItself(plan) && catchesUp(state, this::comparesItself)) {
            // Without a mirror, the next refresh would take every old row for a changed one.
            definition = definition.overOlderRows(true);
            plan = logged(run.plan(definition));
            state = withNewHelpers(state, plan);
        } else if (!sameSelect && forgetsWaitingChanges(state, plan)) {
            isCaughtUp = catchesUp(state, any -> true);
            state = run.state().orElseThrow();
        }
        State.Built built = requireNonNull(state.built());
        boolean intact = run.tables().storage(run.table()).equals(built.storage());
        SchemaChange schemaChange = new SchemaChange(run, plan);
        List<Column> before = run.columnsOf(run.table());
        List<Column> columns = schemaChange.apply(before);
        state = state.at(SourceReads.disturbed(state.positions()));
        SourceReads reading = SourceReads.of(run, plan, state.positions());
        Fingerprints now = new Fingerprints(run, plan);
        Layout layout = now.layout();
        Layout stored = new HelperUpkeep(run, plan).existing(built.layout());
        boolean inherited = new LayoutChange(run, plan).between(stored, layout, reading, columns, false);
        Map<String, Position> positions =
                sameSelect ? state.positions() : reading.reachedByLiveSources(run, plan, state.positions());
        // Only a new SELECT lets old rows stay as they are. After new options, the next refresh recomputes them.
        String logic = sameSelect || !isCaughtUp || schemaChange.widensScope(before) ? "" : now.logic();
        State altered = state.defined(definition)
                .built(new State.Built(
                        logic,
                        layout,
                        now.columnsRead(),
                        intact ? now.storage() : built.storage(),
                        built.rows(),
                        built.inherited() || (inherited && KeptRowGuard.mayKeepRows(old)) || unaccounted,
                        !sameSelect || built.olderRows(),
                        built.timings()))
                .at(plan.batches()
                        .map(batches -> Schedule.ofTable(run, batches, positions))
                        .orElse(positions));
        new HandEdits(run, plan).stopIfNeedless();
        run.save(altered);
        run.logs().tidy();
        return Result.nothing(plan, "it applies from the next refresh on")
                .after(run.steps().counts(), SourceReads.watermark(altered.positions()))
                .warning(model.warnings());
    }

    /** The plan without the mirrors that logs of row images make needless. */
    private TablePlan logged(TablePlan plan) {
        run.logs().prepare(plan.sources());
        return plan.logging(run.logs()::givesImages);
    }

    /** Whether the changes of a source with a watermark are found by comparing the table itself with its SELECT. */
    private boolean comparesItself(TablePlan plan) {
        return plan.inputs().withMirrors().isEmpty()
                && plan.sources().stream()
                        .anyMatch(source -> source.watermark() != null
                                && source.isExact()
                                && !source.relation().rowVersions());
    }

    /** Whether a helper will be filled from a source as it is now. The old rows must then be as new as that. */
    private boolean forgetsWaitingChanges(State state, TablePlan plan) {
        List<Name> carriedOver =
                run.helperTables().stream().map(TableName::name).toList();
        return !plan.liveSources().isEmpty()
                || plan.inputs().withMirrors().stream()
                        .anyMatch(source -> source.isExact()
                                && state.positions().containsKey(run.helpers().label(source.name()))
                                && !carriedOver.contains(
                                        run.helpers().mirror(source).name()));
    }

    /** Refreshes the table under its old definition, unless that has other rules or no longer runs. */
    private boolean catchesUp(State state, Predicate<TablePlan> hasSameRules) {
        return run.remedies()
                .tryOldDefinition(() -> {
                    TablePlan old = run.plan(run.definition(state));
                    if (!hasSameRules.test(old)) {
                        return false;
                    }
                    new Refresh(run, state, old).run(new Command.Extent.Changes());
                    return true;
                })
                .orElse(false);
    }

    /** For a table that has just been refreshed. */
    private State withNewHelpers(State state, TablePlan plan) {
        State.Built built = requireNonNull(run.state().orElseThrow().built());
        return state.at(new Build(run, plan).replaceHelpers())
                .built(built.with(new Layout(
                        new Fingerprints(run, plan).layout().helpers(),
                        built.layout().indexes())));
    }

    /** Hands the table and its helpers to the role that {@code owner} names, and goes on as that role. */
    void followOwner(Options options) {
        for (Name owner : options.names(Option.OWNER)) {
            if (!owner.equals(run.seen().owner())) {
                run.transaction().actAsCaller();
                run.tables().requireRole(owner);
                // The next refresh installs them again, if the new owner may.
                run.logs().removeAllNow();
                List<TableName> tables = Stream.concat(
                                Stream.of(run.table(), run.helpers().state()), run.helperTables().stream())
                        .toList();
                run.act("give the table to " + owner, () -> run.tables().changeOwner(tables, owner));
                run.actAsOwner(owner);
            }
        }
    }
}

package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.incrementaljdbc.engine.EditWatch;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.table.Builder;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Carries a table over to a new name. Helpers are named after their table, so they are copied, and the old ones are
 * whole until the new ones are.
 *
 * @param former how the helpers were named
 * @param copied for each helper of the plan, the table that holds its rows, if one does
 * @param isIntact whether nothing but refreshes has written the table
 */
public record NameChange(
        State state, @Nullable Name owner, Helpers former, List<Optional<TableName>> copied, boolean isIntact) {
    /** Renames the table, which is then an ordinary one. */
    public static NameChange begin(Run run, Name to) {
        State state = run.open();
        state.requireWhole();
        State.Built built = state.built();
        boolean isIntact = run.tables().editWatch(run.helpers()).take() != EditWatch.Verdict.EDITED
                && built != null
                && built.storage().equals(run.tables().storage(run.table()));
        NameChange change =
                new NameChange(state, run.seen().owner(), run.helpers(), fittingHelpers(run, state), isIntact);
        run.tables().editWatch(run.helpers()).stop();
        run.act("rename the table", () -> {
            run.tables().dropIndexes(run.helpers());
            run.tables().unmark(run.helpers());
            run.tables().rename(run.table(), to);
        });
        run.save(state);
        return change;
    }

    private static List<Optional<TableName>> fittingHelpers(Run run, State state) {
        State.Built built = state.built();
        if (built == null || run.definition(state).imported().isPresent()) {
            return List.of();
        }
        PreparedPlan prepared = PlanCache.of(run, state);
        List<TableName> present = run.helperTables();
        List<Optional<TableName>> fitting = new HelperUpkeep(run, prepared.plan())
                .wanted().stream()
                        .map(helper -> present.stream()
                                .filter(table -> table.name().equals(helper.name())
                                        && built.layout()
                                                .hasHelpersOf(prepared.layout().keeping(List.of(helper))))
                                .findFirst())
                        .toList();
        boolean keepsRowsInHelpers =
                prepared.plan().inputs().withMirrors().stream().anyMatch(Source::keepsDeleted);
        if (keepsRowsInHelpers
                && !fitting.stream().flatMap(Optional::stream).toList().containsAll(present)) {
            throw Problem.RENAME_NEEDS_REFRESH.with();
        }
        return fitting;
    }

    /** Makes the renamed table an incremental one again. */
    public Result finish(Run run) {
        run.actAsOwner(owner);
        run.transaction().pin(state.settings());
        Definition definition = run.definition(state);
        run.transaction().vouchFor(definition.text());
        run.stateTable().reserve();
        State.Built built = state.built();
        State renamed = state.defined(definition);
        if (built == null || definition.imported().isPresent()) {
            HelperUpkeep.enlist(run);
            // Only the source can say what an imported table's key is, so its next refresh indexes it.
            renamed = built == null ? renamed : renamed.built(built.with(new Layout(List.of(), List.of())));
        } else {
            renamed = withHelpers(run, PreparedPlan.of(run, run.plan(definition)), renamed);
        }
        run.save(renamed);
        run.record(none -> state.history().at(null));
        return Result.nothing(null, "renamed");
    }

    private State withHelpers(Run run, PreparedPlan prepared, State renamed) {
        TablePlan plan = prepared.plan();
        List<TableName> wanted = new HelperUpkeep(run, plan).wanted();
        Map<TableName, TableName> originals = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(wanted.size(), copied.size()); i++) {
            TableName helper = wanted.get(i);
            copied.get(i).ifPresent(original -> originals.put(helper, original));
        }
        run.helperStore().makeRoom(List.copyOf(originals.keySet()));
        Builder builder = new Builder(run.program(), run.executor(), plan, Map.of());
        builder.copyHelpers(originals);
        builder.index(prepared.columns(), false);
        HelperUpkeep.enlist(run);
        new HandEdits(run, plan).restart();
        Map<String, Position> positions = new TreeMap<>(state.positions());
        for (Source source : plan.sources()) {
            Optional.ofNullable(positions.remove(former.label(source.name())))
                    .ifPresent(position -> positions.put(run.helpers().label(source.name()), position));
        }
        State.Built built = requireNonNull(state.built());
        return renamed.at(run.logs().inherit(plan, former.table()) ? positions : SourceReads.disturbed(positions))
                .built(new State.Built(
                        built.logic(),
                        prepared.layout().keeping(originals.keySet()),
                        built.columnsRead(),
                        isIntact ? run.tables().storage(run.table()) : built.storage() + " edited",
                        built.rows(),
                        built.inherited(),
                        built.olderRows(),
                        built.timings()));
    }
}

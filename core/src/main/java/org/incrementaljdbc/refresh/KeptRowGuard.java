package org.incrementaljdbc.refresh;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.plan.table.KeptRows;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Origin;

/**
 * Refuses a new definition that would drop rows which exist only in the table: kept, appended or adopted ones, and the
 * history of a microbatch or a dbt model. A table that has none may change freely.
 *
 * @param state as it is stored
 * @param next the plan from now on
 */
public record KeptRowGuard(Run run, State state, TablePlan next) {
    /** Whether a table of this definition may hold rows that its sources no longer give. */
    public static boolean mayKeepRows(Definition written) {
        Model model = Model.of(written);
        return written.imported()
                .map(Origin.Import::keepsDeleted)
                .orElseGet(() -> model.batch().isPresent()
                        || Strategy.of(model.definition().options()) == Strategy.MICROBATCH
                        || Deletes.keepsAny(model.definition()));
    }

    static boolean isHistory(Definition written) {
        return Strategy.of(Model.of(written).definition().options()) == Strategy.HISTORY;
    }

    /** Call it before a rebuild for CREATE OR REPLACE. The new settings are pinned afterwards. */
    public void beforeRebuild(Map<String, String> newSettings) {
        if (mayLoseRows() && (next.mayKeepRows() || !statesApply())) {
            run.transaction().pin(state.settings());
            Optional<Boolean> found = former().flatMap(this::hasKeptRows);
            run.transaction().pin(newSettings);
            if (found.orElseGet(() -> rowsOf(next).mayExist())) {
                throw Problem.WOULD_DROP_KEPT_ROWS.with(
                        "a rebuild", "change it with ALTER INCREMENTAL TABLE … AS or SET");
            }
        }
    }

    /**
     * Call it before an ALTER, which carries the rows over if the new definition keeps them too.
     *
     * @return whether the table may have rows that its mirrors do not account for
     */
    public boolean beforeAlter() {
        if (!mayLoseRows()) {
            return false;
        }
        Optional<TablePlan> old = former();
        if (!carriesOver(old) && !statesApply()) {
            String means = meansOf(run.definition(state));
            if (next.definition().options().is(Option.FULL_REFRESH, "false") && !next.mayKeepRows()) {
                throw Problem.WOULD_END_KEEPING.with(means);
            } else if (old.flatMap(this::hasKeptRows)
                    .orElseGet(() -> rowsOf(next).mayExist())) {
                throw Problem.WOULD_DROP_KEPT_ROWS.with("the new definition", means);
            }
        }
        return old.filter(was -> was.policy().appends() && !next.policy().appends())
                .isPresent();
    }

    /** Call it when a view has stopped reading a source, before the table is recomputed without that one's mirror. */
    void beforeLosingSource() {
        if (mayLoseRows() && !next.policy().appends() && rowsOf(next).mayExist()) {
            throw Problem.WOULD_DROP_KEPT_ROWS.with(
                    "a view that no longer reads one of its sources", "restore the view");
        }
    }

    /** A history table loses nothing to a new definition, since that must be one too. */
    private boolean mayLoseRows() {
        Definition old = run.definition(state);
        if (isHistory(old) && !next.isHistory()) {
            throw Problem.WOULD_ERASE_HISTORY.with();
        }
        return state.built() != null && mayKeepRows(old) && !isHistory(old);
    }

    /** An {@code apply} that the old definition had too was for another source, unless every source now has its rule. */
    private boolean statesApply() {
        return mentionsApply(next.definition())
                && (!mentionsApply(Model.of(run.definition(state)).definition())
                        || next.definition().sourceOptions().stream().allMatch(source -> source.has(Option.DELETES)));
    }

    private static boolean mentionsApply(Definition definition) {
        return definition.sourceOptions().stream().anyMatch(source -> source.is(Option.DELETES, "apply"));
    }

    private boolean carriesOver(Optional<TablePlan> old) {
        List<Source> sources = next.sources();
        if (!next.mayKeepRows()) {
            return false;
        } else if (old.isEmpty() || sources.isEmpty() || next.policy().appends()) {
            return true;
        }
        TablePlan was = old.get();
        // Rows that no mirror accounts for are told from the others by their key.
        boolean unmirrored = was.policy().appends() || was.sources().isEmpty();
        return unmirrored
                ? !next.policy().identifying().isEmpty()
                : was.sources().stream()
                        .filter(Source::keepsDeleted)
                        .allMatch(kept -> sources.stream()
                                .anyMatch(source ->
                                        source.keepsDeleted() && source.name().equals(kept.name())));
    }

    private static String meansOf(Definition old) {
        Model model = Model.of(old);
        Strategy strategy = Strategy.of(model.definition().options());
        return model.batch().isPresent()
                ? "leave it a dbt model"
                : strategy == Strategy.MICROBATCH || strategy == Strategy.APPEND
                        ? "state strategy = '" + strategy + "'"
                        : "state deletes = 'keep' for the same sources";
    }

    /** Empty if the stored SELECT may not be trusted, or no longer runs, as when a column that it reads was dropped. */
    private Optional<TablePlan> former() {
        Definition old = run.definition(state);
        State found = run.state().orElseThrow();
        return old.imported().isPresent() || run.transaction().isForged(found.definition(), found.settings())
                ? Optional.empty()
                : run.remedies().tryOldDefinition(() -> run.plan(old));
    }

    private Optional<Boolean> hasKeptRows(TablePlan old) {
        State.Built built = state.built();
        return run.remedies().tryOldDefinition(() -> rowsOf(old).exist(built != null && built.inherited()));
    }

    private KeptRows rowsOf(TablePlan plan) {
        return new KeptRows(
                run.helpers(),
                plan,
                table -> run.engine()
                        .catalog()
                        .relation(table)
                        .map(Relation::columns)
                        .orElse(List.of()),
                query -> run.session().first(query, row -> true).isPresent());
    }
}

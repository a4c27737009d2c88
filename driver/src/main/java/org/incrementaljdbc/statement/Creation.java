package org.incrementaljdbc.statement;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.imports.ImportStatements;
import org.incrementaljdbc.plan.spec.EffectiveOptions;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.refresh.Build;
import org.incrementaljdbc.refresh.KeptRowGuard;
import org.incrementaljdbc.refresh.Refresh;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.refresh.SchemaChange;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;

/**
 * CREATE, with OR REPLACE, IF NOT EXISTS and {@code adopt}.
 *
 * @param settings the caller's
 */
record Creation(Run run, Map<String, String> settings) {
    Result create(Command.Create create) {
        Definition written = create.definition().named(run.table());
        Result result = create(
                create,
                run.session().defaults().compares()
                        ? written.withDefaults(Map.of(Option.TRACKING, Tracker.Logging.REFUSED))
                        : written);
        return result.mode() == Result.Mode.REBUILT
                ? run.logs().triggersNote().map(result::noting).orElse(result)
                : result;
    }

    private Result create(Command.Create create, Definition definition) {
        Model model = Model.of(definition);
        Tables.Existing seen = run.seen();
        if (seen.isIncremental()) {
            return switch (create.ifExists()) {
                case FAIL -> throw Problem.ALREADY_EXISTS.with();
                case SKIP -> Result.nothing(null, "it already exists");
                case REPLACE -> replace(definition, create.withData()).warning(model.warnings());
            };
        }
        Options options = model.definition().options();
        if (seen.exists() && !(seen.isTable() && options.is(Option.ADOPT, "true"))) {
            throw Problem.ORDINARY_TABLE.with(
                    definition.imported().isPresent()
                            ? "Drop it, or choose another name with AS"
                            : "Drop it, choose another name, or take a table over with adopt = true");
        }
        State state = new State(definition.text(), settings, null, Map.of()).defined(definition);
        if (seen.hasState()) {
            new Removal(run).lock();
            new Removal(run).dropLeftovers();
        }
        Optional<Name> owner = options.names(Option.OWNER).stream().findFirst();
        if (seen.exists()) {
            owner.ifPresent(role ->
                    run.act("give the table to " + role, () -> run.tables().changeOwner(List.of(run.table()), role)));
        }
        Optional<Name> role = owner.or(() -> Optional.ofNullable(
                seen.exists() ? run.tables().existing(run.helpers()).owner() : null));
        role.ifPresent(run.tables()::requireRole);
        run.actAsOwner(role.orElse(null));
        if (definition.imported().isPresent()) {
            return new ImportStatements(run).create(definition, settings);
        }
        run.transaction().pin(state.settings());
        Build build = Build.surveying(run, run.planNew(definition));
        if (run.writes()) {
            run.stateTable().reserve();
        }
        return (seen.exists() ? build.adopt(state) : build.create(state, create.withData())).warning(model.warnings());
    }

    private Result replace(Definition written, boolean withData) {
        State stored = run.lock();
        State state =
                run.transaction().isForged(stored.definition(), stored.settings()) ? cleansed(stored, written) : stored;
        Definition old = run.definition(state);
        Definition definition = Deletes.inherit(written, old);
        new Alteration(run).followOwner(Model.of(definition).definition().options());
        if (definition.imported().isPresent()) {
            return new ImportStatements(run).again(definition, state);
        }
        boolean sameLogic = hasLogicOf(definition, old, state.settings());
        Map<String, String> pinned = sameLogic ? state.settings() : settings;
        run.transaction().pin(pinned);
        definition = sameLogic ? definition : definition.overOlderRows(false);
        TablePlan plan = run.planNew(definition);
        // The same text is new logic too once its * stands for other columns.
        if (!sameLogic
                || (state.built() != null && new SchemaChange(run, plan).isRefused(run.columnsOf(run.table())))) {
            return rebuild(state, definition, plan, pinned, withData);
        }
        State restated = state.defined(definition);
        if (!definition.text().equals(old.text())) {
            run.logs().follow(plan);
        }
        if (!withData) {
            run.save(restated);
            return Result.nothing(plan, "WITH NO DATA, and no change of logic");
        }
        return new Refresh(run, restated, plan).run(new Command.Extent.Changes());
    }

    private Result rebuild(
            State state, Definition definition, TablePlan plan, Map<String, String> pinned, boolean withData) {
        Definition old = run.definition(state);
        if (state.built() != null) {
            Refresh.requireRebuildAllowed(Model.of(old).definition(), "CREATE OR REPLACE with new logic");
            if (KeptRowGuard.mayKeepRows(old)) {
                Refresh.requireRebuildAllowed(plan.definition(), "CREATE OR REPLACE with new logic");
            }
        }
        new KeptRowGuard(run, state, plan).beforeRebuild(pinned);
        State replaced = new State(definition.text(), pinned, state.built(), Map.of()).defined(definition);
        return withData
                ? Build.surveying(run, plan).rebuild(replaced, "its logic changed")
                : Build.postpone(run, plan, replaced);
    }

    /** With the caller's settings. An IMPORT also inherits options, so there the stored text goes too. */
    private State cleansed(State forged, Definition definition) {
        State bare = definition.imported().isPresent()
                ? new ImportStatements(run).stated(definition, settings)
                : new State(forged.definition(), settings, null, Map.of());
        return new State(bare.definition(), bare.settings(), forged.built(), forged.positions())
                .withDefaults(forged.defaults());
    }

    /** Stating a default, or moving an option to its source, is no change, and must not cost the table its kept rows. */
    private boolean hasLogicOf(Definition definition, Definition old, Map<String, String> stored) {
        Model model = Model.of(definition);
        Model former = Model.of(old);
        if (model.hasLogicOf(former)) {
            return readsSameSources(definition, stored);
        } else if (old.imported().isPresent()) {
            return false;
        }
        State found = run.state().orElseThrow();
        if (run.transaction().isForged(found.definition(), found.settings())) {
            // The old text may be anyone's, so it is not evaluated. A refresh keeps the rows, and finds any new logic
            // itself.
            run.transaction().pin(stored);
            return model.hasSqlOf(former)
                    || Column.names(run.columnsOf(run.table()))
                            .equals(Column.names(run.plan(definition).query().columns()));
        } else if (!model.hasSqlOf(former) || !readsSameSources(definition, stored)) {
            return false;
        }
        run.transaction().pin(stored);
        EffectiveOptions meaning = EffectiveOptions.of(run.plan(definition).specification());
        try {
            return meaning.equals(EffectiveOptions.of(run.plan(old).specification()));
        } catch (Refusal oldOptionsNoLongerFit) {
            return false;
        }
    }

    /** The same text is new logic if another search path makes it mean other tables. */
    private boolean readsSameSources(Definition definition, Map<String, String> stored) {
        if (Objects.equals(settings.get(Transaction.SEARCH_PATH), stored.get(Transaction.SEARCH_PATH))) {
            return true;
        }
        Function<Map<String, String>, TablePlan> under = pinned -> {
            run.transaction().pin(pinned);
            return run.plan(definition);
        };
        // Under the old path, the SELECT may not run at all.
        if (!tablesUnder(settings, definition).equals(tablesUnder(stored, definition))) {
            return false;
        }
        TablePlan now = under.apply(settings);
        return !(now.root() instanceof Rel.Opaque)
                && now.logic().equals(under.apply(stored).logic());
    }

    private List<Optional<TableName>> tablesUnder(Map<String, String> pinned, Definition definition) {
        run.transaction().pin(pinned);
        Catalog catalog = run.engine().catalog();
        return TableReferences.in(
                        Model.of(definition).definition().select().text(),
                        run.dialect().rules())
                .stream()
                .map(name -> catalog.relation(name).map(Relation::name))
                .toList();
    }
}

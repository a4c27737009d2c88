package org.incrementaljdbc.refresh;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Builder;
import org.incrementaljdbc.plan.Migration;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.Definition;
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
        Definition definition = change.apply(old);
        Model model = Model.of(definition);
        followOwner(model.definition().options());
        Blueprint blueprint = run.design(definition);
        State.Built built = state.built();
        State altered = state.defined(definition.text());
        if (built == null || model.hasLogicOf(Model.of(old))) {
            run.save(altered);
            return Result.nothing(blueprint, "no row changes").warning(model.warnings());
        }
        Fingerprints fingerprints = new Fingerprints(run, blueprint);
        if (blueprint.policy().appends()
                && definition.select().normalised().equals(old.select().normalised())) {
            // Which rows have been appended is known only under the old options, so they are brought up to date first.
            new Refresh(run, state).run(new Command.Extent.Changes());
            altered = altered.at(new Build(run, blueprint).replaceHelpers());
            built = new State.Built(
                    built.logic(),
                    fingerprints.helpers(),
                    built.indexes(),
                    built.storage(),
                    built.rows() + run.steps().counts().growth());
        }
        Reading reading = Reading.of(run, blueprint, altered.positions());
        migrate(blueprint, built, reading, new SchemaChange(run, blueprint).apply(), false);
        run.save(altered.built(new State.Built(
                fingerprints.logic(), fingerprints.helpers(), fingerprints.indexes(), built.storage(), built.rows())));
        return Result.nothing(blueprint, "it applies from the next refresh on")
                .after(run.steps().counts(), Reading.watermark(altered.positions()))
                .warning(model.warnings());
    }

    /**
     * Gives the helpers and indexes the shape that the blueprint needs.
     *
     * @param recomputing whether the whole table is about to be made equal to what the helpers hold
     */
    void migrate(Blueprint blueprint, State.Built built, Reading reading, List<Column> columns, boolean recomputing) {
        Fingerprints fingerprints = new Fingerprints(run, blueprint);
        if (!built.helpers().equals(fingerprints.helpers())) {
            Map<TableName, List<Column>> old = new LinkedHashMap<>();
            run.helperTables()
                    .forEach(table -> old.put(
                            table,
                            run.engine().catalog().relation(table).orElseThrow().columns()));
            Migration migration = new Migration(run.plan(), blueprint, reading.windows());
            migration.atRisk(old).filter(source -> recomputing).ifPresent(source -> {
                throw Problem.KEPT_ROWS_AT_RISK.with(source.name());
            });
            migration.from(old);
            run.act("close the helper tables to other roles", () -> run.tables().close(run.helperTables()));
        }
        if (!built.indexes().equals(fingerprints.indexes())) {
            run.act("drop the old indexes", () -> run.tables().dropIndexes(run.helpers()));
            new Builder(run.plan(), blueprint, Map.of()).index(columns, true);
        }
    }

    /** Hands the table and its helpers to the role that {@code owner} names, and goes on as that role. */
    void followOwner(Options options) {
        for (Name owner : options.names(Option.OWNER)) {
            if (!owner.equals(run.seen().owner())) {
                run.transaction().actAsCaller();
                run.tables().requireRole(owner);
                List<TableName> tables = Stream.concat(
                                Stream.of(run.table(), run.helpers().state()), run.helperTables().stream())
                        .toList();
                run.act("give the table to " + owner, () -> run.tables().changeOwner(tables, owner));
                run.transaction().actAs(owner);
            }
        }
    }
}

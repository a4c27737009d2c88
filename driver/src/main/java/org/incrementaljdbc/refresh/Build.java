package org.incrementaljdbc.refresh;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.Builder;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.TableName;

/** Computes a table from nothing: for the first time, or again. */
final class Build {
    private final Run run;
    private final Blueprint blueprint;
    private final Reading reading;
    private final Builder builder;
    private final Map<String, Position> positions;

    Build(Run run, Blueprint blueprint) {
        this.run = run;
        this.blueprint = blueprint;
        reading = Reading.of(run, blueprint, Map.of());
        positions = blueprint.route() instanceof Route.Periods periods
                ? Microbatch.afterAll(run, blueprint, periods)
                : reading.next();
        builder = new Builder(run.plan(), blueprint, reading.windows());
    }

    /** Makes the table, its helpers and its state. */
    Result create(State state, boolean withData) {
        boolean inBatches = withData && blueprint.route() instanceof Route.Periods;
        builder.createHelpers(withData);
        builder.createTable(withData && !inBatches);
        enlist();
        if (!withData) {
            run.save(state);
            return Result.nothing(blueprint, "WITH NO DATA: the first refresh builds it");
        }
        long rows = run.writes() ? run.countRows() : 0;
        run.steps().add(new Counts(rows, 0, 0));
        if (inBatches) {
            State empty = save(state.at(Map.of()), rows);
            return Microbatch.start(run, blueprint, empty, result("the first build"), null);
        }
        save(state.at(positions), rows);
        return result("the first build");
    }

    /** Takes over a table that someone else built. */
    Result adopt(State state) {
        List<Column> columns = new SchemaChange(run, blueprint).apply();
        builder.createHelpers(true);
        enlist();
        builder.index(columns, true);
        if (!(blueprint.route() instanceof Route.Batch || blueprint.route() instanceof Route.Periods)) {
            builder.takeOver(columns);
        }
        State adopted = save(
                state.at(
                        blueprint.route() instanceof Route.Periods periods
                                ? Microbatch.afterAdopted(run, blueprint, periods)
                                : positions),
                run.countRows());
        return blueprint.route().sources().isEmpty() && !(blueprint.route() instanceof Route.Whole)
                ? new Refresh(run, adopted, blueprint).changes(columns, reading, Optional.empty())
                : result("the table was adopted");
    }

    /** Computes an existing table again, dropping kept rows. */
    Result rebuild(State state, String reason) {
        State.Built built = state.built();
        Fingerprints fingerprints = new Fingerprints(run, blueprint);
        if (built != null && built.helpers().equals(fingerprints.helpers())) {
            builder.reloadHelpers();
        } else {
            replaceHelpers();
        }
        List<Column> columns = blueprint.query().described();
        if (built != null
                && built.indexes().equals(fingerprints.indexes())
                && run.columnsOf(run.table()).equals(columns)) {
            builder.overwrite();
        } else {
            TableName rows = builder.stageAll();
            run.act("replace the table's columns and rows", () -> {
                long old = run.countRows();
                run.tables().dropIndexes(run.helpers());
                run.tables().replaceContents(run.helpers(), rows);
                run.steps().add(new Counts(run.countRows(), 0, old));
            });
            builder.index(columns, false);
        }
        save(state.at(positions), run.countRows());
        return result(reason);
    }

    /** Fills new helpers from the sources as they are, and returns the positions that go with them. */
    Map<String, Position> replaceHelpers() {
        new Removal(run).dropHelperTables();
        builder.createHelpers(true);
        run.act("close the helper tables to other roles", () -> run.tables().close(run.helperTables()));
        return positions;
    }

    private void enlist() {
        run.act("mark the table, create its state, and close the helper tables to other roles", () -> {
            run.tables().mark(run.helpers());
            run.stateTable().create();
            run.tables()
                    .close(Stream.concat(
                                    run.helperTables().stream(),
                                    Stream.of(run.helpers().state()))
                            .toList());
        });
    }

    private State save(State state, long rows) {
        State built = state.built(new Fingerprints(run, blueprint).built(rows));
        run.save(built);
        return built;
    }

    private Result result(String reason) {
        String why = blueprint.route() instanceof Route.Whole whole ? reason + "; " + whole.reason() : reason;
        return new Result(
                blueprint,
                Result.Mode.REBUILT,
                run.steps().counts(),
                Reading.watermark(positions),
                why,
                List.of(),
                null);
    }
}

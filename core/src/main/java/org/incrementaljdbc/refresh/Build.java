package org.incrementaljdbc.refresh;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.table.Builder;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Counts;
import org.incrementaljdbc.run.ProgramExecutor;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.Timings;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.TableName;

/** Computes a table from nothing: for the first time, or again. */
public final class Build {
    private final Run run;
    private final TablePlan plan;
    private final SourceReads reading;
    private final Builder builder;

    public Build(Run run, TablePlan planned) {
        this.run = run;
        reading = SourceReads.of(run, planned, Map.of());
        plan = run.avoidingBadData(planned).logging(run.logs()::givesImages);
        builder = new Builder(run.program(), run.executor(), plan, reading.ranges());
    }

    /** A build whose plan suits the rows that the sources have now. */
    public static Build surveying(Run run, TablePlan planned) {
        return new Build(run, new FilterSurvey(run).of(planned));
    }

    /** Makes the table, its helpers and its state. */
    public Result create(State state, boolean withData) {
        Optional<Schedule> schedule = withData ? schedule() : Optional.empty();
        new HelperUpkeep(run, plan).makeRoom();
        builder.createHelpers(withData);
        builder.createTable(withData && schedule.isEmpty());
        enlist();
        if (!withData) {
            return postpone(run, plan, state);
        } else if (schedule.isPresent()) {
            return inBatches(schedule.get(), state, "the first build");
        }
        // Rows that the statement which made the table put in it have not been counted.
        long written = run.steps().counts().inserted();
        long rows = written > 0 || !run.writes()
                ? written
                : run.executor().count(run.dialect().quote(run.table())).orElseThrow();
        run.steps().add(new Counts(rows - written, 0, 0));
        State built = save(state.at(reading.reached(run, plan)), rows, false);
        PlanCache.anticipate(run, built, plan);
        return result(built, "the first build");
    }

    /** The same for an import. Its table has just been made and loaded, with no index to keep up. */
    public Result complete(State state, long rows) {
        builder.index(plan.query().columns(), !plan.policy().keyIsProven());
        run.dialect().analyze(run.table()).forEach(run.steps()::accept);
        enlist();
        run.steps().add(new Counts(rows, 0, 0));
        return result(save(state, rows, false), "the first build");
    }

    /** WITH NO DATA. */
    public static Result postpone(Run run, TablePlan plan, State state) {
        run.logs().needNone();
        run.save(new State(state.definition(), state.settings(), null, Map.of()).withDefaults(state.defaults()));
        return Result.nothing(plan, "WITH NO DATA: the next refresh builds it");
    }

    /** Takes over a table that someone else built. */
    public Result adopt(State state) {
        List<Column> columns = new SchemaChange(run, plan).apply();
        new HelperUpkeep(run, plan).makeRoom();
        builder.createHelpers(true);
        enlist();
        try {
            builder.index(columns, true);
        } catch (Refusal e) {
            throw e.during("it cannot be adopted with the rows that it has");
        }
        if (plan.specification().batch() != null || plan.batches().isPresent()) {
            Map<String, Position> positions = plan.batches()
                    .map(batches -> Schedule.ofTable(run, batches, Map.of()))
                    .orElse(Map.of());
            State adopted = save(state.at(positions), run.countRows(), false);
            return new Update(run, adopted, plan, columns, reading, null).changes(Optional.empty());
        }
        boolean inherited = builder.takeOver(columns);
        return result(save(state.at(reading.reached(run, plan)), run.countRows(), inherited), "the table was adopted");
    }

    /** Like {@link #rebuild}, but a microbatch that has no rows to lose commits as it goes. */
    Result fill(State state, String reason) {
        if (plan.batches().isEmpty() || run.countRows() > 0 || !keepsColumns()) {
            return rebuild(state, reason);
        }
        Schedule schedule = schedule().orElseThrow();
        if (!keepsIndexes(state)) {
            replaceHelpers();
            dropIndexes();
            builder.index(run.columnsOf(run.table()), false);
        }
        return inBatches(schedule, state, reason);
    }

    /** Computes an existing table again, dropping kept rows. */
    public Result rebuild(State state, String reason) {
        return rebuild(state, reason, isAdopted());
    }

    /** The same after a source's keys have changed. The old rows may repeat the new key, and those that are still right stay. */
    Result rekey(State state, String reason) {
        return rebuild(state, reason, true);
    }

    private Result rebuild(State state, String reason, boolean inPlace) {
        new HandEdits(run, plan).restart();
        builder.emptyLogs();
        Optional<Map<String, Position>> scheduled = plan.batches().map(batches -> Schedule.ofWhole(run, batches));
        State.Built built = state.built();
        List<Layout.Table> wanted = new Fingerprints(run, plan).layout().helpers();
        if (built != null
                && built.layout().helpers().equals(wanted)
                && new HelperUpkeep(run, plan)
                        .existing(built.layout())
                        .helpers()
                        .equals(wanted)) {
            builder.reloadHelpers();
        } else {
            replaceHelpers();
        }
        if (plan.isHistory()) {
            addVersions(state);
        } else if (keepsColumns() && keepsIndexes(state)) {
            builder.overwrite(run.columnsOf(run.table()));
        } else if (inPlace && keepsColumns()) {
            dropIndexes();
            builder.overwriteUnderNewKey(run.columnsOf(run.table()));
        } else {
            replaceContents(builder.stageAll());
        }
        // Only now is it known whether a source was written while it was read.
        Map<String, Position> positions = scheduled.orElseGet(() -> reading.reached(run, plan));
        return result(save(state.at(positions), run.countRows(), false), reason);
    }

    /** Nothing here erases a history. A table that has none yet starts one. */
    private void addVersions(State state) {
        List<Column> columns = run.columnsOf(run.table());
        if (run.state().isPresent() && !KeptRowGuard.isHistory(run.definition(run.found())) && !isAdopted()) {
            replaceContents(builder.stageModel());
            builder.overwrite(plan.target().tableColumns());
            return;
        }
        columns = new SchemaChange(run, plan).apply(columns);
        if (!keepsIndexes(state)) {
            dropIndexes();
            builder.index(columns, false);
        }
        builder.overwrite(columns);
    }

    private boolean keepsIndexes(State state) {
        State.Built built = state.built();
        return built != null
                && built.layout()
                        .indexes()
                        .equals(new Fingerprints(run, plan).layout().indexes());
    }

    /** An adopted table has its own order and types, and may be partitioned on them. */
    private boolean keepsColumns() {
        List<Column> columns = run.columnsOf(run.table());
        List<Column> wanted = plan.query().described();
        return isAdopted()
                ? ColumnChanges.between(columns, wanted, run.dialect().rules()).keepsNames()
                : columns.equals(wanted);
    }

    private boolean isAdopted() {
        return plan.definition().options().is(Option.ADOPT, "true");
    }

    private void dropIndexes() {
        run.act("drop the old indexes", () -> run.tables().dropIndexes(run.helpers()));
    }

    private void replaceContents(TableName rows) {
        run.act("replace the table's columns and rows", () -> {
            long old = run.countRows();
            run.tables().dropIndexes(run.helpers());
            run.tables().replaceContents(run.helpers(), rows);
            run.steps().add(new Counts(run.countRows(), 0, old));
        });
        builder.index(plan.query().described(), false);
    }

    /** Fills new helpers from the sources as they are, and returns the positions that go with them. */
    public Map<String, Position> replaceHelpers() {
        run.dropHelperTables();
        new HelperUpkeep(run, plan).makeRoom();
        builder.createHelpers(true);
        new HelperUpkeep(run, plan).close();
        return reading.reached(run, plan);
    }

    private Optional<Schedule> schedule() {
        return plan.batches().map(batches -> Schedule.ofQuery(run, batches));
    }

    private Result inBatches(Schedule schedule, State state, String reason) {
        State empty = save(state.at(Map.of()), 0, false);
        return new Microbatch(schedule, empty, false).start(run, result(empty, reason));
    }

    private State save(State state, long rows, boolean inherited) {
        // A table that is its own mirror has a row for each of the query's.
        Map<TableName, Long> counted =
                plan.graph().output().isOwnMirror() && plan.inputs().areExact()
                        ? Map.of(plan.sources().get(0).name(), rows)
                        : Map.of();
        Fingerprints fingerprints = new Fingerprints(run, plan);
        Definition surveyed =
                run.definition(state).withSelectiveFilters(plan.definition().selectiveFilters());
        State built = state.withDefaults(surveyed.defaults())
                .at(SourceReads.counted(state.positions(), run.helpers(), counted))
                .built(new State.Built(
                        fingerprints.logic(),
                        fingerprints.layout(),
                        fingerprints.columnsRead(),
                        fingerprints.storage(),
                        rows,
                        inherited,
                        false,
                        timings(state)));
        run.save(built);
        run.logs().tidy();
        return built;
    }

    /** Filling the mirrors is no part of a recompute. A measured one is a better guide than a build, if the SELECT is the same. */
    private Timings timings(State state) {
        State.Built old = state.built();
        return old != null && old.timings().incremental() > 0 && old.logic().equals(new Fingerprints(run, plan).logic())
                ? old.timings()
                : Timings.ofBuild(Math.max(
                        1,
                        run.executor().runs().stream()
                                .filter(part -> !part.name().equals(Builder.MIRRORS))
                                .map(ProgramExecutor.Timed::time)
                                .reduce(Duration.ZERO, Duration::plus)
                                .toMillis()));
    }

    private Result result(State state, String reason) {
        String why = plan.whyWhole().map(whole -> reason + "; " + whole).orElse(reason);
        return new Result(
                plan,
                Result.Mode.REBUILT,
                run.steps().counts(),
                SourceReads.watermark(state.positions()),
                why,
                List.of(),
                null);
    }

    private void enlist() {
        HelperUpkeep.enlist(run);
        new HandEdits(run, plan).restart();
    }
}

package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.input.ImageUse;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.stage.OutputStage;
import org.incrementaljdbc.plan.stage.RefreshContext;
import org.incrementaljdbc.plan.table.Backfill;
import org.incrementaljdbc.plan.table.Batches;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.plan.write.Conversions;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.StartOver;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command.Extent;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Brings a table whose helpers are in order up to date, or backfills a part of it.
 *
 * @param columns those that the table has
 * @param repair why every row is to be recomputed, if it is
 */
record Update(
        Run run,
        State state,
        TablePlan plan,
        List<Column> columns,
        SourceReads reading,
        @Nullable Repair repair) {
    private static final String CANCELLED = "57014";

    /** @param costs empty if the table has no choice between applying changes and recomputing */
    Result changes(Optional<CostChoice> costs) {
        Optional<Batches> batches = plan.batches();
        if (batches.isPresent()) {
            return new Microbatch(Schedule.recent(run, batches.get(), state), state, false)
                    .start(run, result(state.positions(), Optional.empty(), Optional.empty()));
        }
        Optional.ofNullable(plan.specification().batch()).ifPresent(this::checkBatch);
        Duration before = run.session().time();
        Map<TableName, ReadRange> ranges = new QuietSources(run, state).narrow(plan.sources(), reading);
        // A repair, a new log or a gap in one says nothing of either way's usual time.
        Optional<CostChoice> timed = costs.filter(any -> run.writes()
                && repair == null
                && !reading.startsLog(state.positions())
                && plan.liveSources().stream().noneMatch(reading::hasGap));
        boolean recomputes = plan.whyWhole().isPresent();
        Optional<String> whole = timed.filter(any -> !recomputes)
                .flatMap(CostChoice::limit)
                .map(limit -> refreshWithin(limit, ranges))
                .orElseGet(() -> refresh(ranges));
        long millis = run.session().time().minus(before).toMillis();
        State.Built built = requireNonNull(state.built());
        save(
                state.built(built.with(
                        timed.map(choice -> choice.after(millis, recomputes)).orElse(built.timings()))),
                SourceReads.counted(
                        reading.reached(run, plan),
                        run.helpers(),
                        run.executor().sourceSizes()));
        Optional<Repair> repaired = Optional.ofNullable(repair);
        return result(
                reading.next(),
                repaired.filter(cause -> !cause.isPrecaution())
                        .map(Repair::reason)
                        .or(() -> whole),
                repaired.map(Repair::reason)
                        .or(reading::whyCompared)
                        .or(() -> SourceReads.delay(state.positions(), reading.next())));
    }

    private Optional<String> refreshWithin(Duration limit, Map<TableName, ReadRange> ranges) {
        long start = System.nanoTime();
        run.transaction().limitStatements(limit);
        try {
            Optional<String> whole = refresh(ranges);
            run.transaction().limitStatements(Duration.ZERO);
            return whole;
        } catch (DatabaseFailure e) {
            boolean timedOut = e.sqlState().equals(CANCELLED)
                    && !run.session().isStopped()
                    && System.nanoTime() - start >= limit.toNanos();
            throw timedOut ? StartOver.tooSlow() : e;
        }
    }

    /** Returns why the SELECT ran again over whole sources, if it did for any cause but the repair. */
    private Optional<String> refresh(Map<TableName, ReadRange> ranges) {
        return run.executor().batching(() -> runStages(ranges));
    }

    private Optional<String> runStages(Map<TableName, ReadRange> ranges) {
        Set<TableName> unchanged = ranges.entrySet().stream()
                .filter(range -> range.getValue().feed() instanceof Feed.Empty)
                .map(Map.Entry::getKey)
                .collect(toSet());
        SourceChanges changes = SourceChanges.find(
                run.program(),
                run.executor(),
                plan.inputs(),
                ranges,
                source -> repair == null ? plan.graph().useOfImages(source, unchanged) : ImageUse.NONE);
        Optional<Access> access = access(changes);
        access.ifPresent(way -> run.dialect().prefer(way, true).forEach(run.steps()::accept));
        Optional<String> whole = plan.graph().output().refresh(context(ranges, repair != null), changes);
        access.ifPresent(way -> run.dialect().prefer(way, false).forEach(run.steps()::accept));

        List<Source> live = plan.liveSources();
        Optional<String> gap = live.stream()
                .filter(source -> changes.unknown().contains(source.name()))
                .findFirst()
                .map(source -> "the change log of " + source.name() + " does not hold every change");
        if (repair == null
                && gap.isEmpty()
                && !live.isEmpty()
                && !changes.isEmpty()
                && run.logs().sourcesMoved()) {
            throw StartOver.sourcesMoved();
        }
        return whole.or(() -> gap.filter(any -> repair == null));
    }

    private Optional<Access> access(SourceChanges changes) {
        boolean joinsChanges = plan.graph().output().memory() == OutputStage.Memory.OLD_IMAGES;
        if (repair != null
                || (!changes.unknown().isEmpty()
                        && (joinsChanges || plan.whyWhole().isPresent()))) {
            return Optional.of(Access.MANY_ROWS);
        }
        return Optional.of(Access.FEW_ROWS).filter(any -> joinsChanges && !changes.isEmpty());
    }

    /** A model's block may give a column another type than the rest of the model does. No value may suffer from that. */
    private void checkBatch(String select) {
        for (Column column : run.engine().catalog().describe(select)) {
            int found = run.dialect().rules().indexOf(Column.names(columns), column.name());
            if (found >= 0 && !plan.query().described().contains(column)) {
                run.steps()
                        .accept(Conversions.check(
                                run.dialect(),
                                "(\n" + select + "\n)",
                                column,
                                columns.get(found).type()));
            }
        }
    }

    Result backfill(Extent extent) {
        if (extent instanceof Extent.Between between) {
            return new Microbatch(Schedule.between(run, plan.batches().orElseThrow(), state, between), state, true)
                    .start(run, backfilled());
        }
        // Without these changes the repair would be forgotten, a row appended twice, or a stage left behind its live
        // sources.
        boolean takesAll = repair != null || plan.graph().output().memory() == OutputStage.Memory.LOOKBACK;
        Map<TableName, ReadRange> ranges = new HashMap<>();
        for (Source source : plan.sources()) {
            ReadRange range =
                    requireNonNull(reading.ranges().get(source.name())).unmoved();
            ranges.put(source.name(), takesAll || plan.liveSources().contains(source) ? range : range.emptied());
        }
        if (takesAll || !plan.liveSources().isEmpty()) {
            refresh(ranges);
        }
        new Backfill(context(ranges, false), plan).where(((Extent.Where) extent).predicate());
        save(state, reading.reachedByLiveSources(run, plan, SourceReads.disturbed(state.positions())));
        return backfilled();
    }

    private RefreshContext context(Map<TableName, ReadRange> ranges, boolean everything) {
        return new RefreshContext(
                run.program(),
                run.executor(),
                plan.graph(),
                plan.inputs(),
                plan.target(),
                columns,
                ranges,
                everything,
                requireNonNull(state.built()).inherited(),
                state.built().olderRows());
    }

    private void save(State saved, Map<String, Position> positions) {
        run.save(saved.at(positions).grownBy(run.steps().counts().growth()));
    }

    private Result backfilled() {
        return result(state.positions(), Optional.empty(), Optional.of("a backfill"));
    }

    private Result result(Map<String, Position> positions, Optional<String> whole, Optional<String> note) {
        return new Result(
                plan,
                whole.isPresent() ? Result.Mode.WHOLE : Result.Mode.INCREMENTAL,
                run.steps().counts(),
                SourceReads.watermark(positions),
                whole.or(() -> note).orElse(null),
                List.of(),
                null);
    }
}

package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.plan.AsOf;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.run.Remedy;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.Timings;
import org.incrementaljdbc.syntax.Option;

/** Puts one refresh's facts to the {@link CostModel}. */
record CostChoice(Run run, TablePlan plan, Timings timings, SourceReads reading) {
    /** Cost never changes the rows, so a table that has anything which its sources lack has no choice. */
    static Optional<CostChoice> of(Run run, TablePlan plan, State.Built built, SourceReads reading) {
        boolean isAuto = plan.definition()
                .options()
                .choice(Option.REFRESH_MODE)
                .map("auto"::equals)
                .orElse(!run.session().defaults().alwaysIncremental());
        boolean isFree = isAuto
                && !built.olderRows()
                && !plan.sources().isEmpty()
                && plan.whyWhole().isEmpty()
                && plan.root().scans().stream().map(Rel.Scan::name).allMatch(plan.inputs()::tracks)
                && Refresh.kindOfRows(plan, plan.query().described()) == Decision.Rows.DERIVED;
        // To compare a source with a table that is its own mirror is to recompute it.
        boolean waysDiffer = !plan.graph().output().isOwnMirror()
                || !reading.ranges().values().stream().allMatch(ReadRange::isEverything);
        return Optional.of(new CostChoice(run, plan, built.timings(), reading)).filter(any -> isFree && waysDiffer);
    }

    /** Why this refresh should run the whole SELECT and keep no helpers, if it should. */
    Optional<String> whyRecompute(boolean hasHelpers) {
        if (run.remedies().has(Remedy.RECOMPUTE_FOR_SPEED)) {
            return Optional.of("applying the changes was stopped once it took longer than a recompute");
        } else if (isIdle() || (!run.transaction().allowsDdl() && needsHelpers())) {
            // Helpers that were given up come back when there are changes to apply, and tables can be made.
            return Optional.of("its helpers are not kept").filter(any -> !hasHelpers);
        }
        return CostModel.whyRecompute(
                        timings, waiting(), plan.sources().stream().noneMatch(this::isUnsized))
                .or(() -> CostModel.whyNotCompare(timings, comparedRows()));
    }

    /** How long one statement that applies changes may take. */
    Optional<Duration> limit() {
        return CostModel.limit(timings).filter(any -> waiting().stream().anyMatch(CostModel.Waiting::isLarge));
    }

    /** The timings after a refresh that took so long. */
    Timings after(long millis, boolean recomputed) {
        long images = CostModel.images(waiting());
        if (run.remedies().has(Remedy.RECOMPUTE_FOR_SPEED)) {
            return CostModel.afterTimeout(timings, millis, images);
        } else if (isIdle()) {
            return timings;
        }
        if (recomputed) {
            return CostModel.afterRecompute(timings, millis);
        }
        Timings known = CostModel.isInDoubt(timings, millis) && isWorthTiming()
                ? CostModel.afterTiming(timings, millis, timeOfRecompute(millis))
                : timings;
        return CostModel.afterIncremental(known, millis, images, CostModel.isLoss(known, millis) && isWorthTiming());
    }

    private Optional<Long> timeOfRecompute(long limit) {
        return run.transaction()
                .timeOf(Recompute.live(plan.target()).asWritten(), Duration.ofMillis(limit))
                .map(select -> CostModel.recomputeMillis(
                        select.toMillis(),
                        run.tables().estimateRows(run.table()).orElse(0)));
    }

    private boolean needsHelpers() {
        return !new HelperUpkeep(run, plan).wanted().isEmpty();
    }

    /** The time alone changes the rows of a table that reads the clock. */
    private boolean isIdle() {
        return !AsOf.mattersTo(plan.root())
                && plan.sources().stream().allMatch(source -> range(source).feed() instanceof Feed.Empty);
    }

    private long comparedRows() {
        return plan.inputs().withMirrors().stream()
                .filter(source -> range(source).isEverything())
                .mapToLong(source -> run.tables().estimateRows(source.name()).orElse(0))
                .sum();
    }

    private boolean isUnsized(Source source) {
        return !(range(source).feed() instanceof Feed.Empty
                || range(source).images().isPresent());
    }

    private List<CostModel.Waiting> waiting() {
        return plan.sources().stream()
                .flatMap(source -> range(source)
                        .images()
                        .map(log -> new CostModel.Waiting(source.name(), log.rows(), log.sourceRows()))
                        .stream())
                .toList();
    }

    private boolean isWorthTiming() {
        return plan.graph().hidden().size() + plan.root().scans().size() >= CostModel.FEWEST_PARTS
                || waiting().stream().anyMatch(CostModel.Waiting::isLarge)
                || plan.sources().stream()
                        .anyMatch(source ->
                                run.tables().estimateRows(source.name()).orElse(0) >= CostModel.FEWEST_ROWS);
    }

    private ReadRange range(Source source) {
        return requireNonNull(reading.ranges().get(source.name()));
    }
}

package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.table.Blueprint;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.Timings;
import org.incrementaljdbc.syntax.Option;

/** Puts one refresh's facts to the {@link CostModel}. */
record CostChoice(Run run, Blueprint blueprint, State.Built built, Reading reading) {
    /** Why this refresh should run the whole SELECT and keep no helpers, if it should. */
    Optional<String> whyRecompute(boolean hasHelpers) {
        if (!isFree()) {
            return Optional.empty();
        } else if (isIdle()) {
            // Helpers that were given up come back when there are changes to apply.
            return Optional.of("its helpers are not kept").filter(any -> !hasHelpers);
        }
        return CostModel.whyRecompute(
                built.timings(), waiting(), blueprint.sources().stream().noneMatch(this::isUnsized));
    }

    /** The timings after a refresh that took so long. */
    Timings after(long millis, boolean recomputed) {
        Timings timings = built.timings();
        if (!isFree() || isIdle()) {
            return timings;
        }
        return recomputed
                ? CostModel.afterRecompute(timings, millis)
                : CostModel.afterIncremental(
                        timings,
                        millis,
                        CostModel.images(waiting()),
                        CostModel.isLoss(timings, millis) && hasLargeSource());
    }

    /** Cost never changes the rows, so a table that has anything which its sources lack has no choice. */
    private boolean isFree() {
        boolean isAuto = blueprint
                .definition()
                .options()
                .choice(Option.REFRESH_MODE)
                .map("auto"::equals)
                .orElse(!run.session().defaults().alwaysIncremental());
        return isAuto
                && !built.olderRows()
                && !blueprint.sources().isEmpty()
                && blueprint.whyWhole().isEmpty()
                && blueprint.root().scans().stream().map(Rel.Scan::name).allMatch(blueprint.inputs()::tracks)
                && Refresh.kindOfRows(blueprint, blueprint.query().described()) == Decision.Rows.DERIVED;
    }

    private boolean isIdle() {
        return blueprint.sources().stream().allMatch(source -> feed(source) instanceof Feed.Empty);
    }

    private boolean isUnsized(Source source) {
        return !(feed(source) instanceof Feed.Empty || feed(source) instanceof Feed.Images);
    }

    private List<CostModel.Waiting> waiting() {
        return blueprint.sources().stream()
                .flatMap(source -> feed(source) instanceof Feed.Images log
                        ? Stream.of(new CostModel.Waiting(source.name(), log.rows(), log.sourceRows()))
                        : Stream.empty())
                .toList();
    }

    private boolean hasLargeSource() {
        return waiting().stream().anyMatch(log -> log.rows() >= CostModel.FEWEST_ROWS)
                || blueprint.sources().stream()
                        .anyMatch(source ->
                                run.tables().estimateRows(source.name()).orElse(0) >= CostModel.FEWEST_ROWS);
    }

    private Feed feed(Source source) {
        return requireNonNull(reading.windows().get(source.name())).feed();
    }
}

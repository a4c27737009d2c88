package org.incrementaljdbc.refresh;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Batches;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.scope.Filter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command.Extent;
import org.jspecify.annotations.Nullable;

/** Writes a table one period of its event time at a time, committing each where the transaction is ours. */
final class Microbatch {
    /** The name under which the position is stored, since it belongs to no one source. */
    private static final String POSITION = "event_time";

    /** With no start, the rows that have no event time. A later refresh may go on from {@code resume}. */
    private record Period(
            @Nullable String start,
            @Nullable String end,
            @Nullable String resume) {}

    private final Blueprint blueprint;
    private final Batches batches;
    private final String definition;
    private final Extent.@Nullable Between backfill;
    private final List<Period> periods;
    private final Position before;
    private final Position after;

    private Microbatch(
            Run run,
            Blueprint blueprint,
            Route.Periods route,
            State state,
            Extent.@Nullable Between backfill,
            boolean ofTableOnly) {
        this.blueprint = blueprint;
        this.backfill = backfill;
        batches = new Batches(blueprint, route);
        definition = state.definition();
        String tracker = Helpers.digest(
                blueprint.columns(List.of(route.eventTime())).get(0).name().text());
        before = Optional.ofNullable(state.positions().get(POSITION))
                .filter(position -> position.tracker().equals(tracker))
                .orElse(Position.start(tracker));
        String from = before.resume() != null ? before.resume() : before.bound();
        String list = backfill != null
                ? batches.list(time(backfill.start()), time(backfill.end()), true, true)
                : batches.list(
                        from == null ? null : batches.literal(from),
                        null,
                        !ofTableOnly,
                        ofTableOnly
                                || (state.built() != null
                                        && (run.writes() || run.seen().exists())));
        periods = run.session().query(list, row -> new Period(row.getString(1), row.getString(2), row.getString(3)));
        Optional<Period> last =
                periods.stream().filter(period -> period.resume() != null).reduce((first, second) -> second);
        Position next = before.after(
                last.map(Period::start).orElse(null),
                last.map(Period::resume).orElse(null),
                ofTableOnly ? Transaction.Others.NONE : run.transaction().others(),
                "");
        // A run that went on from an interrupted one has not looked at the earlier periods that are held open.
        after = backfill != null ? before : before.resume() != null ? next.from(before.bound(), null) : next;
    }

    /** Lists the periods. They are written now if they cannot be committed one by one, and otherwise left in the result. */
    static Result start(Run run, Blueprint blueprint, State state, Result result, Extent.@Nullable Between backfill) {
        Microbatch microbatch =
                new Microbatch(run, blueprint, (Route.Periods) blueprint.route(), state, backfill, false);
        if (run.writes() && run.transaction().isOwn() && !microbatch.periods.isEmpty()) {
            run.save(state);
            return result.then(microbatch);
        }
        Counts earlier = run.steps().counts();
        List<Column> columns = run.writes() || run.seen().exists()
                ? run.columnsOf(run.table())
                : blueprint.query().described();
        for (Period period : run.writes()
                ? microbatch.periods
                : microbatch.periods.stream().limit(1).toList()) {
            microbatch.naming(period, () -> microbatch.write(run, columns, period));
        }
        Counts written = run.steps().counts().minus(earlier);
        run.save(state.at(Map.of(POSITION, microbatch.after)).grownBy(written.growth()));
        return result.after(written, microbatch.after.high());
    }

    /** The position of a table that is about to be computed whole. */
    static Map<String, Position> afterAll(Run run, Blueprint blueprint, Route.Periods route) {
        return Map.of(
                POSITION,
                new Microbatch(run, blueprint, route, new State("", Map.of(), null, Map.of()), null, false).after);
    }

    /** The position of a table that someone else has filled. */
    static Map<String, Position> afterAdopted(Run run, Blueprint blueprint, Route.Periods route) {
        return Map.of(
                POSITION,
                new Microbatch(run, blueprint, route, new State("", Map.of(), null, Map.of()), null, true).after);
    }

    Result commitEach(Transactions transactions, Result result) {
        Counts counts = Counts.NONE;
        for (Period period : periods) {
            counts = counts.plus(naming(
                    period,
                    () -> transactions.run(run -> {
                        State state = run.open();
                        if (!state.definition().equals(definition)) {
                            throw Problem.REDEFINED.with();
                        }
                        Counts written = write(run, run.columnsOf(run.table()), period);
                        run.save(progress(state, period).grownBy(written.growth()));
                        return written;
                    })));
        }
        return result.after(counts, after.high());
    }

    private State progress(State state, Period done) {
        boolean last = done.equals(periods.get(periods.size() - 1));
        if (backfill != null || (!last && done.resume() == null)) {
            return state;
        }
        boolean held = after.isHeldBack() || before.resume() != null;
        return state.at(Map.of(
                POSITION,
                last
                        ? after
                        : held
                                ? before.from(before.bound(), done.resume())
                                : before.after(done.start(), done.resume(), Transaction.Others.NONE, "")));
    }

    private Counts write(Run run, List<Column> columns, Period period) {
        Counts earlier = run.steps().counts();
        Filter filter = period.start() == null || period.end() == null
                ? Batches.withoutTime()
                : batches.range(batches.literal(period.start()), batches.literal(period.end()));
        batches.write(
                run.plan(),
                columns,
                backfill == null
                        ? filter
                        : Batches.both(filter, batches.range(time(backfill.start()), time(backfill.end()))));
        run.plan().finish();
        return run.steps().counts().minus(earlier);
    }

    private <T> T naming(Period period, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw Errors.during(
                    period.start() == null
                            ? "in the batch of rows with no event time"
                            : "in the batch that starts at " + period.start(),
                    e);
        }
    }

    private String time(String expression) {
        return blueprint.dialect().cast("(" + expression + ")", batches.type());
    }
}

package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.table.Batches;
import org.incrementaljdbc.progress.Progress;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.refresh.Schedule.Period;
import org.incrementaljdbc.run.Counts;
import org.incrementaljdbc.run.Errors;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Transactions;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.State;
import org.jspecify.annotations.Nullable;

/** Writes a table one period of its event time at a time, committing each where the transaction is ours. */
public final class Microbatch {
    /** What writing a period did, and the watermark if it leaves a row there. */
    record Written(Counts counts, @Nullable String watermark) {
        static final Written NOTHING = new Written(Counts.NONE, null);

        Written then(Written next) {
            return new Written(counts.plus(next.counts), next.watermark == null ? watermark : next.watermark);
        }
    }

    private final Schedule schedule;
    private final State state;
    private final boolean isBackfill;

    Microbatch(Schedule schedule, State state, boolean isBackfill) {
        this.schedule = schedule;
        this.state = state;
        this.isBackfill = isBackfill;
    }

    /** The periods are written now if they cannot be committed one by one, and otherwise left in the result. */
    Result start(Run run, Result result) {
        List<Period> periods = schedule.periods();
        if (run.writes() && run.transaction().isOwn() && !periods.isEmpty()) {
            run.save(state);
            return result.then(this);
        }
        Written all = Written.NOTHING;
        int done = 0;
        for (Period period : run.writes() ? periods : periods.stream().limit(1).toList()) {
            all = all.then(naming(period, () -> write(run, period)));
            if (run.writes()) {
                report(run.session(), ++done);
            }
        }
        run.save(progress(state, all, true));
        return result.after(all.counts(), watermark(all));
    }

    /** The ending is given the last transaction, and the result of them all. */
    public Result commitEach(Transactions transactions, Result result, BiConsumer<Run, Result> ending) {
        BiConsumer<Run, Written> last = (run, written) -> ending.accept(run, result.after(written.counts(), null));
        List<Period> periods = schedule.periods();
        Written all = Written.NOTHING;
        try (BatchWorkers workers = BatchWorkers.open(transactions, requireNonNull(result.plan()), periods.size())) {
            for (int done = 0; done < periods.size(); done += workers.size()) {
                List<Period> wave = periods.subList(done, Math.min(done + workers.size(), periods.size()));
                all = all.then(
                        commit(transactions, workers, wave, all, done + wave.size() == periods.size() ? last : null));
                report(transactions.session(), done + wave.size());
            }
        }
        return result.after(all.counts(), watermark(all));
    }

    private void report(Session session, int done) {
        session.report(new Progress(
                Progress.Unit.BATCHES,
                schedule.batches().target().table().name().text(),
                done,
                schedule.periods().size()));
    }

    /** With a crew, this connection holds the table's lock while the others write, and then records how far they came. */
    private Written commit(
            Transactions transactions,
            BatchWorkers workers,
            List<Period> wave,
            Written earlier,
            @Nullable BiConsumer<Run, Written> ending) {
        Period first = wave.get(0);
        if (wave.size() == 1) {
            return naming(
                    first,
                    () -> transactions.run(run -> {
                        State current = open(run);
                        return save(run, current, earlier, write(run, first), ending);
                    }));
        }
        record Outcome(Written written, Optional<RuntimeException> failure) {}
        Outcome outcome = transactions.run(run -> {
            State current = open(run);
            Written written = Written.NOTHING;
            Optional<RuntimeException> failure = Optional.empty();
            for (Supplier<Written> batch : workers.each(
                    wave,
                    (side, period) -> naming(
                            period,
                            () -> side.run(own -> {
                                own.assist(current);
                                return write(own, period);
                            })))) {
                try {
                    Written next = batch.get();
                    written = written.then(failure.isEmpty() ? next : new Written(next.counts(), null));
                } catch (RuntimeException e) {
                    failure = failure.or(() -> Optional.of(e));
                }
            }
            return new Outcome(save(run, current, earlier, written, failure.isEmpty() ? ending : null), failure);
        });
        outcome.failure().ifPresent(failure -> {
            throw failure;
        });
        return outcome.written();
    }

    private State open(Run run) {
        State current = run.open();
        if (!current.definition().equals(state.definition())) {
            throw Problem.REDEFINED.with();
        }
        return current;
    }

    private Written save(
            Run run, State current, Written earlier, Written written, @Nullable BiConsumer<Run, Written> ending) {
        run.save(progress(
                current, new Written(written.counts(), earlier.then(written).watermark()), ending != null));
        if (ending != null) {
            ending.accept(run, earlier.then(written));
        }
        return written;
    }

    private State progress(State current, Written written, boolean finished) {
        boolean moves = !isBackfill && (finished || written.watermark() != null);
        return (moves ? current.at(schedule.after(written.watermark(), finished)) : current)
                .grownBy(written.counts().growth());
    }

    private @Nullable String watermark(Written all) {
        return SourceReads.watermark(schedule.after(all.watermark(), true));
    }

    private Written write(Run run, Period period) {
        Batches batches = schedule.batches();
        Counts earlier = run.steps().counts();
        List<Column> columns = run.writes() || run.seen().exists()
                ? run.columnsOf(run.table())
                : batches.target().query().described();
        batches.write(run.program(), columns, period.rows());
        run.execute(period.toString());
        run.executor().dropWorkTables();
        run.program().reuseNames();
        Counts counts = run.steps().counts().minus(earlier);
        boolean advances = period.watermark() != null
                && (counts.inserted() > 0 || batches.isLoaded(run.executor(), period.rows()));
        return new Written(counts, advances ? period.watermark() : null);
    }

    private static <T> T naming(Period period, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw Errors.during("in " + period, e);
        }
    }
}

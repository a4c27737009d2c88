package org.incrementaljdbc.statement;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.refresh.IdleRefreshes;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.refresh.TableChecksum;
import org.incrementaljdbc.refresh.UnchangedVersions;
import org.incrementaljdbc.run.Counts;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Transactions;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.TableBusy;
import org.incrementaljdbc.state.History;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notes how a CREATE or REFRESH ended, in the table's history and in the log. */
final class RunRecorder {
    private static final Logger LOG = LoggerFactory.getLogger(RunRecorder.class);

    private final TableName table;
    private final boolean isBackfill;
    private final boolean takesChanges;
    private final long start;
    private final Instant started;
    private final Instant asOf;
    private boolean canRecordFailure;

    /**
     * @param start the statement's {@link System#nanoTime()}
     * @param sourcesAsOf how old the upstream tables are, if the table is to count as no fresher than they
     */
    RunRecorder(TableName table, Command command, long start, Clock clock, @Nullable Instant sourcesAsOf) {
        this.table = table;
        this.start = start;
        isBackfill =
                command instanceof Command.Refresh refresh && refresh.extent().isBackfill();
        takesChanges = command instanceof Command.Refresh refresh && refresh.extent() instanceof Command.Extent.Changes;
        started = clock.instant().minusNanos(System.nanoTime() - start);
        asOf = sourcesAsOf != null && sourcesAsOf.isBefore(started) ? sourcesAsOf : started;
    }

    /** Runs the work in a transaction, and then any batches that it leaves. */
    Result of(Transactions transactions, Function<Run, Result> work) {
        try {
            Result result = transactions.run(run -> during(run, () -> work.apply(run)));
            if (result.batches() != null) {
                result = result.batches().commitEach(transactions, result, this::record);
            }
            log(result);
            return result;
        } catch (Refusal | DatabaseFailure e) {
            failed(transactions.session(), e);
            throw e;
        }
    }

    private Result during(Run run, Supplier<Result> work) {
        boolean leavesBatches = false;
        try {
            Result result = work.get();
            leavesBatches = result.batches() != null;
            if (result.computed() && !leavesBatches) {
                record(run, result);
                if (!isBackfill && result.plan() != null) {
                    UnchangedVersions.note(run, result.plan());
                }
                if (takesChanges) {
                    IdleRefreshes.note(run, result);
                }
            }
            return result;
        } finally {
            canRecordFailure = run.transaction().isOwn() && (run.foundState() || leavesBatches);
        }
    }

    /** Adds the result to what the run is about to commit. */
    private void record(Run run, Result result) {
        if (result.plan() != null) {
            new TableChecksum(run, result.plan()).note(result);
        }
        record(run, entry(result));
    }

    /** The table as {@link IdleRefreshes} takes it. If it gives a result, {@link #log} that. */
    IdleRefreshes.Due due(List<TableName> upstream) {
        return new IdleRefreshes.Due(table, upstream, (history, result) -> history.refreshed(entry(result), asOf));
    }

    private History.Entry entry(Result result) {
        Counts counts = result.counts();
        return new History.Entry(
                started,
                millis(),
                result.modeName(),
                counts.inserted(),
                counts.updated(),
                counts.deleted(),
                result.note());
    }

    void log(Result result) {
        if (result.computed() && LOG.isInfoEnabled()) {
            LOG.info(
                    "refreshed {}: {}, {} in {} ms{}",
                    oneLine(table),
                    result.modeName(),
                    result.counts(),
                    millis(),
                    result.note() == null ? "" : " (" + oneLine(result.note()) + ")");
        }
    }

    /**
     * A failure has been rolled back, so it takes a transaction of its own. That waits for no one: whoever holds the table
     * is about to record something newer.
     */
    private void failed(Session session, RuntimeException failure) {
        if (!canRecordFailure) {
            return;
        }
        History.Entry entry =
                new History.Entry(started, millis(), History.FAILED, 0, 0, 0, String.valueOf(failure.getMessage()));
        LOG.info(
                "failed to refresh {} after {} ms: {}",
                oneLine(table),
                entry.millis(),
                oneLine(String.valueOf(entry.note())));
        try {
            Session brief = session.unstoppable().impatient();
            new Transactions(brief, Engines.open(brief), table, true, true).run(run -> {
                State state = run.lock();
                run.transaction().requireVouched(state.definition(), state.settings());
                record(run, entry);
                return entry;
            });
        } catch (Refusal | DatabaseFailure | TableBusy e) {
            LOG.debug("the failure is not in the history of {}", oneLine(table), e);
        }
    }

    Instant asOf() {
        return asOf;
    }

    long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    private void record(Run run, History.Entry entry) {
        run.record(history -> isBackfill ? history.with(entry) : history.refreshed(entry, asOf));
    }

    /** A name or a value must not be able to forge a line of the log. */
    private static String oneLine(Object text) {
        return text.toString().replaceAll("\\R\\s*", " ");
    }
}

package org.incrementaljdbc.statement;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.run.Transactions;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** The refresh that a read sets off. It waits for no other, and takes no part in a caller's transaction. */
public final class RefreshOnRead {
    private final Session session;

    public RefreshOnRead(Session session) {
        this.session = session.impatient();
    }

    /**
     * Refreshes a table unless, once its lock is held, it turns out to be fresh.
     *
     * @param sourcesAsOf how old its oldest upstream table is, if it has any
     * @return how old its rows are now
     * @throws TableBusy if another session is refreshing it
     */
    public Instant refresh(TableName table, Predicate<Instant> isFresh, @Nullable Instant sourcesAsOf) {
        Command.Refresh refresh = new Command.Refresh(table, new Command.Extent.Changes());
        Engine engine = Engines.open(session);
        RunRecorder recorder = new RunRecorder(table, refresh, System.nanoTime(), engine.clock(), sourcesAsOf);
        AtomicReference<Optional<Instant>> fresh = new AtomicReference<>(Optional.empty());
        recorder.of(new Transactions(session, engine, table, true, true), run -> {
            if (!run.transaction().isOwn()) {
                throw Problem.IN_TRANSACTION.with();
            }
            run.transaction().limitWaits();
            State state = run.open();
            Optional<Instant> asOf = state.freshAsOf().filter(isFresh);
            fresh.set(asOf);
            return asOf.isPresent()
                    ? Result.nothing(null, "it is fresh")
                    : Execution.refresh(run, state, refresh.extent());
        });
        return requireNonNull(fresh.get()).orElse(recorder.asOf());
    }
}

package org.incrementaljdbc.run;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** Runs work on one table all or nothing, and again where the failure is one that another try can get past. */
public record Transactions(Session session, Engine engine, TableName table, boolean writes, boolean runsStoredSql) {
    private static final int MAX_RACES = 8;

    /** An engine may also start over for reasons of its own, which is no waiting. */
    private static final int FRESH_LOOKS = 2;

    private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);

    private static final String OUTCOME_UNKNOWN =
            "the connection was lost during the commit, so whether that took effect is unknown."
                    + " Connect again and repeat the statement, which applies no change twice. The cause";

    /** What a try does differently because of an earlier one. */
    enum Remedy {
        /** A weakened query may evaluate an expression on rows that the real one never would. */
        RECOMPUTE_EVERYTHING,
        /** So may a hidden stage, and then also when it is computed whole. */
        DROP_STAGES,
        /** Changes can be joined to live tables only if those hold still, and a recompute needs no such thing. */
        OUTRUN_WRITERS,
        /** The server may plan a query over the changes badly. */
        RECOMPUTE_FOR_SPEED,
        /** Looking for deleted rows last is quicker, but one may hold a new row's place in an index of the user's. */
        DELETE_FIRST,
        DROP_OVERFLOWING_INDEXES,
        /** A definition is often replaced because it no longer runs. */
        SKIP_OLD_DEFINITION
    }

    public <T> T run(Function<Run, T> work) {
        LogSetup setup = new LogSetup(session, engine, table);
        try {
            return tryUntilDone(work, setup);
        } catch (RuntimeException e) {
            setup.withdraw();
            throw e;
        }
    }

    private <T> T tryUntilDone(Function<Run, T> work, LogSetup setup) {
        Set<Remedy> remedies = EnumSet.noneOf(Remedy.class);
        int failures = 0;
        while (true) {
            Run run = new Run(session, engine, table, writes, remedies, runsStoredSql);
            run.logs().setUpBy(setup);
            boolean committing = false;
            try {
                T result = work.apply(run);
                committing = writes && run.transaction().isOwn();
                run.commit();
                if (committing) {
                    setup.finish(run.logs().neededNames(), run.logs().retired());
                }
                return result;
            } catch (LogSetup.Needed e) {
                run.rollback();
                setup.install();
            } catch (StartOver e) {
                run.rollback();
                remedies.add(e.remedy());
            } catch (RuntimeException | Error e) {
                boolean undone = undo(run, e);
                if (!undone && committing && e instanceof DatabaseFailure failure) {
                    throw Errors.during(OUTCOME_UNKNOWN, failure);
                }
                if (!undone
                        || !(e instanceof DatabaseFailure failure)
                        || !isWorthRetrying(failure, run, remedies, ++failures)) {
                    throw e;
                }
            }
        }
    }

    private static boolean undo(Run run, Throwable cause) {
        try {
            run.rollback();
            return true;
        } catch (RuntimeException e) {
            cause.addSuppressed(e);
            return false;
        }
    }

    private boolean isWorthRetrying(DatabaseFailure failure, Run run, Set<Remedy> remedies, int tries) {
        if (!run.transaction().canRetry()) {
            return false;
        }
        return switch (engine.classify(failure)) {
            case FINAL -> run.triesOldDefinition() && !session.isStopped() && remedies.add(Remedy.SKIP_OLD_DEFINITION);
            case RACE ->
                tries < MAX_RACES
                        && (run.transaction().isOwn() || !run.transaction().hasOneSnapshot());
            case BUSY -> {
                if (tries > FRESH_LOOKS) {
                    session.queue(Duration.ofMillis(Math.min(tries, LONGEST_PAUSE.toMillis())));
                }
                yield true;
            }
            case BAD_DATA ->
                run.triesOldDefinition()
                        ? remedies.add(Remedy.SKIP_OLD_DEFINITION)
                        : (run.mapsChanges() && remedies.add(Remedy.RECOMPUTE_EVERYTHING))
                                || (run.hasStages() && remedies.add(Remedy.DROP_STAGES));
            case COLLISION -> run.deletesLast() && remedies.add(Remedy.DELETE_FIRST);
            case INDEX_OVERFLOW -> remedies.add(Remedy.DROP_OVERFLOWING_INDEXES);
        };
    }
}

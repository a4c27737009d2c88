package org.incrementaljdbc.run;

import java.time.Duration;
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
        Remedies remedies = new Remedies();
        int failures = 0;
        while (true) {
            remedies.startTry();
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
                remedies.take(e.remedy());
            } catch (RuntimeException | Error e) {
                boolean undone = undo(run, e);
                if (!undone && committing && e instanceof DatabaseFailure failure) {
                    throw Errors.during(OUTCOME_UNKNOWN, failure);
                }
                if (!undone || !(e instanceof DatabaseFailure failure) || !isWorthRetrying(failure, run, ++failures)) {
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

    private boolean isWorthRetrying(DatabaseFailure failure, Run run, int tries) {
        Remedies remedies = run.remedies();
        if (!run.transaction().canRetry()) {
            return false;
        }
        return switch (engine.classify(failure)) {
            case FINAL -> !session.isStopped() && remedies.takeIfOffered(Remedy.SKIP_OLD_DEFINITION);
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
                remedies.takeIfOffered(Remedy.SKIP_OLD_DEFINITION)
                        || remedies.takeIfOffered(Remedy.RECOMPUTE_EVERYTHING)
                        || remedies.takeIfOffered(Remedy.DROP_STAGES);
            case COLLISION -> remedies.takeIfOffered(Remedy.DELETE_FIRST);
            case INDEX_OVERFLOW -> remedies.take(Remedy.DROP_OVERFLOWING_INDEXES);
        };
    }
}

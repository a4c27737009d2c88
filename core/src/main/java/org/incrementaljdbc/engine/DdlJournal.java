package org.incrementaljdbc.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.incrementaljdbc.session.Session;

/** What it takes to undo a run on an engine whose DDL commits. Tables are given by their quoted names. */
public final class DdlJournal {
    private final Deque<String> reversals = new ArrayDeque<>();
    private final Set<String> created = new HashSet<>();
    private Runnable distrust = () -> {};
    private Runnable trust = () -> {};
    private boolean wroteRows;
    private boolean committedRows;

    /** See {@link Transaction#guardEarlyCommits}. */
    public void guard(Runnable distrust, Runnable trust) {
        this.distrust = distrust;
        this.trust = trust;
    }

    public void noteWriteTo(String table) {
        wroteRows |= !created.contains(table);
    }

    /** Whether rows of a table that is older than the run have been written. */
    public boolean wroteRows() {
        return wroteRows;
    }

    /** Has the state say that it is not to be trusted, which is what a crash must leave. */
    public void beforeEarlyCommit() {
        distrust.run();
        committedRows |= wroteRows;
    }

    /** For when the state is gone. */
    public void stopDistrusting() {
        distrust = () -> {};
    }

    public void noteCreated(String table) {
        created.add(table);
        reversals.push("DROP TABLE IF EXISTS " + table);
    }

    public boolean isNew(String table) {
        return created.contains(table);
    }

    public void undoBy(String reversal) {
        reversals.push(reversal);
    }

    /** To be called after the last COMMIT. */
    public void keep() {
        reversals.clear();
        trust = () -> {};
    }

    /** To be called after a ROLLBACK. Rows that DDL committed cannot be taken back, so the state then stays distrusted. */
    public void undo(Session session, String commit) {
        reversals.forEach(session::execute);
        if (!committedRows) {
            trust.run();
            session.execute(commit);
        }
    }
}

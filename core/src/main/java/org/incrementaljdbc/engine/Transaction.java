package org.incrementaljdbc.engine;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** One all-or-nothing stretch of work. Ending it restores whatever it set. */
public interface Transaction {
    /** The key in {@link Engine#settings} of the setting that resolves names. */
    String SEARCH_PATH = "search_path";

    /**
     * The other transactions, as of just after the watermarks were read.
     *
     * @param horizon the oldest transaction whose rows this one may not see, if the engine shows row versions
     * @param open those that might yet commit rows stamped before now
     * @param settled false if some other could have ended unseen between this one's snapshot and this look
     */
    record Others(@Nullable String horizon, Set<String> open, boolean settled) {
        public static final Others NONE = new Others(null, Set.of(), true);

        /** Stands among the open ones for a transaction that may be any of those seen before. */
        public static final String UNKNOWN = "?";
    }

    /** Whether it is ours to commit, as against part of the caller's. */
    boolean isOwn();

    /** Whether tables can be made and dropped in it. Where that commits, they cannot once the caller has begun one. */
    default boolean allowsDdl() {
        return true;
    }

    /** Whether every query in it sees the same rows. */
    boolean hasOneSnapshot();

    /** Whether the work can be tried again after a failure. */
    boolean canRetry();

    /** An engine with no roles refuses. */
    default void actAs(Name role) {
        throw Problem.NO_ROLES.with();
    }

    default void actAsCaller() {}

    /** Waits for other refreshes of the table. Call it before any query. */
    void lock(TableName state);

    /** Has the server keep one plan for each of our catalog queries, until the first step that holds the user's SQL. */
    default void reusePlans() {}

    /** From now on a statement that waits more than a second for a lock fails. For a transaction of our own. */
    default void limitWaits() {}

    void pin(Map<String, String> settings);

    /** For an engine that cannot close the state to other roles: refuses a stored definition that is not the owner's. */
    default void requireVouched(String definition, Map<String, String> settings) {}

    /** Whether someone other than the owner may have stored them. Restating the table then evaluates nothing of them. */
    default boolean isForged(String definition, Map<String, String> settings) {
        return false;
    }

    /** Lets those pass a new definition, with the settings that are pinned. Call it before any row is written. */
    default void vouchFor(String definition) {}

    Others others();

    /** The same where only the horizon matters. */
    default Others horizon() {
        return others();
    }

    /** Where it can, does {@link Session#readAhead}. The next statement must be one of ours. */
    default void readAhead(Runnable asker) {}

    /** Runs writes of ours whose counts do not matter, now or with the commit. */
    default void beforeCommit(Runnable writes) {
        writes.run();
    }

    /** A query as it is to be sent. Where the lock is a lease, this renews it, or refuses if it is lost. */
    default String guard(String query) {
        return query;
    }

    /** Who writes the state, if plain SQL will not do. */
    default Optional<StateKeeper> stateKeeper() {
        return Optional.empty();
    }

    /** Runs a step that the engine may decline with no harm done. */
    void attempt(Step step);

    /** Runs a step that writes, and returns its update count. */
    default long write(Session session, Step step) {
        return session.execute(step.sql());
    }

    /** Whether {@link #write} may go into a {@link Session#batch}. */
    default boolean batches() {
        return false;
    }

    /** Has the server stop any statement that takes longer than this, or with zero lifts that limit, if it can. */
    default void limitStatements(Duration time) {}

    /** How long a query takes. Empty if that is more than the limit, or the engine cannot stop it there. */
    default Optional<Duration> timeOf(String query, Duration limit) {
        return Optional.empty();
    }

    /** Runs a step that writes, now or with the next round trip. */
    default void writeSoon(Session session, Step step) {
        write(session, step);
    }

    /** For an engine whose DDL commits: how to have the state say that the table is half changed, and how to take that back. */
    default void guardEarlyCommits(Runnable distrust, Runnable trust) {}

    /** Whether the commit drops the work tables. */
    default boolean dropsWorkTables() {
        return false;
    }

    void commit();

    /** Undoes the work. Without savepoints, that may take the caller's transaction too, but only if something was written. */
    void rollback(boolean wrote);
}

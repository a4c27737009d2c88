package org.incrementaljdbc.lag;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.pipeline.TableDirectory;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.session.Cancellation;
import org.incrementaljdbc.session.RefreshLogin;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableReferences;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection's refresh on read. {@link #mayConcern} is what every statement pays for, and asks the database nothing.
 * The caller lets one thread at a time into {@link #freshen} and {@link #ran}.
 */
public final class LagWatch {
    /** Either {@code true} or {@code false}. It is on by default where the engine shows whose SQL a refresh would run. */
    public static final String PROPERTY = "incremental.refreshOnRead";

    /** For how many seconds a query waits for its refreshes. */
    public static final String WAIT = "incremental.refreshWait";

    private static final String DEFAULT_WAIT = "5";
    private static final Logger LOG = LoggerFactory.getLogger(LagWatch.class);
    private static final Pattern SETS_LAG = Pattern.compile("(?i)target_lag");

    /** These tell of the statement before, so none of ours may come between. */
    private static final Pattern LOOKS_BACK =
            Pattern.compile("(?i)\\b(found_rows|row_count)\\s*\\(|@@[\\w.]*(warning|error)_count");

    /** Counts new lags and views in this JVM, whose connections then look at once. Other processes learn at their next look. */
    private static final AtomicLong GENERATION = new AtomicLong();

    private final boolean refreshes;
    private final long waitNanos;
    private final boolean hasLogin;
    private final LexicalRules rules;
    private final boolean looksInTransactions;
    private final Cancellation cancellation = new Cancellation(0);
    private final Session session;
    private volatile @Nullable KnownTables tables;
    private volatile boolean hasUncommittedNews;
    private volatile boolean movedInTransaction;
    private volatile boolean wroteInTransaction;
    private long nextLookInTransaction = System.nanoTime();

    private LagWatch(Engines.Traits traits, Properties properties, Function<Cancellation, Session> sessions) {
        refreshes = Boolean.parseBoolean(properties.getProperty(PROPERTY, Boolean.toString(traits.showsOwners())));
        waitNanos = new BigDecimal(properties.getProperty(WAIT, DEFAULT_WAIT))
                .movePointRight(9)
                .longValue();
        hasLogin = RefreshLogin.of(properties).isPresent();
        rules = traits.rules();
        looksInTransactions = traits.looksHarmlessly();
        session = sessions.apply(cancellation);
    }

    /** Empty on an engine with no dialect, or a server that only calls itself one that has. One that is turned off only tells other connections of new lags. */
    public static Optional<LagWatch> of(
            Connection real, Properties properties, Function<Cancellation, Session> sessions) throws SQLException {

        return Engines.traits(real).map(traits -> new LagWatch(traits, properties, sessions));
    }

    /** False if the statement can go to the real driver at once. */
    public boolean mayConcern(String sql) {
        switch (StatementKind.of(sql, rules)) {
            case QUERY -> {
                KnownTables known = tables;
                long now = System.nanoTime();
                return refreshes
                        && (known == null
                                || !known.isCurrent(GENERATION.get(), now)
                                || !known.isQuiet(sql, rules, now));
            }
            case MOVE -> moved();
            case NEWS -> announce();
            case RESHAPE -> reshaped();
            case END -> transactionEnded();
            case OTHER -> {}
        }
        return false;
    }

    /** Refreshes the stale tables that a query reads, and returns a warning for each that stays stale. Only a cancel fails. */
    public List<String> freshen(String sql, int timeoutSeconds) throws SQLException {
        cancellation.restart(timeoutSeconds);
        List<String> warnings = new ArrayList<>();
        long deadline = System.nanoTime() + waitNanos;
        try {
            boolean autoCommit = session.ask(Connection::getAutoCommit);
            boolean looks = autoCommit || (looksInTransactions && System.nanoTime() - nextLookInTransaction >= 0);
            for (WatchedTable table : looks ? readBy(sql, autoCommit) : List.<WatchedTable>of()) {
                if (table.isDue(System.nanoTime())) {
                    boolean isFree = autoCommit && !session.ask(Connection::isReadOnly);
                    table.freshen(new SideRefresh(session, deadline, hasLogin, isFree), obstacle(autoCommit))
                            .ifPresent(warnings::add);
                }
            }
        } catch (RuntimeException e) {
            LOG.debug("a query goes ahead with no look at its tables' lags", e);
        }
        if (cancellation.isCancelled()) {
            cancellation.check();
        }
        cancellation.restart(0); // A later cancel must not reach a refresh that goes on.
        return warnings;
    }

    /** A transaction gains from a refresh on another connection only if its next query sees what that commits. */
    private Optional<String> obstacle(boolean autoCommit) {
        boolean seesCommits = autoCommit
                ? !Engines.open(session).isInCallersTransaction()
                : session.ask(Connection::getTransactionIsolation) == Connection.TRANSACTION_READ_COMMITTED;
        return Optional.ofNullable(Problem.IN_TRANSACTION.with().getMessage()).filter(any -> !seesCommits);
    }

    private List<WatchedTable> readBy(String sql, boolean autoCommit) {
        KnownTables known = tables;
        long generation = GENERATION.get();
        long now = System.nanoTime();
        boolean isCurrent = known != null && known.isCurrent(generation, now);
        if ((rules == LexicalRules.MYSQL && LOOKS_BACK.matcher(sql).find())
                || (!isCurrent && TableReferences.in(sql, rules).isEmpty())) {
            return List.of();
        }
        try {
            if (known == null || !isCurrent) {
                known = new KnownTables(autoCommit ? look() : lookInTransaction(), generation, now);
                tables = known;
            }
            return known.readBy(sql, rules);
        } catch (RuntimeException e) {
            // Queries are left alone for a while, but an aborted transaction or a cancel says nothing of the next one.
            boolean isPassing = !session.isUsable();
            if (!isPassing && autoCommit) {
                tables = new KnownTables(null, generation, now);
            } else if (!isPassing) {
                nextLookInTransaction = now + KnownTables.SHORTEST_LIFE.toNanos();
            }
            throw e;
        }
    }

    private @Nullable TableDirectory look() {
        TableDirectory directory = new TableDirectory(session, Engines.open(session));
        return directory.inventory().mayHoldState() ? directory : null;
    }

    /** A server that only calls itself PostgreSQL may fail the look, and that must not abort the caller's transaction. */
    private @Nullable TableDirectory lookInTransaction() {
        return session.ask(connection -> {
                    if (!connection.getMetaData().supportsSavepoints()) {
                        return Optional.ofNullable(look());
                    }
                    Savepoint savepoint = connection.setSavepoint("_incremental_look");
                    try {
                        return Optional.ofNullable(look());
                    } catch (RuntimeException e) {
                        connection.rollback(savepoint);
                        throw e;
                    } finally {
                        connection.releaseSavepoint(savepoint);
                    }
                })
                .orElse(null);
    }

    /** Safe from any thread. */
    public void cancel() throws SQLException {
        cancellation.cancel();
    }

    /** The session's schema or catalog was set. */
    public void moved() {
        movedInTransaction = true;
        KnownTables known = tables;
        if (known != null) {
            known.forgetPath();
        }
    }

    /** A statement of ours has run on this connection. */
    public void ran(String statement) {
        wroteInTransaction = true;
        KnownTables known = tables;
        if (known != null) {
            known.forgetVerdicts();
        }
        if (SETS_LAG.matcher(statement).find()) {
            announce();
        }
    }

    /**
     * A rollback takes back what this connection has seen of its own changes, and SET LOCAL ends either way. Others may have
     * looked while the news was not yet theirs to see.
     */
    public void transactionEnded() {
        if (movedInTransaction) {
            moved();
            movedInTransaction = false;
        }
        if (wroteInTransaction) {
            reshaped();
            wroteInTransaction = false;
        }
        if (hasUncommittedNews) {
            hasUncommittedNews = false;
            GENERATION.incrementAndGet();
        }
    }

    /** A database with no incremental table gains none by a DROP, so its look stands. */
    private void reshaped() {
        wroteInTransaction = true;
        KnownTables known = tables;
        if (known != null && !known.isBlank()) {
            tables = null;
        }
    }

    private void announce() {
        hasUncommittedNews = true;
        GENERATION.incrementAndGet();
    }
}

package org.incrementaljdbc.lag;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.pipeline.Member;
import org.incrementaljdbc.pipeline.TableDirectory;
import org.incrementaljdbc.session.TableBusy;
import org.incrementaljdbc.state.Freshness;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One table with a lag, as one connection knows it. Nothing is asked until its lag has run out. */
final class WatchedTable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedTable.class);

    /** How long a connection that cannot refresh goes on saying that the table is stale before it looks again. */
    private static final Duration VERDICT_LASTS = Duration.ofSeconds(1);

    /** How long reads leave the table alone after finding it locked, and after a failure. A shorter lag shortens both. */
    private static final Duration AFTER_LOCKED = Duration.ofSeconds(1);

    private static final Duration AFTER_FAILURE = Duration.ofSeconds(30);

    private static final Duration BETWEEN_LOG_LINES = Duration.ofMinutes(1);
    private static final Map<TableName, Long> LOGGED = new ConcurrentHashMap<>();

    /** Longer than any {@link KnownTables} lasts. */
    private static final Duration NEVER = Duration.ofDays(1);

    /** Why the table is not refreshed, and until when that goes without trying. */
    private record Excuse(String why, long until) {
        static Excuse lasting(Duration time, String why) {
            return new Excuse(why, System.nanoTime() + time.toNanos());
        }

        boolean holds() {
            return until - System.nanoTime() > 0;
        }
    }

    private final TableDirectory directory;
    private final TableName table;
    private volatile long due;
    private Duration lag = Duration.ZERO;
    private Optional<Instant> asOf = Optional.empty();
    private long verdictEnds = System.nanoTime();
    private @Nullable Excuse setback;
    private @Nullable RuntimeException notOwner;

    WatchedTable(TableDirectory directory, Member member) {
        this.directory = directory;
        table = member.name();
        learn(member);
    }

    boolean isDue(long now) {
        return now - due >= 0;
    }

    void forgetVerdict() {
        verdictEnds = System.nanoTime();
    }

    /**
     * Refreshes the table if it is stale, and returns a warning if it stays so.
     *
     * @param obstacle why no refresh could serve this connection now
     *
     */
    Optional<String> freshen(SideRefresh side, Optional<String> obstacle) {
        Optional<String> warning = refresh(side, obstacle);
        warning.ifPresent(this::log);
        return warning;
    }

    /** Reads may come by the thousand, so each table gets a line a minute at most. */
    private void log(String warning) {
        long now = System.nanoTime();
        LOGGED.values().removeIf(then -> now - then > BETWEEN_LOG_LINES.toNanos());
        if (LOGGED.putIfAbsent(table, now) == null) {
            LOG.warn("a query reads stale rows: {}", warning.replaceAll("\\R\\s*", " "));
        }
    }

    private Optional<String> refresh(SideRefresh side, Optional<String> obstacle) {
        Instant now = directory.clock().instant();
        if (obstacle.isPresent() && verdictEnds - System.nanoTime() > 0) {
            return Optional.of(warning(obstacle.get()));
        } else if (!isStillStale()) {
            return Optional.empty();
        } else if (obstacle.isPresent()) {
            verdictEnds = System.nanoTime() + VERDICT_LASTS.toNanos();
            return obstacle.map(this::warning);
        } else if (setback != null && setback.holds()) {
            return Optional.of(warning(setback.why()));
        }
        UpstreamRefresh refresh = new UpstreamRefresh(table, lag, asOf.orElse(null), now, directory.clock());
        try {
            if (notOwner != null && !side.hasLogin()) {
                throw notOwner;
            }
            Optional<Instant> refreshed = side.run(table, refresh::on);
            if (refreshed.isPresent()) {
                note(refreshed);
                return Optional.empty();
            }
            setback = Excuse.lasting(
                    atMostLag(AFTER_LOCKED), "its refresh takes longer than " + LagWatch.WAIT + ", and goes on");
        } catch (TableBusy e) {
            setback = Excuse.lasting(atMostLag(AFTER_LOCKED), "another session is refreshing it, or a table upstream");
        } catch (RuntimeException e) {
            setback = after(e);
        }
        return side.reader().isStopped() || isStillStale() ? Optional.of(warning(setback.why())) : Optional.empty();
    }

    private Excuse after(RuntimeException failure) {
        String why = String.valueOf(failure.getMessage());
        Problem problem = failure instanceof Refusal refusal ? refusal.problem() : null;
        if (problem == Problem.NOT_OWNER) {
            return Excuse.lasting(NEVER, why);
        } else if (problem == Problem.IN_TRANSACTION) {
            return Excuse.lasting(Duration.ZERO, why);
        }

        return Excuse.lasting(atMostLag(AFTER_FAILURE), why);
    }

    /** Someone else may have refreshed it, or changed its lag. */
    private boolean isStillStale() {
        Optional<Member> member =
                directory.reread(table).filter(found -> found.targetLag().isPresent());
        member.ifPresentOrElse(this::learn, () -> due = System.nanoTime() + VERDICT_LASTS.toNanos());
        return member.isPresent() && isDue(System.nanoTime());
    }

    private void learn(Member member) {
        lag = member.targetLag().orElseThrow();
        notOwner = member.trouble();
        note(member.freshness().flatMap(Freshness::asOf));
        member.state().ifPresent(this::learnOfFailure);
    }

    /** Many connections must not each try in turn what has just failed. */
    private void learnOfFailure(State state) {
        state.history().entries().stream()
                .limit(1)
                .filter(last -> last.failed() && state.history().error() != null)
                .forEach(last -> {
                    Duration since = Duration.between(
                            last.started().plusMillis(last.millis()),
                            directory.clock().instant());
                    if (!since.isNegative() && (setback == null || !setback.holds())) {
                        setback = Excuse.lasting(
                                atMostLag(AFTER_FAILURE).minus(since.compareTo(NEVER) < 0 ? since : NEVER),
                                String.valueOf(last.note()));
                    }
                });
    }

    /** A time in the future comes from a clock that cannot be trusted, so it counts as unknown. */
    private void note(Optional<Instant> time) {
        Instant now = directory.clock().instant();
        asOf = time.filter(stamp -> !stamp.isAfter(now));
        Duration left = asOf.map(stamp -> lag.minus(Duration.between(stamp, now)))
                .filter(rest -> !rest.isNegative())
                .orElse(Duration.ZERO);
        due = System.nanoTime() + (left.compareTo(NEVER) < 0 ? left : NEVER).toNanos();
    }

    private Duration atMostLag(Duration time) {
        return lag.compareTo(time) < 0 ? lag : time;
    }

    private String warning(String why) {
        String age = asOf.map(stamp -> "is "
                        + Duration.between(stamp, directory.clock().instant()).toSeconds() + " seconds old")
                .orElse("has no known refresh");
        return "%s is stale: it %s, and its target_lag is %d seconds. It was not refreshed: %s"
                .formatted(Refusal.subject(table), age, lag.toSeconds(), why);
    }
}

package org.incrementaljdbc.refresh;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.state.Timings;
import org.incrementaljdbc.syntax.TableName;

/**
 * Chooses between applying the changes and running the whole SELECT again, from the size of the change and from past times. It is
 * asked only about tables for which both give the same rows.
 */
final class CostModel {
    /** Below this many source rows either way takes a moment, and the times say more about the machine than about the table. */
    static final long FEWEST_ROWS = 10_000;

    /** With this many stages and tables, planning the statements can cost more than a recompute, however few the rows. */
    static final int FEWEST_PARTS = 8;

    /** A changed row costs about as much as ten rows of a scan. */
    private static final double LARGEST_SHARE = 0.1;

    /** A recompute compares each row of its result with the table. */
    private static final long ROWS_COMPARED_PER_MILLI = 2000;

    /** A hopeful figure, so that comparing is ruled out only where it is sure to lose. */
    private static final long ROWS_SCANNED_PER_MILLI = 10_000;

    private static final double TOLERANCE = 1.2;
    private static final long NOISE_MILLIS = 10;
    private static final long DROPPING_MILLIS = 5;

    /** One loss may be a cold cache, unless it is this many times too slow. */
    private static final int CLEAR_LOSS = 3;

    /** A refresh this many times quicker than the first build is taken to beat a recompute too. */
    private static final int CLEAR_WIN = 20;

    private static final long LEEWAY_MILLIS = 50;

    private static final int FIRST_PAUSE = 16;
    private static final int MOST_DOUBLINGS = 6;

    /**
     * The changes that wait in one source's log.
     *
     * @param images two for each update, and one for each insert or delete
     * @param rows how many rows the source has, or a negative number if that is not known
     */
    record Waiting(TableName source, long images, long rows) {
        boolean isLarge() {
            return Math.max(rows, images) >= FEWEST_ROWS;
        }
    }

    private CostModel() {}

    /**
     * Why to recompute, if that is likely to be quicker.
     *
     * @param seesAll whether those logs have all the changes, so that their size is that of the whole change
     */
    static Optional<String> whyRecompute(Timings timings, List<Waiting> logs, boolean seesAll) {
        for (Waiting log : logs) {
            if (log.isLarge() && log.rows() >= 0 && log.images() / 2.0 > LARGEST_SHARE * log.rows()) {
                return Optional.of("much of %s has changed, so a recompute is quicker".formatted(log.source()));
            }
        }
        boolean isFarSmaller = seesAll && images(logs) * 4 < timings.changes();
        return timings.pause() > 0 && !isFarSmaller
                ? Optional.of("a recompute takes about %d ms, and applying the changes took %d ms"
                        .formatted(timings.recompute(), timings.incremental()))
                : Optional.empty();
    }

    /** Why to recompute without a try, if finding the changes among so many rows of mirrors would alone take longer. */
    static Optional<String> whyNotCompare(Timings timings, long rows) {
        return Optional.of("a recompute takes about %d ms, which is less than comparing its sources would"
                        .formatted(timings.recompute()))
                .filter(any -> timings.recompute() > 0 && rows / ROWS_SCANNED_PER_MILLI > timings.recompute());
    }

    static long images(List<Waiting> logs) {
        return logs.stream().mapToLong(Waiting::images).sum();
    }

    /** The time leaves out the commit, which has more work tables to drop than a recompute's. */
    static boolean isLoss(Timings timings, long millis) {
        return timings.recompute() > 0 && millis + DROPPING_MILLIS > TOLERANCE * timings.recompute() + NOISE_MILLIS;
    }

    /** Whether a refresh that seems to have won may have lost, so that the SELECT is worth timing for as long as it took. */
    static boolean isInDoubt(Timings timings, long millis) {
        return !isLoss(timings, millis)
                && millis > TOLERANCE * timings.floor() + NOISE_MILLIS
                && millis * CLEAR_WIN > timings.recompute();
    }

    static long recomputeMillis(long selectMillis, long resultRows) {
        return selectMillis + Math.max(0, resultRows) / ROWS_COMPARED_PER_MILLI;
    }

    /** @param selected how long a recompute would take, if the SELECT was quicker than the refresh */
    static Timings afterTiming(Timings timings, long millis, Optional<Long> selected) {
        return selected.map(time -> timings.withRecompute(Math.max(1, time), time))
                .orElse(timings.withRecompute(timings.recompute(), millis));
    }

    /** Each further loss doubles the pause, since every return costs a build of the helpers. */
    static Timings afterIncremental(Timings timings, long millis, long changes, boolean lost) {
        int losses = lost ? timings.losses() + 1 : 0;
        boolean pauses = losses > 1 || (lost && millis > CLEAR_LOSS * (timings.recompute() + NOISE_MILLIS));
        return new Timings(
                timings.recompute(),
                timings.floor(),
                millis,
                changes,
                losses,
                pauses ? FIRST_PAUSE << Math.min(losses - 1, MOST_DOUBLINGS) : 0);
    }

    /** A statement that takes this long has lost to a recompute, and could go on for hours. */
    static Optional<Duration> limit(Timings timings) {
        return Optional.of(Duration.ofMillis(timings.recompute() + LEEWAY_MILLIS))
                .filter(any -> timings.recompute() > 0);
    }

    /** After a recompute that took the place of a stopped try. If it was slower than thought, so is the next limit. */
    static Timings afterTimeout(Timings timings, long millis, long changes) {
        long stopped = CLEAR_LOSS * (timings.recompute() + LEEWAY_MILLIS);
        Timings lost = afterIncremental(timings, stopped, changes, true);
        return afterRecompute(lost, millis);
    }

    /** A recompute that has become the slower way, as the sources grew, ends the pause. */
    static Timings afterRecompute(Timings timings, long millis) {
        boolean stillWins = millis < timings.incremental();
        return new Timings(
                Math.max(1, millis),
                Math.max(1, millis),
                timings.incremental(),
                timings.changes(),
                stillWins ? timings.losses() : 0,
                stillWins ? Math.max(0, timings.pause() - 1) : 0);
    }
}

package org.incrementaljdbc.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.incrementaljdbc.engine.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * How far one source has been read. Stamps are kept as the engine writes them and never compared here.
 *
 * @param tracker what the stamps and bounds mean; they are void if it changes
 * @param horizon the oldest transaction whose rows the last run may not have seen
 * @param high the watermark
 * @param latest the watermark less the lookback
 * @param bound where the next run starts: at {@code latest}, unless a late transaction holds it back
 * @param holds the oldest, and so the lowest, first
 * @param resume where an interrupted microbatch goes on while its bound is held back
 * @param log how its change log stood, if all that the log lacks has been read
 * @param rows how many rows it had, if the last run counted them
 */
public record Position(
        String tracker,
        String storage,
        @Nullable String horizon,
        @Nullable String high,
        @Nullable String latest,
        @Nullable String bound,
        List<Hold> holds,
        @Nullable String resume,
        @Nullable String log,
        @Nullable Long rows) {
    /** Transactions that were open at a run. They began after the run before it, so they write no stamp below its bound. */
    public record Hold(@Nullable String bound, Set<String> transactions) {}

    public static Position start(String tracker) {
        return new Position(tracker, "", null, null, null, null, List.of(), null, null, null);
    }

    /** The position after a run that saw this watermark, if it saw any, and these other transactions. */
    public Position after(
            @Nullable String newHigh, @Nullable String newLatest, Transaction.Others others, String newStorage) {
        Set<String> newcomers = new TreeSet<>(others.open());
        List<Hold> newHolds = new ArrayList<>();
        for (Hold hold : holds) {
            Set<String> stillOpen = new TreeSet<>(hold.transactions());
            stillOpen.add(Transaction.Others.UNKNOWN);
            stillOpen.retainAll(newcomers);
            if (newcomers.removeAll(stillOpen)) {
                newHolds.add(new Hold(hold.bound(), stillOpen));
            }
        }
        if (!newcomers.isEmpty()) {
            newHolds.add(new Hold(latest, newcomers));
        }
        Position next = new Position(
                tracker,
                newStorage,
                others.horizon(),
                newHigh == null ? high : newHigh,
                newLatest == null ? latest : newLatest,
                null,
                newHolds,
                null,
                null,
                null);
        // A transaction that ended unseen is treated as one that was open until now.
        return next.from(others.settled() ? next.held() : held(), null);
    }

    public Position from(@Nullable String bound, @Nullable String resume) {
        return new Position(tracker, storage, horizon, high, latest, bound, holds, resume, log, rows);
    }

    public Position counted(@Nullable Long rows) {
        return new Position(tracker, storage, horizon, high, latest, bound, holds, resume, log, rows);
    }

    public Position logged(@Nullable String log) {
        return new Position(tracker, storage, horizon, high, latest, bound, holds, resume, log, rows);
    }

    public boolean isHeldBack() {
        return !Objects.equals(bound, latest);
    }

    private @Nullable String held() {
        return holds.isEmpty() ? latest : holds.get(0).bound();
    }
}

package org.incrementaljdbc.statement;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.incrementaljdbc.plan.AsOf;
import org.incrementaljdbc.state.History;

/** What the clock read when a table's rows were computed: some time between two, which are one if it is known exactly. */
record RefreshTime(AsOf earliest, AsOf latest) {
    /** Allows for the error in our estimate of the server's clock, and for rounding to seconds. */
    private static final long MARGIN_SECONDS = 2;

    static RefreshTime exactly(AsOf time) {
        return new RefreshTime(time, time);
    }

    /** The history says only when the last run began and ended. */
    static RefreshTime during(History history, Instant now) {
        Optional<History.Entry> last =
                history.entries().stream().filter(entry -> !entry.failed()).findFirst();
        Duration sinceStart =
                last.map(entry -> Duration.between(entry.started(), now)).orElse(Duration.ZERO);
        Duration sinceEnd =
                sinceStart.minusMillis(last.map(History.Entry::millis).orElse(0L));
        return new RefreshTime(
                AsOf.secondsAgo(sinceStart.toSeconds() + MARGIN_SECONDS), AsOf.secondsAgo(sinceEnd.toSeconds()));
    }

    boolean isExact() {
        return earliest.equals(latest);
    }
}

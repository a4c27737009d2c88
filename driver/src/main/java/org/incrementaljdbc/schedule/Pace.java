package org.incrementaljdbc.schedule;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/** When one table is next due. */
final class Pace {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(1);

    private Duration lastTook = Duration.ZERO;
    private Duration retry = Duration.ZERO;
    private long notBefore = System.nanoTime();

    /** The next wait after one more failure in a row. */
    static Duration longer(Duration wait, Duration longest) {
        return Collections.min(List.of(wait.isZero() ? FIRST_RETRY : wait.multipliedBy(2), longest));
    }

    /**
     * Zero or less if the table is due. A refresh must end before the target is reached, so it starts early by twice its
     * last time and a tenth of the target, and by the second that the lag may have lost in rounding.
     */
    Duration dueIn(OptionalLong lagSeconds, Duration target) {
        Duration lead = lastTook.multipliedBy(2).plus(target.dividedBy(10)).plusSeconds(1);
        Duration left =
                lagSeconds.isEmpty() ? Duration.ZERO : target.minus(lead).minusSeconds(lagSeconds.getAsLong());
        return Collections.max(List.of(left, Duration.ofNanos(notBefore - System.nanoTime())));
    }

    void succeeded(Duration took) {
        lastTook = took;
        retry = Duration.ZERO;
    }

    /** How long the table is left alone if it fails now. */
    Duration nextRetry() {
        return longer(retry, LONGEST_RETRY);
    }

    void failed() {
        retry = nextRetry();
        notBefore = System.nanoTime() + retry.toNanos();
    }
}

package org.incrementaljdbc.benchmarks.race;

/**
 * What the driver aims for beside a baseline: a speed-up, or if {@code isCeiling} a multiple of its time.
 *
 * @param slackMillis what it may take on top of that
 */
public record Goal(double ratio, boolean isCeiling, double slackMillis) {
    public static final Goal NONE = speedUp(0);

    /** What holds for any query, change and size, beside a rebuild. */
    public static final Goal CEILING = new Goal(1.5, true, 10);

    public static Goal speedUp(double ratio) {
        return new Goal(ratio, false, 0);
    }

    public static Goal timeAtMost(double ratio) {
        return new Goal(ratio, true, 0);
    }

    boolean isMet(double millis, double baselineMillis) {
        return isCeiling ? millis <= ratio * baselineMillis + slackMillis : millis * ratio <= baselineMillis;
    }
}

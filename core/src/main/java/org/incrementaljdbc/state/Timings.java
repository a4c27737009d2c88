package org.incrementaljdbc.state;

/**
 * How long the server has taken over the two ways of refreshing a table, in milliseconds.
 *
 * @param recompute the last whole recompute, or until there has been one, the first build or the SELECT alone
 * @param floor what a recompute is known to take at least. A build does more, so its time says nothing of that
 * @param incremental the last incremental refresh that had changes
 * @param changes how many row images that refresh read, if logs gave them all
 * @param losses how many incremental refreshes in a row were slower than a recompute
 * @param pause for how many more refreshes the table is recomputed for that
 */
public record Timings(long recompute, long floor, long incremental, long changes, int losses, int pause) {
    public static final Timings NONE = ofBuild(0);

    public static Timings ofBuild(long millis) {
        return new Timings(millis, 0, 0, 0, 0, 0);
    }

    public Timings withRecompute(long millis, long atLeast) {
        return new Timings(millis, atLeast, incremental, changes, losses, pause);
    }
}

package org.incrementaljdbc.state;

/**
 * How long the two ways of refreshing a table have taken.
 *
 * @param recompute the milliseconds of the last whole recompute, or of the first build until there has been one
 * @param incremental those of the last incremental refresh that had changes
 * @param changes how many row images that refresh read, if logs gave them all
 * @param losses how many incremental refreshes in a row were slower than a recompute
 * @param pause for how many more refreshes the table is recomputed for that
 */
public record Timings(long recompute, long incremental, long changes, int losses, int pause) {
    public static final Timings NONE = ofBuild(0);

    public static Timings ofBuild(long millis) {
        return new Timings(millis, 0, 0, 0, 0);
    }
}

package org.incrementaljdbc.progress;

/**
 * How far a long statement has come.
 *
 * @param table the one being worked on
 * @param total {@link #UNKNOWN} if it is not known
 */
public record Progress(Unit unit, String table, long done, long total) {
    public static final long UNKNOWN = -1;

    /** What is counted. */
    public enum Unit {
        /** The tables of one REFRESH. It is told before each, and once after the last. */
        TABLES,
        /** The periods of a microbatch. */
        BATCHES,
        /** The rows that an IMPORT has read. */
        ROWS
    }
}

package org.incrementaljdbc.engine;

/** Notices rows of an incremental table that were written by anything but a refresh. */
public interface EditWatch {
    enum Verdict {
        UNEDITED,
        EDITED,
        /** It was not watched all the time. */
        UNKNOWN
    }

    /** For an engine that cannot notice edits, so that a refresh goes by other signs. */
    EditWatch NONE = new EditWatch() {
        @Override
        public Verdict take() {
            return Verdict.UNEDITED;
        }

        @Override
        public void stop() {}
    };

    /** What happened since the last call. From now on the table is watched. Call it before the table is read or written. */
    Verdict take();

    /** Asks only the first query of {@link #take}, for {@link Transaction#readAhead}. */
    default void look() {}

    void stop();
}

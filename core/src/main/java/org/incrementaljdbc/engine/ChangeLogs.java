package org.incrementaljdbc.engine;

import java.util.List;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.spec.Source;
import org.jspecify.annotations.Nullable;

/** The logs by which one table learns which rows of its sources were written. */
public interface ChangeLogs {
    /** Those of an engine that can keep none. */
    static ChangeLogs none(String why) {
        return absent(why, true);
    }

    /** The same where a source that asks for a log is compared instead. */
    static ChangeLogs passedOver(String why) {
        return absent(why, false);
    }

    private static ChangeLogs absent(String why, boolean refuses) {
        return new ChangeLogs() {
            @Override
            public boolean refusesImpossible() {
                return refuses;
            }

            @Override
            public Look look(Source source, @Nullable String position) {
                return new Look.Impossible(why);
            }

            @Override
            public void install(Source source) {
                throw new IllegalStateException(why);
            }

            @Override
            public void removeAllBut(List<Source> kept) {}
        };
    }

    /** How a source's log stands. */
    sealed interface Look {
        /** A log would miss changes, or cannot be set up. The reason follows "since", and says what to do. */
        record Impossible(String why) implements Look {}

        /** There is none yet, or it no longer fits the source. */
        record Missing() implements Look {}

        /**
         * It is in place.
         *
         * @param position what the next run is to hand in; null if that must not rely on the log yet
         */
        record Present(Feed feed, @Nullable String position) implements Look {}
    }

    /**
     * Writes nothing.
     *
     * @param position that of the last run's look, if the source has been read up to it
     */
    Look look(Source source, @Nullable String position);

    /**
     * Sets up a log that is missing. It may hold up the source's writers until the commit, so within a run it comes last. What
     * they wrote meanwhile is in no log, so the next run compares.
     */
    void install(Source source);

    void removeAllBut(List<Source> kept);

    /**
     * Runs calls of those two, so that together they deadlock with no writer.
     *
     * @param required if not, they are left undone where that would take waiting
     */
    default void alter(Runnable calls, boolean required) {
        calls.run();
    }

    /** Whether a new definition is refused if it asks for a log that cannot be kept. */
    default boolean refusesImpossible() {
        return true;
    }

    /** Whether a source with no {@code tracking} option is read by a log, if it can have one. */
    default boolean servesUnasked() {
        return false;
    }

    /** Whether its feeds have the images of rows, and not only their keys. */
    default boolean hasImages() {
        return false;
    }

    /**
     * Whether others have committed writes to these sources since they were looked at. That cannot be seen in a transaction
     * that has one snapshot.
     */
    default boolean moved(List<Source> sources) {
        return false;
    }
}

package org.incrementaljdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.EngineFixture;
import org.incrementaljdbc.testing.EngineTest;

/**
 * Runs the histories with the seeds from {@code -Ddifferential.seed} on, {@code -Ddifferential.histories} of them on
 * each engine. A seed's remainder chooses its trackers, so one seed alone replays a failure.
 */
class DifferentialTest {
    private static final long FIRST_SEED = Long.getLong("differential.seed", 0);
    private static final int HISTORIES = Integer.getInteger("differential.histories", 50);
    private static final int FAILURES_SHOWN = Integer.getInteger("differential.failures", 3);

    /** Fewer refreshes than this say nothing about their share. */
    private static final int ENOUGH_REFRESHES = 40;

    /** With this many, a few queries that cannot be split no longer sway the share. */
    private static final int MANY_REFRESHES = 500;

    static List<List<Tracker>> trackers() {
        List<List<Tracker>> choices = new ArrayList<>();
        Stream.of(Tracker.values()).map(List::of).forEach(choices::add);
        choices.add(List.of(Tracker.values()));
        return choices;
    }

    @EngineTest(cases = "trackers")
    void everyHistoryEndsEqualToItsSelect(EngineFixture engine, List<Tracker> trackers) {
        Tally tally = new Tally();
        List<String> failures = new ArrayList<>();
        try (Workshop workshop = new Workshop(engine)) {
            for (long seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES && failures.size() < FAILURES_SHOWN; seed++) {
                if (trackers().get(Math.floorMod(seed, trackers().size())).equals(trackers)) {
                    run(workshop, seed, trackers, tally).ifPresent(failures::add);
                }
            }
        }
        System.out.println(engine.name() + " " + trackers + ": " + tally + ", " + failures.size() + " failed");

        if (!failures.isEmpty()) {
            throw new AssertionError(String.join("\n", failures));
        }
        if (tally.refreshes >= ENOUGH_REFRESHES) {
            int floor = tally.refreshes / (tally.refreshes >= MANY_REFRESHES ? 2 : 5);
            assertThat(tally.incremental).as("incremental of %s", tally).isGreaterThan(floor);
            assertThat(tally.writing).as("writing of %s", tally).isGreaterThan(tally.refreshes / 5);
        }
    }

    private static Optional<String> run(Workshop workshop, long seed, List<Tracker> trackers, Tally tally) {
        tally.histories++;
        History history = new History(seed, trackers, workshop, tally);
        try {
            history.run();
            workshop.tidy();
            return Optional.empty();
        } catch (AssertionError | RuntimeException failure) {
            workshop.startAfresh();
            return Optional.of("%nReplay with -Dengines=%s -Ddifferential.seed=%d -Ddifferential.histories=1%n%s%n%s"
                    .formatted(workshop.engine().name(), seed, history.script(), failure));
        }
    }
}

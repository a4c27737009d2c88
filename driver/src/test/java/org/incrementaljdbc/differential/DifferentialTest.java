package org.incrementaljdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.testing.EngineFixture;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.Tag;

/**
 * Runs the histories with the seeds from {@code -Ddifferential.seed} on, {@code -Ddifferential.histories} of them on
 * each engine, and stops after {@code -Ddifferential.failures} have failed.
 */
@Tag("slow")
class DifferentialTest {
    private static final int FAILURES_SHOWN = Integer.getInteger("differential.failures", 3);

    /** Fewer refreshes than this say nothing about their share. */
    private static final int ENOUGH_REFRESHES = 100;

    private static final int LEAST_PERCENT_INCREMENTAL = 60;

    /** A PostgreSQL session keeps the plans of trigger functions that were dropped, and slows down as they pile up. */
    private static final int HISTORIES_PER_CONNECTION = 50;

    @Essential
    @EngineTest
    void everyHistoryEndsEqualToItsSelect(EngineFixture engine) {
        long first = Long.getLong("differential.seed", 0);
        int histories = Integer.getInteger("differential.histories", engine.isSlow() ? 3 : 45);
        Tally tally = new Tally();
        List<String> failures = new ArrayList<>();
        try (Workshop workshop = new Workshop(engine)) {
            for (long seed = first; seed < first + histories && failures.size() < FAILURES_SHOWN; seed++) {
                run(workshop, seed, tally).ifPresent(failures::add);
                if (tally.histories % HISTORIES_PER_CONNECTION == 0) {
                    workshop.startAfresh();
                }
            }
        }
        System.out.println(engine.name() + ": " + failures.size() + " failed of " + tally);

        if (!failures.isEmpty()) {
            throw new AssertionError(String.join("\n", failures));
        }
        if (tally.refreshes >= ENOUGH_REFRESHES) {
            assertThat(100 * tally.incremental() / tally.refreshes)
                    .as("percent incremental of %s", tally)
                    .isGreaterThanOrEqualTo(LEAST_PERCENT_INCREMENTAL);
            assertThat(tally.writing).as("writing of %s", tally).isGreaterThan(tally.refreshes / 5);
        }
        assertThat(tally.rejections.size()).as("rejected of %s", tally).isLessThanOrEqualTo(1 + histories / 5);
    }

    private static Optional<String> run(Workshop workshop, long seed, Tally tally) {
        tally.histories++;
        History history = new History(seed, workshop, tally);
        try {
            history.run(workshop.engine().isSlow() ? 2 : 4);
            workshop.tidy();
            return Optional.empty();
        } catch (AssertionError | RuntimeException failure) {
            String report = new Shrinker(workshop).report(history.steps(), failure);
            workshop.startAfresh();
            return Optional.of("%nReplay with -Dengines=%s -Ddifferential.seed=%d -Ddifferential.histories=1%n%s"
                    .formatted(workshop.engine().name(), seed, report));
        }
    }
}

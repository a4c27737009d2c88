package org.incrementaljdbc.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes statements out of a failed history for as long as it fails in the same way. */
record Shrinker(Workshop workshop) {
    /** The script and its failure. One that needs writes between the steps of a refresh, or the clock, stays whole. */
    String report(List<Script.Step> steps, Throwable failure) {
        List<Script.Step> shortest = steps;
        Throwable last = failure;
        if (!workshop.engine().isSlow() && failsAlike(steps, failure).isPresent()) {
            for (int i = steps.size() - 2; i >= 0; i--) {
                if (steps.get(i).optional() || isIdle(shortest, i)) {
                    List<Script.Step> shorter = new ArrayList<>(shortest);
                    shorter.remove(i);
                    Optional<Throwable> again = failsAlike(shorter, failure);
                    shortest = again.isPresent() ? shorter : shortest;
                    last = again.orElse(last);
                }
            }
        }
        return Script.text(shortest) + "\n" + last;
    }

    /** A refresh is needed only if no other follows at once. */
    private static boolean isIdle(List<Script.Step> steps, int index) {
        String refresh = "REFRESH INCREMENTAL TABLE t;";
        return steps.get(index).text().startsWith(refresh)
                && steps.get(index + 1).text().startsWith(refresh);
    }

    private Optional<Throwable> failsAlike(List<Script.Step> steps, Throwable original) {
        workshop.startAfresh();
        try {
            new Script(workshop.writer(), workshop.refresher(real -> {})).replay(steps);
            return Optional.empty();
        } catch (AssertionError | RuntimeException failure) {
            return Optional.<Throwable>of(failure)
                    .filter(again -> firstLine(again).equals(firstLine(original)));
        }
    }

    private static String firstLine(Throwable failure) {
        return failure.toString().lines().findFirst().orElse("");
    }
}

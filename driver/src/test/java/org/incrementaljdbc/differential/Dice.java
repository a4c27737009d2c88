package org.incrementaljdbc.differential;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The only source of chance in a history, so that its seed replays it. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        this.random = new SplittableRandom(seed);
    }

    /** Other dice, whose rolls do not move these. */
    Dice fork() {
        return new Dice(random.nextLong());
    }

    int between(int least, int greatest) {
        return random.nextInt(least, greatest + 1);
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    <T> Optional<T> any(List<T> choices) {
        return choices.isEmpty() ? Optional.empty() : Optional.of(pick(choices));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    /** From one to {@code most} different choices. */
    <T> List<T> some(List<T> choices, int most) {
        return IntStream.range(0, between(1, most))
                .mapToObj(i -> pick(choices))
                .distinct()
                .toList();
    }
}

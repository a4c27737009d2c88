package org.incrementaljdbc.differential;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Stamps for changed rows: often late, though within the default lookback, and at times NULL or far in the future. */
final class Clock {
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    private LocalDateTime now = LocalDateTime.of(2024, 1, 1, 0, 0);

    void advance(Dice dice) {
        now = now.plusDays(dice.pick(List.of(0, 1, 2, 10)));
    }

    String stamp(Dice dice) {
        now = now.plusSeconds(1);
        if (dice.chance(5)) {
            return "NULL";
        }
        LocalDateTime stamp = dice.chance(3) ? now.plusYears(500) : now.minusDays(dice.between(0, 2));
        return literal(stamp);
    }

    static String literal(LocalDateTime time) {
        return "TIMESTAMP '" + FORMAT.format(time).replace(".000", "") + "'";
    }
}

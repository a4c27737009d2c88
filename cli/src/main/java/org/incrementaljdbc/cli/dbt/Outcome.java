package org.incrementaljdbc.cli.dbt;

import java.util.List;
import java.util.Locale;

/**
 * What became of one model, or would in a dry run.
 *
 * @param rows how many were written
 */
record Outcome(Action action, long rows, String reason) {
    enum Action {
        CREATED,
        ADOPTED,
        REBUILT,
        REFRESHED,
        UNCHANGED,
        LEFT_TO_DBT,
        BROKEN,
        SKIPPED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    static Outcome of(Action action, String reason) {
        return new Outcome(action, 0, reason);
    }

    boolean isOneOf(Action... actions) {
        return List.of(actions).contains(action);
    }
}

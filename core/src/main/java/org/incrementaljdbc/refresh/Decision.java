package org.incrementaljdbc.refresh;

import org.incrementaljdbc.engine.EditWatch;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.state.State;
import org.jspecify.annotations.Nullable;

/**
 * What a refresh of a built table is to do. It follows from the stored state and a few observations alone.
 *
 * @param repair why every row is recomputed; null if only the changes are applied
 * @param migrates whether helpers or indexes must first be given another layout
 */
record Decision(Action action, @Nullable Repair repair, boolean migrates) {
    enum Action {
        /** Load it as if it were new. */
        FILL,
        /** Make its helpers anew and compute it from the sources. It holds nothing that they lack. */
        REBUILD,
        /** Keep its rows, and apply the changes or the repair. */
        REFRESH
    }

    /**
     * How the table is now.
     *
     * @param logic the fingerprint of its plan
     * @param layout what that plan needs
     * @param columnsChanged whether {@code on_schema_change} has just changed its columns
     * @param retry the repair that an earlier try of this statement called for
     */
    record Observed(
            String logic,
            Layout layout,
            boolean columnsChanged,
            String storage,
            long rows,
            EditWatch.Verdict edits,
            @Nullable Repair retry) {}

    /** What its rows are, which limits how they may be computed again. */
    enum Rows {
        /** Appended, or supplied batch by batch. No recompute gives them. */
        ACCUMULATED,
        /** They follow from the mirrors, or have values that updates leave alone. */
        WITH_HISTORY,
        /** The sources alone give every value. */
        DERIVED
    }

    static Decision decide(State.Built built, Observed now, Rows rows) {
        if (wasEmptied(built, now.rows(), rows)) {
            return new Decision(Action.FILL, Repair.ROWS, false);
        }
        boolean migrates = !built.layout().equals(now.layout());
        Repair repair = repair(built, now);
        if (rows == Rows.DERIVED && migrates && (repair == Repair.LOGIC || repair == Repair.HELPERS)) {
            return new Decision(Action.REBUILD, repair, true);
        }
        return new Decision(Action.REFRESH, rows == Rows.ACCUMULATED ? null : repair, migrates);
    }

    static boolean wasEmptied(State.Built built, long rowsNow, Rows rows) {
        return rows == Rows.ACCUMULATED && rowsNow == 0 && built.rows() > 0;
    }

    private static @Nullable Repair repair(State.Built built, Observed now) {
        // A column that was ignored until now is as new to the old rows as one that has just appeared.
        if (!built.logic().equals(now.logic()) || now.columnsChanged()) {
            return Repair.LOGIC;
        } else if (!built.layout().hasHelpersOf(now.layout())) {
            return Repair.HELPERS;
        } else if (now.rows() != built.rows() || now.edits() == EditWatch.Verdict.EDITED) {
            return Repair.ROWS;
        } else if (now.retry() != null) {
            return now.retry();
        } else if (!now.storage().equals(built.storage())) {
            return Repair.STORAGE;
        }
        return now.edits() == EditWatch.Verdict.UNKNOWN ? Repair.UNWATCHED : null;
    }
}

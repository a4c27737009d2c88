package org.incrementaljdbc.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.engine.EditWatch.Verdict;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.refresh.Decision.Action;
import org.incrementaljdbc.refresh.Decision.Observed;
import org.incrementaljdbc.refresh.Decision.Rows;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.Timings;
import org.junit.jupiter.api.Test;

class DecisionTest {
    private static final Layout BARE = new Layout(List.of(), List.of("UNIQUE (id)"));
    private static final Layout MIRRORED =
            new Layout(List.of(new Layout.Table("mirror", List.of("id int"), List.of(), "q")), BARE.indexes());

    private static Decision decide(Layout stored, Observed now, Rows rows) {
        return Decision.decide(
                new State.Built("logic", stored, Map.of(), "file", 5, false, false, Timings.NONE), now, rows);
    }

    private static Observed observed(String logic, Layout layout, long rows) {
        return new Observed(logic, layout, false, "file", rows, Verdict.UNEDITED, null);
    }

    @Test
    void anIntactTableTakesItsChanges() {
        assertThat(decide(BARE, observed("logic", BARE, 5), Rows.DERIVED))
                .isEqualTo(new Decision(Action.REFRESH, null, false));
    }

    @Test
    void aNeedlessHelperGoesWithNoRecompute() {
        assertThat(decide(MIRRORED, observed("logic", BARE, 5), Rows.DERIVED))
                .isEqualTo(new Decision(Action.REFRESH, null, true));
    }

    @Test
    void onlyATableWithNoHistoryIsRebuiltForNewHelpers() {
        Observed now = observed("logic", MIRRORED, 5);

        assertThat(decide(BARE, now, Rows.DERIVED)).isEqualTo(new Decision(Action.REBUILD, Repair.HELPERS, true));
        assertThat(decide(BARE, now, Rows.WITH_HISTORY)).isEqualTo(new Decision(Action.REFRESH, Repair.HELPERS, true));
        assertThat(decide(Layout.UNKNOWN, now, Rows.ACCUMULATED)).isEqualTo(new Decision(Action.REFRESH, null, true));
    }

    @Test
    void newLogicComesBeforeAnyOtherRepair() {
        assertThat(decide(BARE, observed("other", BARE, 4), Rows.DERIVED).repair())
                .isEqualTo(Repair.LOGIC);
        assertThat(decide(BARE, observed("logic", BARE, 4), Rows.DERIVED).repair())
                .isEqualTo(Repair.ROWS);
    }

    @Test
    void aRewrittenOrUnwatchedTableIsOnlyChecked() {
        Observed rewritten = new Observed("logic", BARE, false, "new file", 5, Verdict.UNEDITED, null);
        Observed unwatched = new Observed("logic", BARE, false, "file", 5, Verdict.UNKNOWN, null);

        assertThat(decide(BARE, rewritten, Rows.DERIVED).repair())
                .isEqualTo(Repair.STORAGE)
                .matches(Repair::isPrecaution);
        assertThat(decide(BARE, unwatched, Rows.DERIVED).repair())
                .isEqualTo(Repair.UNWATCHED)
                .matches(Repair::isPrecaution);
    }

    @Test
    void anEmptiedHistoryIsLoadedAgain() {
        assertThat(decide(BARE, observed("logic", BARE, 0), Rows.ACCUMULATED).action())
                .isEqualTo(Action.FILL);
        assertThat(decide(BARE, observed("logic", BARE, 0), Rows.DERIVED).action())
                .isEqualTo(Action.REFRESH);
    }
}

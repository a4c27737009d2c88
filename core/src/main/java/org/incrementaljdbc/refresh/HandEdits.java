package org.incrementaljdbc.refresh;

import org.incrementaljdbc.engine.EditWatch;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.run.Run;

/** Watches a table for edits by plain SQL if it should equal its SELECT. One that keeps rows is the user's to edit. */
public record HandEdits(Run run, TablePlan plan) {
    /** What happened since the last refresh. Call it before the table is read or written. */
    EditWatch.Verdict take() {
        return run.writes() && isWatched() ? watch().take() : EditWatch.Verdict.UNEDITED;
    }

    /** For a table that is being computed whole, so that earlier edits do not matter. */
    void restart() {
        take();
        stopIfNeedless();
    }

    /** For a new definition. */
    public void stopIfNeedless() {
        if (run.writes() && !isWatched()) {
            watch().stop();
        }
    }

    private boolean isWatched() {
        return !plan.policy().appends()
                && !plan.sources().isEmpty()
                && plan.sources().stream().noneMatch(Source::keepsDeleted);
    }

    private EditWatch watch() {
        return run.tables().editWatch(run.helpers());
    }
}

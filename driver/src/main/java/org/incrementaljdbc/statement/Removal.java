package org.incrementaljdbc.statement;

import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.syntax.Command;

/** DROP. It runs none of the table's SQL, so the engine's own rights decide who may. */
record Removal(Run run) {
    Result drop(Command.Drop drop) {
        Tables.Existing seen = run.seen();
        if (!seen.hasState()) {
            if (seen.exists()) {
                throw Problem.ORDINARY_TABLE.with("Use DROP TABLE");
            } else if (!drop.ifExists()) {
                throw Problem.NO_SUCH_TABLE.with();
            }
            return Result.nothing(null, "there is no such table");
        }
        lock();
        run.logs().removeAllNow();
        if (seen.isMarked() && !drop.keepData()) {
            dropHelpersAndState(); // the indexes go with the table, and dropping a primary key may write it all again
        } else {
            dropLeftovers();
        }
        if (run.writes()) {
            run.helperStore().tidy();
        }
        if (seen.isMarked() && drop.keepData()) {
            run.act("unmark the table", () -> run.tables().unmark(run.helpers()));
        } else if (seen.isMarked()) {
            run.act("drop the table", () -> {
                if (drop.cascades()) {
                    run.tables().dropCascading(run.table());
                } else {
                    run.tables().drop(run.table());
                }
            });
        }
        return Result.nothing(
                null, seen.isMarked() ? "dropped" : "the table was gone already, and its state is dropped");
    }

    void lock() {
        if (run.writes()) {
            run.transaction().lock(run.helpers().state());
        }
    }

    /** The state, the helpers and our indexes, which may be on a table that was renamed. */
    void dropLeftovers() {
        dropHelpersAndState();
        run.act("drop the indexes", () -> run.tables().dropIndexes(run.helpers()));
    }

    private void dropHelpersAndState() {
        run.dropHelperTables();
        if (run.writes()) {
            run.tables().editWatch(run.helpers()).stop();
        }
        run.act("drop the state", () -> run.tables().drop(run.helpers().state()));
    }
}

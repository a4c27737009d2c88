package org.incrementaljdbc.refresh;

import java.util.List;
import org.incrementaljdbc.plan.table.HelperTables;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Sees that the helper tables which a plan needs have a place, lie there, and are closed to other roles. */
public record HelperUpkeep(Run run, TablePlan plan) {
    /** Call it before they are made. */
    void makeRoom() {
        if (run.writes()) {
            run.helperStore().makeRoom(wanted());
        }
    }

    /** Call it after they are made. */
    void close() {
        run.act(
                "close the helper tables to other roles",
                () -> run.helperStore().close());
    }

    /** The stored layout, less the helpers that the plan needs and that are gone, as after a restore of one schema. */
    public Layout existing(Layout stored) {
        List<TableName> expected = wanted().stream()
                .filter(helper -> stored.has(helper) || stored.equals(Layout.UNKNOWN))
                .toList();
        if (!run.writes() || expected.isEmpty()) {
            return stored;
        }
        return stored.without(run.helperStore()
                .arrange(
                        expected,
                        plan.root().scans().stream().map(Rel.Scan::name).toList()));
    }

    /** Drops the helpers that the plan has no use for. */
    void dropUnused() {
        List<Name> wanted = wanted().stream().map(TableName::name).toList();
        run.helperTables().stream()
                .filter(table -> !wanted.contains(table.name()))
                .forEach(table -> run.steps().accept(run.dialect().dropTable(table)));
    }

    List<TableName> wanted() {
        return new HelperTables(run.program(), plan).names();
    }

    /** Makes the table an incremental one, once it and its helpers are there. */
    static void enlist(Run run) {
        run.act("mark the table, create its state, and close the helper tables to other roles", () -> {
            run.tables().mark(run.helpers());
            run.stateTable().create(run.steps()::accept);
            run.helperStore().close();
        });
    }
}

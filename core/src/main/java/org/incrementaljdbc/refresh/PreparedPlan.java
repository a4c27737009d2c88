package org.incrementaljdbc.refresh;

import java.util.List;
import org.incrementaljdbc.plan.table.HelperTables;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;

/**
 * All that a refresh works out from the definition and the catalog, before it reads a row.
 *
 * @param logic with {@code layout}, the plan's {@link Fingerprints}
 * @param storage the table's own, like the last two
 */
record PreparedPlan(
        TablePlan plan, String logic, Layout layout, String storage, boolean hasNoPages, List<Column> columns) {
    static PreparedPlan of(Run run, TablePlan plan) {
        run.tables().requireAllRows(run.table());
        PreparedPlan prepared = exactly(run, plan);
        return run.state()
                .map(State::built)
                .map(State.Built::layout)
                .flatMap(stored -> new FormerKeys(run, run.engine().catalog(), stored).settle(plan))
                .map(former -> exactly(run, former))
                .orElse(prepared);
    }

    static PreparedPlan exactly(Run run, TablePlan plan) {
        Fingerprints fingerprints = new Fingerprints(run, plan);
        return new PreparedPlan(
                plan,
                fingerprints.logic(),
                fingerprints.layout(),
                fingerprints.storage(),
                run.tables().hasNoPages(run.table()),
                run.columnsOf(run.table()));
    }

    PreparedPlan with(Layout other) {
        return new PreparedPlan(plan, logic, other, storage, hasNoPages, columns);
    }

    /** The same for a variant of the plan that needs only some of its helpers. */
    PreparedPlan narrowed(Run run, TablePlan variant) {
        return new PreparedPlan(
                variant,
                logic,
                layout.keeping(new HelperTables(run.program(), variant).names()),
                storage,
                hasNoPages,
                columns);
    }
}

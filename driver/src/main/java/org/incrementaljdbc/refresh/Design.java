package org.incrementaljdbc.refresh;

import java.util.List;
import org.incrementaljdbc.plan.table.Blueprint;
import org.incrementaljdbc.plan.table.HelperTables;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;

/**
 * All that a refresh works out from the definition and the catalog, before it reads a row.
 *
 * @param logic with {@code layout}, the blueprint's {@link Fingerprints}
 * @param storage the table's own, like the last two
 */
record Design(
        Blueprint blueprint, String logic, Layout layout, String storage, boolean hasNoPages, List<Column> columns) {
    static Design of(Run run, Blueprint blueprint) {
        run.tables().requireAllRows(run.table());
        Design design = exactly(run, blueprint);
        return run.state()
                .map(State::built)
                .map(State.Built::layout)
                .flatMap(stored -> new FormerKeys(run, run.engine().catalog(), stored).settle(blueprint))
                .map(former -> exactly(run, former))
                .orElse(design);
    }

    static Design exactly(Run run, Blueprint blueprint) {
        Fingerprints fingerprints = new Fingerprints(run, blueprint);
        return new Design(
                blueprint,
                fingerprints.logic(),
                fingerprints.layout(),
                fingerprints.storage(),
                run.tables().hasNoPages(run.table()),
                run.columnsOf(run.table()));
    }

    Design with(Layout other) {
        return new Design(blueprint, logic, other, storage, hasNoPages, columns);
    }

    /** The design for a variant of the blueprint that needs only some of its helpers. */
    Design narrowed(Run run, Blueprint variant) {
        return new Design(
                variant,
                logic,
                layout.keeping(new HelperTables(run.program(), variant).names()),
                storage,
                hasNoPages,
                columns);
    }
}

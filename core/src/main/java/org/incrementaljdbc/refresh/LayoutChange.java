package org.incrementaljdbc.refresh;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.table.Builder;
import org.incrementaljdbc.plan.table.HelperMigration;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.syntax.TableName;

/** Gives a table's helpers and indexes the layout that a plan needs. */
public record LayoutChange(Run run, TablePlan plan) {
    /**
     * Changes what differs between two layouts.
     *
     * @param recomputing whether the whole table is about to be made equal to what the helpers hold
     * @return whether the table may have kept rows that the new helpers lack
     */
    public boolean between(
            Layout stored, Layout wanted, SourceReads reading, List<Column> columns, boolean recomputing) {
        Optional<Source> atRisk = Optional.empty();
        HelperUpkeep upkeep = new HelperUpkeep(run, plan);
        if (!stored.hasHelpersOf(wanted)) {
            Map<TableName, List<Column>> old = new LinkedHashMap<>();
            run.helperTables()
                    .forEach(table -> old.put(
                            table,
                            run.engine().catalog().relation(table).orElseThrow().columns()));
            HelperMigration migration = new HelperMigration(run.program(), plan, reading.ranges());
            atRisk = migration.atRisk(old);
            if (recomputing && atRisk.isPresent()) {
                throw Problem.KEPT_ROWS_AT_RISK.with(atRisk.get().name());
            }
            upkeep.makeRoom();
            migration.from(old);
            run.execute("the helpers");
            upkeep.close();
        } else if (!wanted.hasHelpersOf(stored)) {
            upkeep.dropUnused();
        }
        if (!stored.indexes().equals(wanted.indexes())) {
            run.act("drop the old indexes", () -> run.tables().dropIndexes(run.helpers()));
            new Builder(run.program(), run.executor(), plan, Map.of()).index(columns, true);
        }
        return atRisk.isPresent();
    }
}

package org.incrementaljdbc.refresh;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Builder;
import org.incrementaljdbc.plan.Migration;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.TableName;

/** Gives a table's helpers and indexes the shape that a blueprint needs. */
public record Reshaping(Run run, Blueprint blueprint) {
    /**
     * Changes what differs from the way that they were built.
     *
     * @param recomputing whether the whole table is about to be made equal to what the helpers hold
     * @return whether the table may have kept rows that the new helpers lack
     */
    public boolean from(State.Built built, Reading reading, List<Column> columns, boolean recomputing) {
        Fingerprints fingerprints = new Fingerprints(run, blueprint);
        Optional<Source> atRisk = Optional.empty();
        if (!built.helpers().equals(fingerprints.helpers())) {
            Map<TableName, List<Column>> old = new LinkedHashMap<>();
            run.helperTables()
                    .forEach(table -> old.put(
                            table,
                            run.engine().catalog().relation(table).orElseThrow().columns()));
            Migration migration = new Migration(run.plan(), blueprint, reading.windows());
            atRisk = migration.atRisk(old);
            if (recomputing && atRisk.isPresent()) {
                throw Problem.KEPT_ROWS_AT_RISK.with(atRisk.get().name());
            }
            new HelperUpkeep(run, blueprint).makeRoom();
            migration.from(old);
            new HelperUpkeep(run, blueprint).close();
        }
        if (!built.indexes().equals(fingerprints.indexes())) {
            run.act("drop the old indexes", () -> run.tables().dropIndexes(run.helpers()));
            new Builder(run.plan(), blueprint, Map.of()).index(columns, true);
        }
        return atRisk.isPresent();
    }
}

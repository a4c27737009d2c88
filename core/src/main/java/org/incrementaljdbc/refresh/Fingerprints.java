package org.incrementaljdbc.refresh;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.table.HelperTables;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.syntax.Name;

/** What a plan expects to find, in the form that the state stores. A refresh notices by them that the catalog has changed. */
public record Fingerprints(Run run, TablePlan plan) {
    public String logic() {
        return Helpers.digest(portable(plan.logic()));
    }

    public Layout layout() {
        return new HelperTables(run.program(), plan).layout(this::portable);
    }

    public Map<String, List<Name>> columnsRead() {
        return Lineage.columnsRead(plan.root()).stream()
                .sorted(Comparator.comparing(origin -> origin.column().name().text()))
                .collect(Collectors.groupingBy(
                        origin -> run.helpers().label(origin.source()),
                        Collectors.mapping(origin -> origin.column().name(), Collectors.toList())));
    }

    /** Empty where the engine does not show when a table's storage is replaced. */
    public String storage() {
        return run.tables().storage(run.table());
    }

    /** Helpers may move to another schema, the table may be renamed, and a database may be attached under another name. */
    private String portable(String sql) {
        List<Name> parts = run.table().parts();
        String inOwnSchema = sql.replace(
                        run.dialect().quote(run.helpers().helperSchema()),
                        run.dialect().quote(run.table().parent()))
                .replace(run.helpers().name("").text(), Helpers.PREFIX);
        return parts.size() < 3
                ? inOwnSchema
                : inOwnSchema.replace(run.dialect().quote(parts.get(0)), "");
    }
}

package org.incrementaljdbc.plan.write;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.scope.Filter;
import org.incrementaljdbc.plan.scope.Pushdown;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** A table's query, whole or for some values of its scope. */
public record Recompute(Target target, SqlWriter writer) {
    public static final String ALIAS = "_rows";

    public static Recompute live(Target target) {
        return new Recompute(target, SqlWriter.plain(target.dialect().rules()));
    }

    /** The query with something else read in place of some sources. */
    public Recompute reading(Map<TableName, String> standIns) {
        return new Recompute(
                target,
                writer.reading(scan ->
                        standIns.getOrDefault(scan.name(), writer.table().apply(scan))));
    }

    public String whole() {
        return target.query().unprovable() == null ? named(writer.query(target.root()), List.of()) : asWritten();
    }

    /** The whole query over the live sources, in the user's own words. A CTE that is read twice is then computed once. */
    public String asWritten() {
        return named(target.query().text(), List.of());
    }

    /** The rows whose columns hold one of the values. */
    public String within(List<Integer> columns, String values) {
        Match match = new Match(target.dialect(), AffectedValues.renamed(target.columns(columns)));
        return match.arms().stream()
                .map(arm -> filtered(columns, Filter.in(match, arm, values)))
                .collect(joining("\nUNION ALL\n"));
    }

    public String filtered(List<Integer> columns, Filter filter) {
        String outside = filter.on(
                IntStream.range(0, columns.size()).boxed().toList(),
                target.dialect().qualify(ALIAS, target.columns(columns)));
        if (target.query().unprovable() != null) {
            return named(target.query().text(), List.of(outside));
        }
        Pushdown pushdown = new Pushdown(writer, target.root(), columns, filter);
        return named(
                pushdown.query(target.dialect()::fenceDistinctOn), pushdown.isExact() ? List.of() : List.of(outside));
    }

    /** An engine may name a column after its expression's text, which a rewrite changes. */
    public String named(String query, List<String> conditions) {
        return "SELECT * FROM "
                + target.dialect().derivedTable(query, ALIAS, target.query().columns()) + SqlWriter.where(conditions);
    }
}

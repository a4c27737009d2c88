package org.incrementaljdbc.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.scope.Filter;
import org.incrementaljdbc.plan.scope.Pushdown;
import org.incrementaljdbc.plan.scope.Touched;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** The third step: the user's query, whole or for some values of its scope. */
record Recompute(Blueprint blueprint, SqlWriter writer) {
    static final String ALIAS = "_rows";

    static Recompute live(Blueprint blueprint) {
        return new Recompute(blueprint, SqlWriter.plain(blueprint.dialect().rules()));
    }

    /** The same query with something else read in place of some sources. */
    Recompute reading(Map<TableName, String> standIns) {
        return new Recompute(
                blueprint,
                writer.reading(scan ->
                        standIns.getOrDefault(scan.name(), writer.table().apply(scan))));
    }

    String whole() {
        return named(
                blueprint.query().obstacle() == null
                        ? writer.query(blueprint.root())
                        : blueprint.query().text(),
                List.of());
    }

    /** The rows whose columns hold one of the values. */
    String within(List<Integer> columns, String values) {
        Match match = new Match(blueprint.dialect(), Touched.renamed(blueprint.columns(columns)));
        return match.arms().stream()
                .map(arm -> filtered(columns, Filter.in(match, arm, values)))
                .collect(joining("\nUNION ALL\n"));
    }

    String filtered(List<Integer> columns, Filter filter) {
        String outside = filter.on(
                IntStream.range(0, columns.size()).boxed().toList(),
                blueprint.dialect().qualify(ALIAS, blueprint.columns(columns)));
        if (blueprint.query().obstacle() != null) {
            return named(blueprint.query().text(), List.of(outside));
        }
        Pushdown pushdown = new Pushdown(writer, blueprint.root(), columns, filter);
        return named(pushdown.query(), pushdown.isExact() ? List.of() : List.of(outside));
    }

    /** An engine may name a column after its expression's text, which a rewrite changes. */
    String named(String query, List<String> conditions) {
        return "SELECT * FROM "
                + blueprint
                        .dialect()
                        .derivedTable(query, ALIAS, blueprint.query().columns()) + SqlWriter.where(conditions);
    }
}

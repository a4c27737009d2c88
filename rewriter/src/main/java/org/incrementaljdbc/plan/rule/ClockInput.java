package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Query;

/**
 * Makes the clock a stage of one row, so that one instant holds for a whole refresh and the time passing is a change like any other.
 *
 * <pre>SELECT id FROM sales WHERE at > now() - INTERVAL '1 day'
 *
 * stage:  SELECT now() AS t
 * rest:   SELECT id FROM sales WHERE at > (SELECT t FROM stage) - INTERVAL '1 day'</pre>
 */
final class ClockInput {
    private ClockInput() {}

    static Query replaceIn(Query query, Stages stages) {
        List<String> clocks = query.root()
                .descendants()
                .flatMap(rel -> rel.expressions().stream())
                .flatMap(expr -> expr.clocks().stream())
                .map(Expr.Clock::text)
                .distinct()
                .toList();
        if (clocks.isEmpty()) {
            return query;
        }
        Dialect dialect = stages.dialect();
        // A bare now() would be taken for the time of writing, which never counts as a change.
        String readings = IntStream.range(0, clocks.size())
                .mapToObj(i ->
                        "coalesce(%1$s, %1$s) AS %2$s".formatted(clocks.get(i), dialect.quote(SelectLists.column(i))))
                .collect(joining(", ", "SELECT ", ""));
        List<Column> described = stages.describe(readings);
        return stages.cutWhole(readings)
                .map(stage -> stages.writer()
                        .replacing(piece -> piece instanceof Expr.Clock clock
                                ? "(SELECT %s FROM %s)"
                                        .formatted(reading(clocks.indexOf(clock.text()), described, dialect), stage)
                                : null))
                .map(writer -> stages.read(writer.query(query.root())))
                .filter(rewritten -> rewritten.unprovable() == null)
                .orElse(query);
    }

    private static String reading(int position, List<Column> columns, Dialect dialect) {
        return dialect.inSessionZone(
                Stages.ALIAS + "." + dialect.quote(SelectLists.column(position)),
                columns.get(position).type());
    }
}

package org.incrementaljdbc.plan.stage;

import java.util.List;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.scope.Filter;
import org.incrementaljdbc.plan.scope.Pushdown;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Finds the source rows behind the output rows whose columns hold one of some values.
 *
 * @param byRange whether to add ranges of time, which let an index find the rows of a day or a month
 */
record SourceFilter(Target target, List<Integer> columns, String values, boolean byRange) {
    /** Conditions of which each such row meets one. There are none if the rows cannot be traced. */
    List<Pushdown.SourceCondition> on(Source source) {
        Match match = new Match(target.dialect(), AffectedValues.renamed(target.columns(columns)));
        List<List<Pushdown.SourceCondition>> byArm = match.arms().stream()
                .filter(any -> !columns.isEmpty())
                .map(arm -> new Pushdown(
                                SqlWriter.plain(target.dialect().rules()),
                                target.root(),
                                columns,
                                byRange ? Filter.inRanges(match, arm, values) : Filter.in(match, arm, values))
                        .conditionsOn(source.name()))
                .toList();
        return byArm.stream().anyMatch(List::isEmpty)
                ? List.of()
                : byArm.stream().flatMap(List::stream).toList();
    }
}

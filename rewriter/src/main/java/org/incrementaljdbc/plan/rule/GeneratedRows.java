package org.incrementaljdbc.plan.rule;

import java.util.Optional;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Makes a stage of rows that cannot be traced to those that they are made from: a recursive query, or a series whose bounds come
 * from a table or the clock. What stands above it sees only the rows that came or went.
 *
 * <pre>SELECT d, n FROM generate_series((SELECT min(day) FROM sales), current_date, '1 day') d LEFT JOIN visits ON day = d
 *
 * stage:  SELECT * FROM generate_series((SELECT m FROM first_day), (SELECT t FROM clock), '1 day')
 * rest:   SELECT d, n FROM stage LEFT JOIN visits ON day = d</pre>
 */
final class GeneratedRows implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (isOnTop && block.isRowByRow() && block.children().size() == 1) {
            return Optional.empty();
        }
        return block.items().stream()
                .map(From.Item::rel)
                .filter(rel -> isGenerated(rel, stages) && stages.canCut(rel))
                .flatMap(rel -> stages.cutOut(rel).map(rest -> stages.writer().substituting(rel, rest)).stream())
                .findFirst();
    }

    private static boolean isGenerated(Rel rel, Stages stages) {
        return rel instanceof Rel.TableFunction
                || rel instanceof Rel.Recursive
                || (rel instanceof Select block && block.returnsSets() && !stages.readsSource(block));
    }
}

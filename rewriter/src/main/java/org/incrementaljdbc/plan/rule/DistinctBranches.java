package org.incrementaljdbc.plan.rule;

import java.util.Optional;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Makes each side of UNION, INTERSECT and EXCEPT its distinct rows, which are kept by counting. A change then reaches the set
 * operation only when a value's first row comes or its last one goes.
 *
 * <pre>SELECT buyer FROM sales EXCEPT SELECT buyer FROM refunds
 *
 * stages: SELECT DISTINCT buyer FROM sales; SELECT DISTINCT buyer FROM refunds
 * rest:   SELECT buyer FROM stage_1 EXCEPT SELECT buyer FROM stage_2</pre>
 */
final class DistinctBranches {
    private DistinctBranches() {}

    static Optional<SqlWriter> apply(Rel.Union union, Stages stages) {
        if (!stages.cutsForSpeed() || union.operators().stream().anyMatch(operator -> operator.endsWith("ALL"))) {
            return Optional.empty();
        }
        return union.branches().stream()
                .filter(branch -> pays(branch, stages))
                .flatMap(branch -> stages
                        .cut("SELECT DISTINCT * FROM "
                                + stages.lists()
                                        .numbered(
                                                stages.writer().query(branch),
                                                branch.columns().size()))
                        .map(stage -> stages.writer()
                                .substituting(branch, stages.lists().selectingNumbered(branch) + " FROM " + stage))
                        .stream())
                .findFirst();
    }

    private static boolean pays(Rel branch, Stages stages) {
        return stages.canCut(branch)
                && stages.readsSource(branch)
                && stages.seesEveryInput(branch)
                && stages.inputsOf(branch).stream()
                        .allMatch(input -> stages.linearity().holds(branch, input))
                && branch.columns().stream().allMatch(column -> column.type().hasOneSpelling())
                && stages.keys().derive(branch).isEmpty();
    }
}

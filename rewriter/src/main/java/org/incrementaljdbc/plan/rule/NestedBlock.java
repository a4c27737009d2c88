package org.incrementaljdbc.plan.rule;

import java.util.Optional;
import org.incrementaljdbc.plan.scope.OneRowChange;
import org.incrementaljdbc.query.Obstacles;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Makes a block that must be recomputed whole a stage of its own, such as a top ten that is then joined to their details. What
 * stands above it sees only the rows that changed.
 */
final class NestedBlock implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        boolean isWhole = Obstacles.of(block).isPresent()
                || !OneRowChange.reachingEveryRow(block, stages.dialect()).isEmpty();
        return isOnTop || !isWhole || !stages.canCut(block)
                ? Optional.empty()
                : stages.cutOut(block).map(rest -> stages.writer().substituting(block, rest));
    }
}

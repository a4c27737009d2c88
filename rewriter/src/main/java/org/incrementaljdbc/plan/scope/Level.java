package org.incrementaljdbc.plan.scope;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Select;
import org.jspecify.annotations.Nullable;

/**
 * One step on the way from a block down to a change: the block itself, then each subquery that leads there.
 *
 * @param block null for a step that only adds conditions
 * @param links conditions to add to its WHERE, such as the equality that an IN stands for
 * @param site the join of the block in which the next step stands, if it is in an ON or is a lateral item
 */
record Level(@Nullable Select block, List<Condition> links, From.@Nullable Join site) {
    Level(@Nullable Select block, List<Condition> links) {
        this(block, links, null);
    }

    /** A way that is one step longer. */
    static List<Level> extend(List<Level> path, From.@Nullable Join site, Level next) {
        List<Level> longer = new ArrayList<>(path);
        Level last = longer.remove(path.size() - 1);
        longer.addAll(List.of(new Level(last.block, last.links, site), next));
        return longer;
    }
}

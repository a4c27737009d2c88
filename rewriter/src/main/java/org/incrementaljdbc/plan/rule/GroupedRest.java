package org.incrementaljdbc.plan.rule;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.GroupRewriter;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/** Writes what is left of a grouped block once a stage has its keys, and its aggregates or their arguments. */
final class GroupedRest {
    private GroupedRest() {}

    /**
     * Empty if the block cannot be written over the stage, or the stage cannot be cut.
     *
     * @param keys the stage's column for each group key
     * @param value gives a call's value over the stage, and selects in the stage what that needs
     * @param groupsAgain whether the rest groups the stage's rows
     * @param cut cuts the stage, once all its columns are known
     */
    static Optional<SqlWriter> over(
            Select block,
            Stages stages,
            List<String> keys,
            Function<Expr.Aggregate, String> value,
            boolean groupsAgain,
            Supplier<Optional<String>> cut) {
        Function<String, Optional<String>> rest =
                from -> new GroupRewriter(stages.writer(), block, keys::get, value).query(from, groupsAgain);
        return rest.apply("")
                .flatMap(any -> cut.get())
                .flatMap(rest)
                .map(sql -> stages.writer().substituting(block, sql));
    }
}

package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.plan.AsOf;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Part;

/**
 * Runs the whole SELECT and writes the difference. It is skipped if the sources' logs show that nothing was written.
 *
 * @param scope that of the stage which this one stands in for, so that the table keeps its indexes
 */
public record WholeOutput(Target target, List<Integer> scope, String reason) implements OutputStage {
    @Override
    public String method() {
        return "recomputes the whole and writes the difference, since " + reason;
    }

    @Override
    public List<Integer> searchedBy() {
        return List.of();
    }

    @Override
    public Optional<String> refresh(RefreshContext context, SourceChanges changes) {

        if (changes.isEmpty()
                && !context.inputs().sources().isEmpty()
                && !context.everything()
                && !AsOf.mattersTo(target.root())) {
            return Optional.empty();
        }
        changes.drainUnknown(context.program(), context.inputs(), context.ranges());
        changes.found().values().forEach(found -> found.apply().forEach(context.program()::add));
        context.writer().write(allRows(context.program(), context.inputs(), context.ranges()), Part.EVERYTHING);
        context.run();
        return Optional.of(reason);
    }
}

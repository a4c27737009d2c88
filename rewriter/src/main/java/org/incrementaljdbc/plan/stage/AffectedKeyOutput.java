package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * The last stage in general: it runs its query again for the affected keys, and writes the difference. Where the changes
 * themselves give the new rows, it takes those.
 *
 * @param totals set if the table is made of counts and sums that can be added to
 */
public record AffectedKeyOutput(AffectedKeys keys, @Nullable OwnTotals totals) implements OutputStage {
    public AffectedKeyOutput(AffectedKeys keys) {
        this(keys, null);
    }

    @Override
    public List<Integer> searchedBy() {
        return totals == null || totals.totals().readGroups() ? keys.searchedBy() : List.of();
    }

    @Override
    public boolean addsUpOneInput() {
        return totals != null && totals.totals().addUpOneInput();
    }

    @Override
    public Target target() {
        return keys.target();
    }

    @Override
    public List<Integer> scope() {
        return keys.scope();
    }

    @Override
    public Map<TableName, String> unsplittable() {
        return keys.unsplittable();
    }

    @Override
    public String method() {
        return totals == null ? keys.method() : TotalsStage.METHOD;
    }

    @Override
    public Memory memory() {
        return Memory.OLD_IMAGES;
    }

    @Override
    public Optional<String> refresh(RefreshContext context, SourceChanges changes) {
        AffectedKeyRefresh refresh = new AffectedKeyRefresh(context, context.writer(), keys);
        refresh.take(changes, totals);
        return refresh.write();
    }

    /** Recomputes the rows for some values of the scope, or all if it is empty, from the sources as they are. */
    public void backfill(RefreshContext context, String values) {
        AffectedKeyRefresh refresh =
                new AffectedKeyRefresh(context, context.writer().exact(), keys);
        refresh.reread(values);
        refresh.write();
    }
}

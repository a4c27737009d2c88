package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** A hidden stage that runs its query again for the affected keys, or for all rows where a change can reach any. */
public record RowStage(AffectedKeys keys) implements HiddenStage {
    @Override
    public Target target() {
        return keys.target();
    }

    @Override
    public List<Integer> scope() {
        return keys.scope();
    }

    @Override
    public List<Integer> searchedBy() {
        return keys.searchedBy();
    }

    @Override
    public Map<TableName, String> unsplittable() {
        return keys.unsplittable();
    }

    @Override
    public String method() {
        return keys.method();
    }

    @Override
    public Changes refresh(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes) {
        Target target = target();
        if (!changes.isEmpty() && keys.canPassOn(changes.keySet())) {
            RowChanges rows = new RowChanges(target);
            List<Column> indexed = target.columns(scope());
            return rows.hasKey()
                    ? table(program).changing(rows.netted(program, inputs, changes))
                    : table(program).byWholeRow(rows.staged(program, inputs, changes, indexed), indexed);
        }
        Recompute recompute = new Recompute(target, inputs);
        String rows = recompute.whole();
        Part part = Part.EVERYTHING;
        if (!scope().isEmpty() && !keys.reachEverything(changes.keySet())) {
            String values = FirstRows.of(keys, changes.keySet())
                    .map(first ->
                            first.fill(program, inputs, changes, table(program).name()))
                    .orElseGet(() -> keys.fill(program, inputs, AffectedKeys.images(changes)));
            rows = recompute.within(scope(), values);
            part = Part.values(target.dialect(), target.columns(scope()), values);
        }
        return target.policy().key() == null
                ? table(program).byWholeRow(SqlWriter.nested(rows), part, false)
                : table(program)
                        .byKeyWithin(program.filled("recompute", "fresh", rows, target.columns(target.key())), part);
    }
}

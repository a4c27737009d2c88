package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.LatestVersions;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;

/** Writes the batch that a dbt model selects. No row that the batch lacks is deleted, except from the batch's own sets or partitions. */
public record ModelBatchOutput(Target target, String select) implements OutputStage {
    @Override
    public String method() {
        return "writes the batch that the model selects";
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    public Optional<String> refresh(RefreshContext context, SourceChanges changes) {
        Dialect dialect = target.dialect();
        Policy policy = target.policy();
        TableWriter writer = context.writer();
        // As in dbt, the batch's columns are found by name.
        String rows = "SELECT " + dialect.list(target.query().columns()) + " FROM (\n" + select + "\n) AS _batch";
        List<Column> sets = target.columns(policy.sets());
        if (policy.strategy() == Strategy.INSERT_OVERWRITE) {
            String partitions = context.program()
                    .filled(
                            "find the batch's partitions",
                            "scope",
                            Part.distinct(Part.valuesIn(dialect, sets, SqlWriter.nested(rows))),
                            AffectedValues.renamed(sets));
            writer.write(
                    Recompute.live(target).within(policy.sets(), partitions),
                    Part.values(dialect, sets, partitions).seldomChanging());
        } else if (policy.appends() && policy.key() == null) {
            writer.append(rows);
        } else {
            String fresh = writer.stage(rows);
            writer.write(
                    fresh,
                    sets.isEmpty()
                            ? Part.NOTHING.seldomChanging()
                            : Part.values(dialect, sets, SqlWriter.nested(Part.valuesIn(dialect, sets, fresh))),
                    new LatestVersions(target).notOlder());
        }
        context.run();
        return Optional.empty();
    }
}

package org.incrementaljdbc.imports;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.stage.OutputStage;
import org.incrementaljdbc.plan.stage.RefreshContext;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of another database's table, once they have been staged here.
 *
 * @param keys where every key that the source has is staged, if {@link #needsKeys}
 * @param whole why every row was taken; null if only the recent ones were
 */
public record ImportOutput(
        Target target,
        TableName rows,
        TableName keys,
        boolean keepsRows,
        @Nullable String whole,
        List<Map.Entry<String, String>> facts)
        implements OutputStage {
    public boolean needsKeys() {
        return !keepsRows && whole == null;
    }

    @Override
    public String method() {
        return "stages the source's rows here and writes the difference";
    }

    @Override
    public Optional<String> refresh(RefreshContext context, SourceChanges changes) {
        TableWriter writer = context.writer();
        if (needsKeys()) {
            writer.deleteAbsent("SELECT * FROM " + target.dialect().quote(keys));
        }
        writer.write(
                target.dialect().quote(rows), keepsRows || needsKeys() ? Part.NOTHING : Part.EVERYTHING, List.of());
        context.run();
        return Optional.ofNullable(whole);
    }
}

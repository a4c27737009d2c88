package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * A hidden stage of the few rows of a source that pass a filter. Its columns have the source's names, and its readers apply the
 * filter too, so they give the same rows over either.
 */
public record FilterStage(RowStage rows) implements HiddenStage {
    Rel.Scan source() {
        return target().root().scans().get(0);
    }

    @Override
    public Target target() {
        return rows.target();
    }

    @Override
    public List<Integer> scope() {
        return rows.scope();
    }

    @Override
    public String method() {
        return "keeps the few rows that pass its filter";
    }

    @Override
    public Changes refresh(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes) {
        return rows.refresh(program, inputs, changes);
    }
}

package org.incrementaljdbc.plan.stage;

import java.util.Map;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.spec.TextColumns;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.HelperTable;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** A stage before the last. Its table is a helper, which can always be computed again from the inputs. */
public interface HiddenStage extends Stage {
    /**
     * Adds the instructions that find how its table changes.
     *
     * @param inputs writes queries over its inputs as they are after their changes
     * @param changes those of its inputs that have changed
     */
    Changes refresh(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes);

    default HelperTable table(ProgramBuilder program) {
        Target target = target();
        return new HelperTable(
                program,
                target.table(),
                target.query().columns(),
                new Match(target.dialect(), target.columns(target.key())),
                textColumns());
    }

    default TextColumns textColumns() {
        return TextColumns.among(target().dialect(), target().query().columns());
    }
}

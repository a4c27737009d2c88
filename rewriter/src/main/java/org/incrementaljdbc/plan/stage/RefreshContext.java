package org.incrementaljdbc.plan.stage;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.input.Inputs;
import org.incrementaljdbc.plan.program.Executor;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/**
 * What the stages of one refresh share.
 *
 * @param uncut the table's query as the user wrote it, over the sources
 * @param tableColumns those that the table has, which may be other than the query's
 * @param everything whether to recompute every row, though without dropping kept ones
 * @param inherited whether the table has kept rows that no mirror accounts for
 * @param olderRows whether it has rows that an earlier SELECT gave
 */
public record RefreshContext(
        ProgramBuilder program,
        Executor executor,
        StageGraph graph,
        Inputs inputs,
        Target uncut,
        List<Column> tableColumns,
        Map<TableName, ReadRange> ranges,
        boolean everything,
        boolean inherited,
        boolean olderRows) {
    /** Whether the table holds just what its query gave for its inputs at the last run. */
    boolean matchesInputs() {
        return !inherited && !olderRows;
    }

    public TableWriter writer() {
        return new TableWriter(program, graph.output().target(), tableColumns);
    }

    ReadRange range(Source source) {
        return requireNonNull(ranges.get(source.name()));
    }

    /** Runs what has been added for the last stage so far. */
    public void run() {
        executor.run(program.build("the table"));
    }

    /** Runs what has been added, and says whether that left rows in a work table. */
    boolean finds(String relation) {
        run();
        return executor.hasRows(relation);
    }
}

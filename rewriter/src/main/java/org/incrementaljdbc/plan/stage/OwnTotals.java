package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * {@link Totals} that need no stage, since the table shows every one of them as it is.
 *
 * @param figures for each of the table's columns, the column of the totals that it is
 */
public record OwnTotals(Target table, Totals totals, List<Column> figures) {
    /** The graph without its hidden stage, if that only holds a copy of the table. Edits by hand must not go unnoticed then. */
    public static Optional<StageGraph> inPlaceOf(StageGraph graph, Target uncut, List<TableName> inputs) {
        if (graph.hidden().size() != 1
                || !(graph.hidden().get(0) instanceof TotalsStage stage)
                || !(graph.output().target().root() instanceof Select rest)
                || !rest.isRowByRow()
                || !rest.where().isEmpty()
                || rest.children().size() != 1
                || !(rest.children().get(0) instanceof Rel.Scan)
                || !RowChanges.suit(uncut)) {
            return Optional.empty();
        }
        List<Column> columns = stage.target().query().columns();
        List<Column> shown = rest.outputs().stream()
                .flatMap(output -> output.column().stream())
                .map(ref -> columns.get(ref.index()))
                .distinct()
                .toList();
        if (shown.size() != columns.size() || shown.size() != rest.outputs().size()) {
            return Optional.empty();
        }
        AffectedKeys keys = AffectedKeys.choose(uncut, inputs, List.of());
        return Optional.of(new StageGraph(new AffectedKeyOutput(keys, new OwnTotals(uncut, stage.totals(), shown))))
                .filter(any -> keys.unsplittable().isEmpty());
    }

    /** Writes the groups whose new figures follow from the changes, and returns a relation of the others, if there can be any. */
    Optional<String> write(
            ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes, TableWriter writer) {
        List<Column> columns = table.query().columns();
        String stored = renamed(table.dialect().quote(table.table()), columns, figures, "");
        String rows = renamed(
                totals.fillChanges(program, inputs, changes, stored, false), figures, columns, ", " + Delta.SIGN);
        writer.write(new Delta(table.dialect(), rows, columns));
        return Optional.of(Totals.stale(rows + " AS _all")).filter(any -> totals.mayBeStale(changes.keySet()));
    }

    private String renamed(String relation, List<Column> from, List<Column> to, String more) {
        Dialect dialect = table.dialect();
        return IntStream.range(0, from.size())
                .mapToObj(i -> dialect.quote(from.get(i).name()) + " AS "
                        + dialect.quote(to.get(i).name()))
                .collect(joining(", ", "(SELECT ", more + " FROM " + relation + ")"));
    }
}

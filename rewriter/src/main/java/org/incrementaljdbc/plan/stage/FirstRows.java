package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Ordering;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** Under a {@link Ranking}, a changed row that comes after enough of the stored rows leaves its partition as it is. */
record FirstRows(AffectedKeys keys, Ranking ranking) {
    private static final String STORED = "_incremental_stored";

    /** Empty unless the query is of that kind, its scope is the partition, and changes in these inputs give the changed rows. */
    static Optional<FirstRows> of(AffectedKeys keys, Set<TableName> changed) {
        Target target = keys.target();
        Dialect dialect = target.dialect();
        if (!(target.root() instanceof Select root)
                || !(dialect.probesIndexes() || dialect.stagesForLessThanAScan())
                || !keys.seesEveryInput()
                || keys.reachEverything(changed)
                || !RowChanges.isSteady(target)
                || target.policy().updatable().size() < root.columns().size()) {
            return Optional.empty();
        }
        return Ranking.of(root, keys.scope())
                .filter(ranking ->
                        changed.stream().allMatch(input -> Linearity.of(target).holdsInBody(ranking.block(), input)))
                .map(ranking -> new FirstRows(keys, ranking));
    }

    /** Fills a work table with the partitions in which a changed row is, or was, among the first. */
    String fill(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes, String stored) {
        Target target = keys.target();
        Dialect dialect = target.dialect();
        List<Column> scope = target.columns(keys.scope());
        List<Ordering.Key> order = ranking.order();
        List<Expr> values = Stream.concat(
                        ranking.partition().stream(), order.stream().map(Ordering.Key::expr))
                .toList();
        List<Column> sorted =
                target.columns(order.stream().map(Ordering.Key::output).toList());
        List<Column> columns = AffectedValues.renamed(
                Stream.concat(scope.stream(), sorted.stream()).toList());
        String changed = program.filled(
                "find the changed rows",
                "changed",
                new SignedRows(dialect, inputs, changes).of(ranking.block(), values, Column.names(columns)),
                keys.columns());
        String first = Part.among(dialect, Merge.OLD, scope, changed).stream()
                .map(inPartition -> "SELECT %s, %s, 1 FROM %s AS _old WHERE %s"
                        .formatted(dialect.list(scope), dialect.list(sorted), stored, inPartition))
                .collect(joining("\nUNION ALL "));
        String sortKeys = IntStream.range(0, order.size())
                .mapToObj(i -> dialect.quote(columns.get(scope.size() + i).name())
                        + order.get(i).direction())
                .collect(joining(", "));
        String query = """
                SELECT DISTINCT %1$s FROM (
                  SELECT _both.*, sum(%2$s) OVER (PARTITION BY %1$s ORDER BY %3$s, %2$s ROWS UNBOUNDED PRECEDING) AS _incremental_ahead
                  FROM (SELECT %4$s, 0 AS %2$s FROM %5$s
                UNION ALL %6$s) AS _both
                ) AS _placed
                WHERE %2$s = 0 AND _incremental_ahead < %7$d""".formatted(
                dialect.list(keys.columns()), STORED, sortKeys, dialect.list(columns), changed, first, ranking.count());
        return program.filled("find the partitions whose first rows they reach", "scope", query, keys.columns());
    }
}

package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.TableName;

/**
 * Looks for rows that a table has and its sources no longer give. Rows are matched on their keys where there are any, so
 * that an update which is waiting for the next refresh does not count.
 *
 * @param columnsOf the columns of the table or of a helper; none if it does not exist
 * @param finds whether a query returns a row
 */
public record KeptRows(
        Helpers helpers, TablePlan plan, Function<TableName, List<Column>> columnsOf, Predicate<String> finds) {
    /**
     * For a table that was built by this plan.
     *
     * @param inherited whether it may have rows that no mirror accounts for
     */
    public boolean exist(boolean inherited) {
        List<Source> mirrored = plan.inputs().withMirrors();
        if (plan.policy().appends()) {
            return hasExtra(List.of());
        } else if (mirrored.isEmpty()) {
            return hasExtra(matchedOn());
        }
        return (inherited && hasExtra(matchedOn()))
                || (mirrored.stream().filter(Source::keepsDeleted).anyMatch(this::lostRows) && hasExtra(List.of()));
    }

    /** For a table that another plan built. A group's key does not show whether kept rows count in it. */
    public boolean mayExist() {
        boolean rowByRow = plan.query().obstacle() == null && plan.root().isRowByRowThroughout();
        return hasExtra(rowByRow && !plan.policy().appends() ? matchedOn() : List.of())
                || plan.sources().stream()
                        .filter(source -> source.keepsDeleted()
                                && !columnsOf.apply(helpers.mirror(source)).isEmpty())
                        .anyMatch(this::lostRows);
    }

    private List<Integer> matchedOn() {
        Policy policy = plan.policy();
        return policy.identifying().isEmpty()
                ? List.of()
                : Stream.concat(policy.identifying().stream(), Stream.ofNullable(policy.latestBy()))
                        .distinct()
                        .toList();
    }

    /** With no positions, it compares every column that is computed the same way each time. */
    private boolean hasExtra(List<Integer> positions) {
        List<Column> outputs = plan.query().columns();
        List<Integer> steady = plan.target()
                .steady(IntStream.range(0, outputs.size())
                        .filter(i -> outputs.get(i).type().kind() != SqlType.Kind.FLOAT
                                || Lineage.isTraceable(plan.root(), i))
                        .boxed()
                        .toList());
        List<Column> stored = columnsOf.apply(plan.table());
        List<Column> key = shared(plan.columns(positions), stored);
        return exceeds(
                plan.table(),
                Recompute.live(plan.target()).whole(),
                !key.isEmpty() && key.size() == positions.size() ? key : shared(plan.columns(steady), stored));
    }

    private boolean lostRows(Source source) {
        TableName mirror = helpers.mirror(source);
        List<Column> key = source.identity().kind() == Identity.Kind.NONE
                ? source.read()
                : source.identity().columns();
        return shared(key, columnsOf.apply(mirror)).size() < key.size()
                || exceeds(mirror, source.rows(plan.dialect(), "_source", List.of()), key);
    }

    private List<Column> shared(List<Column> wanted, List<Column> stored) {
        return wanted.stream()
                .filter(column -> stored.stream()
                        .anyMatch(other -> plan.dialect().rules().same(other.name(), column.name())
                                && areAlike(other.type(), column.type())))
                .toList();
    }

    private static boolean areAlike(SqlType one, SqlType other) {
        return one.sql().equals(other.sql()) || one.comparesLike(other);
    }

    /** Whether the table has some values of the columns more often than the query. With no columns, whether it has any row. */
    private boolean exceeds(TableName table, String query, List<Column> columns) {
        Dialect dialect = plan.dialect();
        if (columns.isEmpty()) {
            return finds.test("SELECT 1 FROM " + dialect.quote(table) + " LIMIT 1");
        }
        String list =
                columns.stream().map(column -> dialect.quote(column.name())).collect(joining(", "));
        return finds.test(
                """
                SELECT 1 FROM (SELECT %1$s AS _image, %2$s FROM (
                SELECT 1 AS %2$s, %3$s FROM %4$s UNION ALL SELECT -1, %3$s FROM (%5$s) AS _live
                ) AS _both) AS _images GROUP BY _image HAVING sum(%2$s) > 0 LIMIT 1""".formatted(dialect.image(columns, "_both"), Delta.SIGN, list, dialect.quote(table), query));
    }
}

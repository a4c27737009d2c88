package org.incrementaljdbc.plan.scope;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Which values of some output columns can the changes in one source have touched?
 *
 * <p>The answer is a query for a superset of those values, over the rows before and after the changes. It rests on
 * a second question of the same shape: which values did the columns ever have, before or after? Both are answered by
 * weakening the user's query. Aggregates and windows fall away, and so does any condition that needs them.
 *
 * @param current what to read for an input: its rows after its changes, or before them
 * @param changes the old and new images of the changed rows, netted or not, of {@code source} and of every other input that
 *     changed with it. Those others are read as they were before or after: {@code current UNION ALL changes}
 * @param hasOldImages without those no condition can be trusted, since a row that fails one now may have passed before
 */
public record AffectedValues(
        Dialect dialect,
        TableName source,
        Function<Rel.Scan, String> current,
        Map<TableName, String> changes,
        boolean hasOldImages,
        Versions versions) {
    public AffectedValues(
            Dialect dialect,
            TableName source,
            Function<Rel.Scan, String> current,
            Map<TableName, String> changes,
            boolean hasOldImages) {
        this(dialect, source, current, changes, hasOldImages, new Versions(dialect));
    }

    /**
     * A query whose columns are named by {@link #column(int)}.
     *
     * @param exact whether it has no row to spare
     */
    record Rows(String sql, boolean exact) {
        static Rows union(List<Rows> parts) {
            return new Rows(
                    parts.stream().map(Rows::sql).distinct().collect(joining("\nUNION ALL\n")),
                    parts.size() == 1 && parts.get(0).exact);
        }
    }

    /** The name of a column of the answer, by position. */
    public static Name column(int position) {
        return new Name("_k" + position);
    }

    /** The given columns under the names that the answer gives them. */
    public static List<Column> renamed(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).named(column(i)))
                .toList();
    }

    /**
     * The query for the touched values of traceable columns. It may repeat them.
     *
     * @throws Unsplittable if the changes can reach every row
     */
    public String values(Rel rel, List<Integer> columns) {
        return rows(rel, columns, true).sql();
    }

    Rows rows(Rel rel, List<Integer> columns, boolean touched) {
        if (rel instanceof Select select) {
            List<Expr> outputs = columns.stream().map(select.outputs()::get).toList();
            if (touched
                    && (select.isLimited()
                            || (select.grouping() != null && select.commonKeys().isEmpty()))) {
                throw new Unsplittable(select.isLimited() ? "LIMIT" : "GROUPING SETS, ROLLUP or CUBE", false);
            }
            if (select.isOneGroup()) {
                return new Term(this, List.of(), null, Set.of(), outputs).rows().orElseThrow();
            }
            return touched ? throughWindows(select, outputs) : ever(select, outputs);
        }
        if (rel instanceof Rel.Union union) {
            List<Rows> branches = union.branches().stream()
                    .filter(branch -> !touched || branch.reads(source))
                    .map(branch -> new Rows(castAsIn(union, columns, rows(branch, columns, touched)), false))
                    .toList();
            return Rows.union(branches);
        }
        return asItIs(rel, columns);
    }

    /** The rows of a query that reads no source. */
    Rows asItIs(Rel rel, List<Integer> columns) {
        List<Column> all = renamed(rel.columns());
        List<String> wanted =
                dialect.qualify("_v", columns.stream().map(all::get).toList());
        return new Rows(
                select(wanted) + " FROM "
                        + dialect.derivedTable(SqlWriter.plain(dialect.rules()).query(rel), "_v", all),
                true);
    }

    private String castAsIn(Rel.Union union, List<Integer> columns, Rows branch) {
        List<String> casts = IntStream.range(0, columns.size())
                .mapToObj(i -> dialect.cast(
                        dialect.quote(column(i)),
                        union.columns().get(columns.get(i)).type()))
                .toList();
        return select(casts) + " FROM (" + branch.sql() + ") AS _branch";
    }

    private Rows ever(Select block, List<Expr> outputs) {
        Rows rows = new Term(this, List.of(new Level(block, List.of())), null, Set.of(), outputs)
                .rows()
                .orElseThrow();
        return new Rows(rows.sql(), rows.exact() && block.isRowByRow() && !block.returnsSets());
    }

    /** A changed row touches every row of each window partition that it is in. */
    private Rows throughWindows(Select block, List<Expr> outputs) {
        List<Rows> parts = new ArrayList<>();
        for (List<Expr> window : block.windows()) {
            List<Expr> partition = window.stream()
                    .filter(key -> Lineage.isTraceable(key)
                            && !key.refs().isEmpty()
                            && block.items().containsAll(key.items()))
                    .toList();
            if (outputs.stream().allMatch(output -> output.refs().isEmpty() || output.isAmong(partition))) {
                parts.add(changedRows(block, outputs));
            } else if (partition.isEmpty()) {
                throw new Unsplittable("a window partitioned by an aggregate or by another window", false);
            } else {
                parts.add(wholePartitions(block, outputs, partition));
            }
        }
        return parts.isEmpty() ? changedRows(block, outputs) : Rows.union(parts);
    }

    private Rows wholePartitions(Select block, List<Expr> outputs, List<Expr> partition) {
        List<Column> keys = renamed(partition.stream()
                .map(key -> new Column(column(0), Lineage.type(key), block.mayBeNull(key)))
                .toList());
        String all = ever(
                        block,
                        Stream.concat(partition.stream(), outputs.stream()).toList())
                .sql();
        List<String> wanted = IntStream.range(0, outputs.size())
                .mapToObj(i -> "_row." + dialect.quote(column(partition.size() + i)))
                .toList();
        return Rows.union(new Match(dialect, keys)
                .in("_row", SqlWriter.nested(changedRows(block, partition).sql())).stream()
                        .map(inPartition ->
                                new Rows(select(wanted) + " FROM (" + all + ") AS _row\nWHERE " + inPartition, false))
                        .toList());
    }

    /** The rows of a block, before any grouping, that a change added, removed or altered. */
    private Rows changedRows(Select block, List<Expr> outputs) {
        return Rows.union(new Terms(this, outputs).of(new Level(block, List.of())));
    }

    String select(List<String> expressions) {
        return select(dialect, expressions);
    }

    /** A select list that gives the expressions the names of an answer. */
    public static String select(Dialect dialect, List<String> expressions) {
        return expressions.isEmpty()
                ? "SELECT 1 AS _any"
                : IntStream.range(0, expressions.size())
                        .mapToObj(i -> expressions.get(i) + " AS " + dialect.quote(column(i)))
                        .collect(joining(", ", "SELECT ", ""));
    }
}

package org.incrementaljdbc.plan.scope;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * Pushes a filter on a query's output columns down towards its sources: through group keys, window partitions, union
 * branches and join equalities. Where it cannot go on, the query merely computes more than is asked for.
 */
public final class Pushdown {
    /** A filter, and the expressions in one block that stand for its values, by position. */
    private record Limit(Filter filter, NavigableMap<Integer, Expr> values) {}

    /** Holds for each row of a source, read under the alias, that can matter to the filtered rows. */
    public record SourceCondition(String alias, String condition) {}

    private final SqlWriter writer;
    private final IdentityHashMap<Select, List<String>> conditions = new IdentityHashMap<>();
    private final IdentityHashMap<Rel, SourceCondition> sourceConditions = new IdentityHashMap<>();
    private final IdentityHashMap<Rel, String> filteredScans = new IdentityHashMap<>();
    private final Rel root;
    private final boolean exact;

    public Pushdown(SqlWriter writer, Rel root, List<Integer> columns, Filter filter) {
        this.writer = writer;
        this.root = root;
        NavigableMap<Integer, Integer> byPosition = new TreeMap<>();
        IntStream.range(0, columns.size()).forEach(position -> byPosition.put(position, columns.get(position)));
        exact = push(root, byPosition, filter);
    }

    /**
     * The query with the filter inside it.
     *
     * @param fence what a block with DISTINCT ON is put in, so that the engine pushes no filter into it
     */
    public String query(UnaryOperator<String> fence) {
        List<Select> innerFirst = new ArrayList<>(Lineage.blocks(root));
        Collections.reverse(innerFirst);
        SqlWriter filtered = writer.adding(block -> conditions.getOrDefault(block, List.of()));
        for (Map.Entry<Rel, String> scan : filteredScans.entrySet()) {
            filtered = filtered.substituting(scan.getKey(), scan.getValue());
        }
        for (Select block : innerFirst) {
            if (!block.distinctOn().isEmpty() && !Lineage.isCorrelated(block)) {
                filtered = filtered.substituting(block, fence.apply(filtered.query(block)));
            }
        }
        return filtered.query(root);
    }

    /** Whether that gives only rows that pass the filter. */
    public boolean isExact() {
        return exact;
    }

    /** One for each place where the source is read, or none if some place has none. */
    public List<SourceCondition> conditionsOn(TableName source) {
        List<Rel.Scan> scans =
                root.scans().stream().filter(scan -> scan.name().equals(source)).toList();
        List<SourceCondition> found = sourceConditions.entrySet().stream()
                .filter(entry -> entry.getKey().reads(source))
                .map(Map.Entry::getValue)
                .sorted(Comparator.comparing(SourceCondition::toString))
                .toList();
        return found.size() == scans.size() ? found : List.of();
    }

    /** Whether a filter on the column gets past every window on its way down. */
    public static boolean passesWindows(Rel rel, int column) {
        if (!(rel instanceof Select select)) {
            return !(rel instanceof Rel.Union union)
                    || union.branches().stream().allMatch(branch -> passesWindows(branch, column));
        }
        Expr output = select.outputs().get(column);
        return select.windows().stream().allMatch(output::isAmong)
                && output.refs().stream()
                        .allMatch(ref -> passesWindows(ref.item().rel(), ref.index()));
    }

    private boolean push(Rel rel, NavigableMap<Integer, Integer> columns, Filter filter) {
        if (rel instanceof Rel.Union union) {
            boolean exact = true;
            for (Rel branch : union.branches()) {
                NavigableMap<Integer, Integer> intact = new TreeMap<>(columns);
                intact.values()
                        .removeIf(i -> !branch.columns()
                                .get(i)
                                .type()
                                .comparesLike(union.columns().get(i).type()));
                exact &= push(branch, intact, filter) && intact.size() == columns.size();
            }
            return exact;
        }
        if (!(rel instanceof Select block) || block.isOneGroup() || block.isLimited()) {
            return false;
        }
        NavigableMap<Integer, Expr> traceable = new TreeMap<>();
        columns.forEach((position, column) -> {
            if (Lineage.isTraceable(block, column)) {
                traceable.put(position, block.outputs().get(column));
            }
        });
        NavigableMap<Integer, Expr> wholePartitions = new TreeMap<>(traceable);
        wholePartitions.values().removeIf(expr -> !block.windows().stream().allMatch(expr::isAmong));
        if (!wholePartitions.isEmpty()) {
            restrict(block, new Limit(filter, wholePartitions));
        } else if (!traceable.isEmpty()) {
            widen(block, new Limit(filter, traceable));
        }
        return !columns.isEmpty() && wholePartitions.size() == columns.size();
    }

    /** Restricts a block to the window partitions that hold a wanted row. */
    private void widen(Select block, Limit limit) {
        block.windows().get(0).stream()
                .filter(key -> Lineage.isTraceable(key)
                        && block.items().containsAll(key.items())
                        && block.windows().stream().allMatch(key::isAmong))
                .filter(key -> block.groupKeys() == null || key.isAmong(block.groupKeys()))
                .findFirst()
                .ifPresent(key -> {
                    String wanted = "SELECT " + writer.qualified(key)
                            + writer.adding(other -> block.equals(other) ? List.of(text(limit)) : List.of())
                                    .body(block);
                    boolean nullable = block.mayBeNull(key);
                    Filter filter = Filter.of(
                            value -> "(" + Lineage.type(key).among(value, wanted)
                                    + (nullable ? " OR " + value + " IS NULL)" : ")"),
                            !nullable);
                    restrict(block, new Limit(filter, new TreeMap<>(Map.of(0, key))));
                });
    }

    private void restrict(Select block, Limit limit) {
        Map<From.Item, Limit> limits = limitsByItem(block, limit);
        restrictEachSide(block, limit);
        boolean doneBelow = false;
        for (Map.Entry<From.Item, Limit> entry : limits.entrySet()) {
            From.Item item = entry.getKey();
            Limit own = entry.getValue();
            boolean whole = own.equals(limit) && !block.mayLack(item);
            if (item.rel() instanceof Rel.Scan && !item.renames()) {
                sourceConditions.put(
                        item.rel(), new SourceCondition(writer.rules().quote(item.alias()), text(own)));
            } else if (item.uses().isEmpty() && (whole || !item.rel().isRowByRowThroughout())) {
                // A plain subquery melts into the join, where a second filter would only mislead the planner.
                NavigableMap<Integer, Integer> columns = positions(own.values());
                doneBelow |= push(item.rel(), columns, own.filter())
                        && whole
                        && columns.size() == limit.values().size();
            }
        }
        if (!doneBelow) {
            conditions.computeIfAbsent(block, any -> new ArrayList<>()).add(text(limit));
        }
        for (Condition condition : block.where()) {
            if (condition instanceof Condition.Membership in
                    && !in.negated()
                    && !in.subquery().isRowByRowThroughout()
                    && Lineage.type(in.value())
                            .comparesLike(in.subquery().columns().get(0).type())) {
                in.value()
                        .column()
                        .flatMap(ref -> along(ref, limits, in.value()))
                        .ifPresent(via -> push(
                                in.subquery(), new TreeMap<>(Map.of(via.values().firstKey(), 0)), via.filter()));
            }
        }
    }

    /** No engine pushes a filter below a FULL JOIN. The one above it still drops the rows whose partners this takes away. */
    private void restrictEachSide(Select block, Limit limit) {
        NavigableMap<Integer, MergedKey> keys = new TreeMap<>();
        limit.values().forEach((position, expr) -> MergedKey.of(block, expr).ifPresent(key -> keys.put(position, key)));
        if (keys.isEmpty()) {
            return;
        }
        // GROUP BY and a row as a value may each need the table itself.
        boolean takesSubqueries = block.groupKeys() == null && !Lineage.usesWholeRow(block);
        for (From.Item item : block.items()) {
            NavigableMap<Integer, Expr> own = new TreeMap<>();
            keys.forEach((position, key) -> own.put(position, Expr.of(key.in(item))));
            if (!(item.rel() instanceof Rel.Scan)) {
                push(item.rel(), positions(own), limit.filter());
            } else if (takesSubqueries && !item.renames()) {
                filteredScans.put(
                        item.rel(),
                        "SELECT * FROM " + writer.from(item) + "\nWHERE " + text(new Limit(limit.filter(), own)));
            }
        }
    }

    /** The columns of an item that some of these values are. */
    private static NavigableMap<Integer, Integer> positions(NavigableMap<Integer, Expr> values) {
        NavigableMap<Integer, Integer> columns = new TreeMap<>();
        values.forEach((position, expr) -> expr.column().ifPresent(ref -> columns.put(position, ref.index())));
        return columns;
    }

    /** What follows for each item: from the expressions that are its own, and from there along equalities. */
    private Map<From.Item, Limit> limitsByItem(Select block, Limit limit) {
        Map<From.Item, Limit> limits = new LinkedHashMap<>();
        for (From.Item item : block.items()) {
            NavigableMap<Integer, Expr> own = new TreeMap<>(limit.values());
            // Taking rows from an outer join's optional side makes NULL rows, which the filter must then reject.
            own.values()
                    .removeIf(expr -> !expr.items().equals(Set.of(item))
                            || (block.mayLack(item)
                                    && !(limit.filter().rejectsNulls()
                                            && expr.column().isPresent())));
            if (!own.isEmpty()) {
                limits.put(item, new Limit(limit.filter(), own));
            }
        }
        List<Edges.Edge> edges = Edges.of(block);
        for (int before = -1; before < limits.size(); ) {
            before = limits.size();
            for (Edges.Edge edge : edges) {
                along(edge.from(), limits, Expr.of(edge.to()))
                        .ifPresent(via -> limits.putIfAbsent(edge.to().item(), via));
            }
        }
        return limits;
    }

    /** The limit on an expression that equals a column of a limited item. */
    private Optional<Limit> along(Ref column, Map<From.Item, Limit> limits, Expr equal) {
        Limit limit = limits.get(column.item());
        if (limit == null) {
            return Optional.empty();
        }
        for (Map.Entry<Integer, Expr> value : limit.values().entrySet()) {
            if (value.getValue().column().filter(column::equals).isPresent()) {
                return Optional.of(new Limit(limit.filter(), new TreeMap<>(Map.of(value.getKey(), equal))));
            }
        }
        if (!column.item().rel().isRowByRowThroughout() || !column.item().uses().isEmpty()) {
            return Optional.empty();
        }
        Filter partners = Filter.of(
                value -> "%s IN (SELECT %s FROM %s WHERE %s)"
                        .formatted(value, writer.qualified(column), writer.from(column.item()), text(limit)),
                true);
        return Optional.of(new Limit(partners, new TreeMap<>(Map.of(0, equal))));
    }

    private String text(Limit limit) {
        String ranges = limit.values().entrySet().stream()
                .flatMap(value ->
                        Truncation.of(value.getValue(), writer)
                                .flatMap(time -> limit.filter().range(value.getKey(), time))
                                .stream())
                .map(range -> " AND " + range)
                .collect(joining());
        return limit.filter()
                        .on(
                                List.copyOf(limit.values().keySet()),
                                limit.values().values().stream()
                                        .map(writer::qualified)
                                        .toList())
                + ranges;
    }
}

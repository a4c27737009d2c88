package org.incrementaljdbc.query;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.syntax.TableName;

/** Where columns come from. */
public final class Lineage {
    /** A column of a source. */
    public record Origin(TableName source, Column column) {}

    private Lineage() {}

    public static SqlType type(Expr expr) {
        return expr.column().map(ref -> ref.column().type()).orElse(SqlType.UNKNOWN);
    }

    /** Whether the column only marks when its row was written. */
    public static boolean isWriteTime(Rel rel, int column) {
        if (rel instanceof Rel.Union union) {
            return union.branches().stream().allMatch(branch -> isWriteTime(branch, column));
        }
        return rel instanceof Select select && select.outputs().get(column).has(Expr.Trait.WRITE_TIME);
    }

    static boolean isWriteTime(Ref ref) {
        return isWriteTime(ref.item().rel(), ref.index());
    }

    /** Whether the query names a column of a query around it. */
    public static boolean isCorrelated(Rel rel) {
        return !outerRefs(rel).isEmpty() || readsEarlierRows(rel);
    }

    /** Whether the query is a part of a recursive one, and reads the rows that this has made so far. */
    static boolean readsEarlierRows(Rel rel) {
        return rel instanceof Rel.EarlierRows
                || (!(rel instanceof Rel.Recursive) && rel.children().stream().anyMatch(Lineage::readsEarlierRows));
    }

    /** The columns that the query names of the queries, or the FROM items, around it. */
    public static Set<Ref> outerRefs(Rel rel) {
        Set<From.Item> own =
                blocks(rel).stream().flatMap(block -> block.items().stream()).collect(toSet());
        return rel.descendants()
                .flatMap(node -> node.expressions().stream())
                .flatMap(expr -> expr.refs().stream())
                .filter(ref -> !own.contains(ref.item()))
                .collect(toSet());
    }

    public static List<Select> blocks(Rel rel) {
        return rel.descendants()
                .filter(Select.class::isInstance)
                .map(Select.class::cast)
                .toList();
    }

    /**
     * Whether a column's value can be worked out from the source rows behind it, one combination at a time. That is
     * so of a group's key and not of its sum.
     */
    public static boolean isTraceable(Rel rel, int column) {
        if (rel instanceof Select select) {
            Expr output = select.outputs().get(column);
            List<Expr> groupKeys = select.groupKeys();
            // An expression over a group's key is left out: equal keys, like 1.0 and 1.00, may give different results.
            return (select.grouping() == null || output.isAmong(select.commonKeys()))
                    && isTraceable(output)
                    && (output.column().isPresent()
                            || output.refs().stream().noneMatch(Lineage::standsForSeveralSpellings))
                    && select.items().containsAll(output.items())
                    && (groupKeys == null
                            || output.isAmong(groupKeys)
                            || output.refs().isEmpty()
                            || (output.column().isPresent() && !groupKeys.isEmpty()));
        }
        if (rel instanceof Rel.Union union) {
            return !union.columns().get(column).type().equals(SqlType.UNKNOWN)
                    && union.branches().stream().allMatch(branch -> isTraceable(branch, column));
        }
        return rel instanceof Rel.TableFunction function
                ? isTraceable(function.call())
                : !(rel instanceof Rel.Opaque || rel instanceof Rel.Recursive || rel instanceof Rel.EarlierRows);
    }

    private static boolean standsForSeveralSpellings(Ref ref) {
        return !ref.column().type().hasOneSpelling()
                && ref.item()
                        .rel()
                        .descendants()
                        .anyMatch(rel -> rel instanceof Select block
                                ? block.groupKeys() != null || block.distinct()
                                : rel instanceof Rel.Union union
                                        && !union.operators().stream().allMatch("UNION ALL"::equals));
    }

    public static boolean isTraceable(Expr expr) {
        return isTraceable(expr, List.of());
    }

    /** Whether a condition on pairs of rows is traceable. In the ON of a join that picks, the picked item's columns are. */
    public static boolean isTraceable(Expr expr, List<From.Item> picked) {
        return expr.isScalar()
                && expr.refs().stream()
                        .allMatch(ref -> (!ref.item().picked() || picked.contains(ref.item()))
                                && !ref.item().isCorrelatedSubquery()
                                && (isTraceable(ref.item().rel(), ref.index())
                                        || isConstant(ref.item().rel())));
    }

    /** Whether the query gives the same rows every time because it reads nothing, as a fixed calendar does. */
    public static boolean isConstant(Rel rel) {
        return !(rel instanceof Rel.Opaque)
                && rel.scans().isEmpty()
                && !isCorrelated(rel)
                && rel.descendants()
                        .flatMap(node -> node.expressions().stream())
                        .noneMatch(expr -> expr.has(Expr.Trait.CLOCK)
                                || expr.has(Expr.Trait.WRITE_TIME)
                                || expr.has(Expr.Trait.UNSTABLE));
    }

    /** Whether the column is computed from a source's columns or those of a calendar or table function, as against literals alone. */
    public static boolean varies(Rel rel, int column) {
        if (rel instanceof Select select) {
            return select.outputs().get(column).refs().stream()
                    .anyMatch(ref -> varies(ref.item().rel(), ref.index())
                            || isConstant(ref.item().rel()));
        }
        return rel instanceof Rel.Union union
                ? union.branches().stream().anyMatch(branch -> varies(branch, column))
                : rel instanceof Rel.Scan || rel instanceof Rel.TableFunction;
    }

    /** The source columns of which this column is a plain copy: several after a union, none if it is computed. */
    public static List<Origin> copiedFrom(Rel rel, int column) {
        return origins(rel, column, output -> output.column().stream().toList());
    }

    /** The source columns that go into this column, outside subqueries. */
    public static List<Origin> computedFrom(Rel rel, int column) {
        return origins(rel, column, Expr::refs);
    }

    private static List<Origin> origins(Rel rel, int column, Function<Expr, List<Ref>> inputs) {
        if (rel instanceof Rel.Scan scan) {
            return List.of(new Origin(scan.name(), scan.columns().get(column)));
        } else if (rel instanceof Rel.Recursive) {
            return List.of();
        }
        Expr value = rel instanceof Select select
                ? select.outputs().get(column)
                : rel instanceof Rel.TableFunction function ? function.call() : null;
        Stream<Origin> origins = value != null
                ? inputs.apply(value).stream().flatMap(ref -> origins(ref.item().rel(), ref.index(), inputs).stream())
                : rel.children().stream().flatMap(branch -> origins(branch, column, inputs).stream());
        return origins.distinct().toList();
    }

    /** The item's columns that the values or the block name. Those that only pass through a {@code *} are left out. */
    public static List<Integer> columnsUsed(Select block, List<Expr> values, From.Item item) {
        return Stream.concat(values.stream(), block.descendants().flatMap(rel -> rel.expressions().stream()))
                .flatMap(expr -> expr.refs().stream())
                .filter(ref -> ref.item().equals(item))
                .map(Ref::index)
                .distinct()
                .sorted()
                .toList();
    }

    /** The source columns that the query needs. Those that only pass through a {@code *} to nowhere are left out. */
    public static Set<Origin> columnsRead(Rel root) {
        Set<Origin> read = new HashSet<>();
        mark(root, column -> true, new HashSet<>(), read);
        return read;
    }

    private static void mark(Rel rel, IntPredicate needed, Set<Ref> used, Set<Origin> read) {
        if (rel instanceof Select select) {
            select.expressions().forEach(expr -> used.addAll(expr.refs()));
            IntStream.range(0, select.outputs().size())
                    .filter(i -> needed.test(i) || !select.starred().contains(i))
                    .forEach(i -> used.addAll(select.outputs().get(i).refs()));
            // Subqueries first: they may name columns of this block's items.
            select.subqueries().forEach(subquery -> mark(subquery.rel(), column -> !subquery.isExists(), used, read));
            // So may a later item.
            List<From.Item> items = new ArrayList<>(select.items());
            Collections.reverse(items);
            items.forEach(item ->
                    mark(item.rel(), column -> item.renames() || used.contains(new Ref(item, column)), used, read));
        } else if (rel instanceof Rel.Scan scan) {
            IntStream.range(0, scan.columns().size()).filter(needed).forEach(i -> read.addAll(copiedFrom(scan, i)));
        } else {
            rel.expressions().forEach(expr -> used.addAll(expr.refs()));
            rel.children().forEach(branch -> mark(branch, column -> true, used, read));
        }
    }

    /** Whether any expression in the query takes a whole row as a value. */
    public static boolean usesWholeRow(Rel query) {
        return query.descendants()
                .flatMap(rel -> rel.expressions().stream())
                .anyMatch(expr -> expr.has(Expr.Trait.WHOLE_ROW));
    }
}

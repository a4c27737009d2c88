package org.incrementaljdbc.plan.scope;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.syntax.Name;

/**
 * Proves that some output columns tell a query's rows apart, with NULL taken as a value.
 *
 * @param sourceKeys the keys of a source that hold wherever it is read, which for a mirror are fewer than the catalog's
 */
public record Keys(Function<Rel.Scan, List<List<Column>>> sourceKeys) {
    /** For sources that are read as they are. */
    public static final Keys OF_CATALOG = new Keys(scan -> scan.relation().keyColumns());

    /** A key with no column to spare. It is empty for a query of one row. */
    public Optional<List<Integer>> derive(Rel rel) {
        List<Integer> candidates = IntStream.range(0, rel.columns().size())
                .filter(i -> !Lineage.isWriteTime(rel, i))
                .boxed()
                .toList();
        Set<Integer> key = new TreeSet<>(candidates);
        if (!isKey(rel, key)) {
            return Optional.empty();
        }
        // A type that may have no = stays only if nothing else will do, and then the query itself compares it.
        Comparator<Integer> worstFirst = Comparator.<Integer, Boolean>comparing(
                        i -> rel.columns().get(i).type().isSortable())
                .thenComparing(i -> Lineage.isTraceable(rel, i))
                .thenComparing(i -> Pushdown.passesWindows(rel, i))
                .thenComparing(i -> !rel.columns().get(i).nullable())
                .thenComparing(Comparator.reverseOrder());
        for (Integer column : candidates.stream().sorted(worstFirst).toList()) {
            key.remove(column);
            if (!isKey(rel, key)) {
                key.add(column);
            }
        }
        return Optional.of(List.copyOf(key));
    }

    /** Whether a grouped block selects a column whose value depends on which row of the group the engine picks. */
    public boolean hasLooseColumn(Rel root) {
        return Lineage.blocks(root).stream()
                .anyMatch(block -> block.groupKeys() != null
                        && !new Closure(block, block.groupKeys(), this)
                                .determinesAll(block.outputs().stream()
                                        .filter(output -> output.isScalar()
                                                && block.items().containsAll(output.items()))
                                        .toList()));
    }

    /** Whether the values of some expressions fix those of others in every row of a block's FROM. */
    public boolean determines(Select block, List<Expr> given, List<Expr> others) {
        return new Closure(block, given, this).determinesAll(others);
    }

    /** Whether they fix which row each of some items gives. */
    public boolean determinesRowsOf(List<From.Item> items, Select block, List<Expr> given) {
        return new Closure(block, given, this).determines(items);
    }

    public boolean isKey(Rel rel, Set<Integer> columns) {
        if (rel instanceof Rel.Scan scan) {
            Set<Name> names =
                    columns.stream().map(i -> scan.columns().get(i).name()).collect(toSet());
            return sourceKeys.apply(scan).stream().anyMatch(key -> names.containsAll(Column.names(key)));
        } else if (rel instanceof Rel.Union union) {
            return isKey(union, columns);
        }
        return rel instanceof Rel.TableFunction function
                ? columns.contains(function.key())
                : rel instanceof Select select && isKey(select, columns);
    }

    private boolean isKey(Rel.Union union, Set<Integer> columns) {
        if (columns.size() == union.columns().size()
                && union.operators().stream().noneMatch(operator -> operator.endsWith("ALL"))) {
            return true;
        }
        // A cast to the union's type could make two keys one.
        Function<Rel, Set<Integer>> intact = branch -> columns.stream()
                .filter(i -> branch.columns()
                        .get(i)
                        .type()
                        .comparesLike(union.columns().get(i).type()))
                .collect(toSet());
        List<Integer> tags = columns.stream()
                .filter(i -> union.branches().stream()
                        .allMatch(branch -> tag(branch, i).isPresent()))
                .toList();
        long distinctTags = union.branches().stream()
                .map(branch -> tags.stream().map(i -> tag(branch, i)).toList())
                .distinct()
                .count();
        return distinctTags == union.branches().size()
                && union.branches().stream().allMatch(branch -> isKey(branch, intact.apply(branch)));
    }

    /** A constant that labels a branch, if it is so plain that different spellings are different values. */
    private static Optional<String> tag(Rel branch, int column) {
        if (!(branch instanceof Select select)) {
            return Optional.empty();
        }
        Expr output = select.outputs().get(column);
        return output.column()
                .flatMap(ref -> select.mayLack(ref.item())
                        ? Optional.empty()
                        : tag(ref.item().rel(), ref.index()))
                .or(() -> Optional.of(output.shape().toLowerCase(Locale.ROOT).replaceFirst(" ?:: (text|varchar)$", ""))
                        .filter(shape -> shape.matches("0|[1-9]\\d{0,8}|true|false|'\\p{L}[\\w -]*(?<! )'")));
    }

    private boolean isKey(Select select, Set<Integer> columns) {
        if (select.distinct()
                && IntStream.range(0, select.outputs().size())
                        .allMatch(i -> columns.contains(i)
                                || isConstant(select.outputs().get(i)))) {
            return true;
        }
        if (select.ordering().isOneRow()) {
            return true;
        }
        if (select.returnsSets() || select.grouping() != null) {
            return false;
        }
        List<Expr> given = columns.stream()
                .map(select.outputs()::get)
                .filter(output -> !output.has(Expr.Trait.UNSTABLE))
                .toList();
        Closure known = new Closure(select, given, this);
        List<Expr> groupKeys = select.groupKeys();
        return select.firstOf().stream().anyMatch(known::determinesAll)
                || (given.stream().anyMatch(output -> output.has(Expr.Trait.ROW_NUMBER))
                        && select.windows().stream().allMatch(known::determinesAll))
                || (groupKeys == null ? known.determinesEveryItem() : known.determinesAll(groupKeys));
    }

    private static boolean isConstant(Expr expr) {
        return expr.refs().isEmpty() && (expr.isScalar() || expr.has(Expr.Trait.WRITE_TIME));
    }
}

package org.incrementaljdbc.plan.scope;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.scope.Touched.Rows;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/**
 * One join in the answer of {@link Touched}: the FROM clauses of a block and of the subqueries that lead to a change, with
 * the changed rows in place of one item. Items and conditions may be left out, since that only adds rows.
 */
final class Term {
    private static final String BOTH_WAYS = " CROSS JOIN (SELECT 0 AS _present UNION ALL SELECT 1) AS ";

    private final Touched touched;
    private final List<Select> blocks;
    private final From.@Nullable Item changed;
    private final List<Expr> outputs;
    private final List<From.Join> joins;
    private final Set<From.Item> kept = new LinkedHashSet<>();
    private final List<Expr> filters;
    private final Map<From.Item, List<String>> switches = new HashMap<>();
    private int switchCount;

    /** With no {@code changed} item, the term gives every value that the outputs had before or after the changes. */
    Term(Touched touched, List<Select> blocks, List<Expr> links, From.@Nullable Item changed, List<Expr> outputs) {
        this.touched = touched;
        this.blocks = blocks;
        this.changed = changed;
        this.outputs = outputs;
        joins = blocks.stream().flatMap(block -> block.joins().stream()).toList();
        blocks.forEach(block -> kept.addAll(block.items()));
        filters = Stream.concat(
                        blocks.stream().flatMap(block -> block.where().stream()).map(Condition::expr), links.stream())
                .toList();
    }

    /** Empty if nothing leads from the changed item to the outputs, so that every value would be touched. */
    Optional<Rows> rows() {
        int items = kept.size();
        for (Optional<From.Item> spare = spare(); spare.isPresent(); spare = spare()) {
            kept.remove(spare.get());
        }
        if (changed != null
                && !outputItems().isEmpty()
                && Collections.disjoint(reachableFrom(changed), outputItems())) {
            return Optional.empty();
        }
        List<Rows> froms = blocks.stream()
                .map(Select::from)
                .filter(Objects::nonNull)
                .flatMap(from -> from(from).stream())
                .toList();
        List<Expr> where = usable(filters, kept);
        String sql = touched.select(outputs.stream().map(this::text).toList())
                + (froms.isEmpty() ? "" : froms.stream().map(Rows::sql).collect(joining(", ", "\nFROM ", "")))
                + SqlWriter.where(where.stream().map(this::text).toList());
        boolean exact = !blocks.isEmpty()
                && items == kept.size()
                && where.size() == filters.size()
                && froms.stream().allMatch(Rows::exact);
        return Optional.of(new Rows(sql, exact));
    }

    /** An item that gives no output, connects no two others, and makes no outer join's NULL rows. */
    private Optional<From.Item> spare() {
        return kept.stream()
                .filter(item -> !item.equals(changed)
                        && !outputItems().contains(item)
                        && neighbours(item).size() <= 1)
                .filter(item -> joins.stream()
                        .noneMatch(join ->
                                (join.kind().keepsLeft() && join.left().items().contains(item) && isKept(join.right()))
                                        || (join.kind().keepsRight()
                                                && join.right().items().contains(item)
                                                && isKept(join.left()))))
                .findFirst();
    }

    private boolean holdsChange(From side) {
        return changed != null && side.items().contains(changed);
    }

    private boolean isKept(From side) {
        return !Collections.disjoint(side.items(), kept);
    }

    private Set<From.Item> outputItems() {
        return outputs.stream().flatMap(output -> output.items().stream()).collect(toSet());
    }

    private Set<From.Item> neighbours(From.Item item) {
        return conditions(joins)
                .map(Expr::items)
                .filter(items -> items.contains(item))
                .flatMap(Set::stream)
                .filter(other -> !other.equals(item))
                .collect(toSet());
    }

    private Set<From.Item> reachableFrom(From.Item start) {
        Set<From.Item> reached = new HashSet<>(Set.of(start));
        for (Deque<From.Item> queue = new ArrayDeque<>(reached); !queue.isEmpty(); ) {
            neighbours(queue.pop()).stream().filter(reached::add).forEach(queue::add);
        }
        return reached;
    }

    private Stream<Expr> conditions(List<From.Join> among) {
        return Stream.concat(usable(filters, kept).stream(), among.stream().flatMap(join -> on(join).stream()));
    }

    private List<Expr> on(From.Join join) {
        return isKept(join.left()) && isKept(join.right())
                ? usable(join.on().stream().map(Condition::expr).toList(), join.items())
                : List.of();
    }

    private List<Expr> usable(List<Expr> conditions, Collection<From.Item> visible) {
        return conditions.stream()
                .filter(condition -> touched.hasOldImages()
                        && kept.containsAll(condition.items())
                        && visible.containsAll(condition.items())
                        && Lineage.isTraceable(condition))
                .toList();
    }

    private Optional<Rows> from(From from) {
        if (from instanceof From.Item item) {
            return kept.contains(item) ? Optional.of(item(item)) : Optional.empty();
        }
        From.Join join = (From.Join) from;
        Optional<Rows> left = from(join.left());
        Optional<Rows> right = from(join.right());
        if (left.isEmpty() || right.isEmpty()) {
            return left.or(() -> right).map(rows -> new Rows(rows.sql(), false));
        }
        List<Expr> on = on(join);
        boolean whole = on.size() == join.on().size();
        // A changed row's partners are wanted, not the rows that it has nothing to do with.
        boolean keepsLeft = join.kind().keepsLeft() && !holdsChange(join.right());
        boolean keepsRight = join.kind().keepsRight() && !holdsChange(join.left());
        String kind = keepsLeft && keepsRight ? "FULL " : keepsLeft ? "LEFT " : keepsRight ? "RIGHT " : "";
        String rightSql = join.right().items().stream().filter(kept::contains).count() > 1
                ? "(" + right.get().sql() + ")"
                : right.get().sql();
        String sql = left.get().sql() + "\n" + kind + "JOIN " + rightSql + " ON "
                + (on.isEmpty() ? "1 = 1" : on.stream().map(this::text).collect(joining(" AND ")));
        if (join.kind().keepsLeft() && !(whole && right.get().exact())) {
            sql += nullSwitch(join, join.right());
        }
        if (join.kind().keepsRight() && !(whole && left.get().exact())) {
            sql += nullSwitch(join, join.left());
        }
        return Optional.of(
                new Rows(sql, whole && left.get().exact() && right.get().exact()));
    }

    /** A match found here may not have been one before or after the change, so each row also counts with that side NULL. */
    private String nullSwitch(From.Join join, From side) {
        List<From.Join> above = joins.stream()
                .filter(other -> !join.items().containsAll(other.items()))
                .toList();
        if (Stream.concat(outputs.stream(), conditions(above))
                .allMatch(expr -> Collections.disjoint(expr.items(), side.items()))) {
            return "";
        }
        String alias = "_side" + ++switchCount;
        side.items()
                .forEach(item ->
                        switches.computeIfAbsent(item, any -> new ArrayList<>()).add(alias + "._present = 1"));
        return BOTH_WAYS + alias;
    }

    private Rows item(From.Item item) {
        String alias = " AS _" + item.id();
        if (!(item.rel() instanceof Rel.Scan scan)) {
            Rows rows = touched.rows(item.rel(), used(item), item.equals(changed));
            return new Rows(
                    SqlWriter.nested(rows.sql()) + alias,
                    rows.exact() && touched.changes().keySet().stream().noneMatch(item.rel()::reads));
        }
        String changes = touched.changes().get(scan.name());
        if (changes == null) {
            return new Rows(touched.current().apply(scan) + alias, true);
        } else if (item.equals(changed)) {
            return new Rows(changes + alias, false);
        }
        String columns = used(item).isEmpty()
                ? "1 AS _any"
                : touched.dialect()
                        .list(used(item).stream().map(scan.columns()::get).toList());
        return new Rows(
                "(SELECT %1$s FROM %2$s AS _before UNION ALL SELECT %1$s FROM %3$s AS _changed)"
                                .formatted(columns, touched.current().apply(scan), changes)
                        + alias,
                false);
    }

    private List<Integer> used(From.Item item) {
        return Stream.concat(outputs.stream(), conditions(joins))
                .flatMap(expr -> expr.refs().stream())
                .filter(ref -> ref.item().equals(item))
                .map(Ref::index)
                .distinct()
                .sorted()
                .toList();
    }

    private String text(Expr expr) {
        return SqlWriter.scalar(expr, ref -> {
            From.Item item = ref.item();
            Name name = item.rel() instanceof Rel.Scan scan
                    ? scan.columns().get(ref.index()).name()
                    : Touched.column(used(item).indexOf(ref.index()));
            String column = "_" + item.id() + "." + touched.dialect().quote(name);
            List<String> present = switches.get(item);
            return present == null ? column : "CASE WHEN " + String.join(" AND ", present) + " THEN " + column + " END";
        });
    }
}

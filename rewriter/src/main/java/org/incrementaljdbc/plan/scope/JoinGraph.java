package org.incrementaljdbc.plan.scope;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.jspecify.annotations.Nullable;

/** The items and conditions that a {@link Term} keeps. Leaving any out only adds rows, so it keeps those that lead to its outputs. */
final class JoinGraph {
    /**
     * A traceable condition.
     *
     * @param depth the index of the level that has it
     * @param join the join whose ON has it, or null for a WHERE
     * @param strict the items that cannot be missing from a row that passes it
     */
    record Link(Expr expr, Set<From.Item> items, int depth, From.@Nullable Join join, Set<From.Item> strict) {}

    private record Sides(From.Join join, List<From.Item> left, List<From.Item> right) {}

    private final Set<From.Item> kept = new LinkedHashSet<>();
    private final List<Link> links = new ArrayList<>();
    private final List<Sides> joins = new ArrayList<>();
    private final Map<From.Item, Integer> depths = new HashMap<>();

    /** For each table function that can be called in a term, the items that its arguments name. */
    private final Map<From.Item, Set<From.Item>> arguments = new HashMap<>();

    private boolean whole = true;

    /** {@code needed} are the items that must stay. */
    JoinGraph(List<Level> levels, Set<From.Item> needed, boolean trustsConditions, Predicate<From.Item> isUnchanged) {
        for (int depth = 0; depth < levels.size(); depth++) {
            add(levels.get(depth), depth);
        }
        whole &= trustsConditions || links.isEmpty();
        links.removeIf(link -> !trustsConditions);
        for (boolean dropped = true; dropped; ) {
            dropped = false;
            for (From.Item item : List.copyOf(kept)) {
                if (!needed.contains(item) && isSpare(item) && !(isUnchanged.test(item) && narrows(item))) {
                    drop(item);
                    dropped = true;
                }
            }
        }
    }

    private void add(Level level, int depth) {
        Select block = level.block();
        if (block != null) {
            for (From.Item item : block.items()) {
                kept.add(item);
                depths.put(item, depth);
                if (item.rel() instanceof Rel.TableFunction function
                        && (Lineage.isTraceable(function.call()) || Lineage.isConstant(function))
                        && kept.containsAll(function.call().items())) {
                    arguments.put(item, function.call().items());
                }
            }
            for (From.Join join : block.joins()) {
                joins.add(new Sides(join, join.left().items(), join.right().items()));
                join.on().forEach(condition -> add(condition, depth, join));
            }
            block.where().forEach(condition -> add(condition, depth, null));
        }
        level.links().forEach(condition -> add(condition, depth, null));
    }

    private void add(Condition condition, int depth, From.@Nullable Join join) {
        Expr expr = condition.expr();
        Set<From.Item> items = expr.items();
        if (!(join == null ? kept : join.items()).containsAll(items)
                || !Lineage.isTraceable(
                        expr, join != null && join.kind().picks() ? join.right().items() : List.of())
                || !items.stream().allMatch(this::isReadable)) {
            whole = false;
            return;
        }
        Set<From.Item> strict = condition instanceof Condition.Equality equality
                ? Stream.of(equality.left(), equality.right())
                        .flatMap(side -> side.column().stream())
                        .map(Ref::item)
                        .collect(toSet())
                : Set.of();
        links.add(new Link(expr, items, depth, join, strict));
    }

    /** Whether a term can produce the item's rows. In place of any other it has one row with no columns. */
    boolean isReadable(From.Item item) {
        return item.rel() instanceof Rel.TableFunction ? arguments.containsKey(item) : !item.isCorrelatedSubquery();
    }

    /** Whether the item connects no two others, is no function's argument, and is not all that makes an outer join's NULL rows. */
    private boolean isSpare(From.Item item) {
        return neighbours(item).size() <= 1
                && arguments.values().stream().noneMatch(items -> items.contains(item))
                && joins.stream()
                        .noneMatch(sides ->
                                (sides.join.kind().keepsLeft() && isOnlyKept(item, sides.left) && keepsAny(sides.right))
                                        || (sides.join.kind().keepsRight()
                                                && isOnlyKept(item, sides.right)
                                                && keepsAny(sides.left)));
    }

    /** Whether the item is a filtered table that is looked up by its key. That costs little, and may leave far fewer rows. */
    private boolean narrows(From.Item item) {
        List<Link> own =
                links.stream().filter(link -> link.items.contains(item)).toList();
        Set<Integer> joinedOn = own.stream()
                .filter(link -> link.items.size() == 2 && link.strict.size() == 2)
                .flatMap(link -> link.expr.refs().stream())
                .filter(ref -> ref.item().equals(item))
                .map(Ref::index)
                .collect(toSet());
        boolean isFiltered = own.stream().anyMatch(link -> link.items.size() == 1)
                || Lineage.blocks(item.rel()).stream()
                        .anyMatch(block -> !block.where().isEmpty());
        return isFiltered
                && !joinedOn.isEmpty()
                && item.uses().isEmpty()
                && item.rel().isRowByRowThroughout()
                && Keys.OF_CATALOG.isKey(item.rel(), joinedOn)
                && joins.stream()
                        .noneMatch(sides -> sides.join.kind().isOuter()
                                && sides.join.items().contains(item));
    }

    private void drop(From.Item item) {
        whole = false;
        kept.remove(item);
        arguments.remove(item);
        links.removeIf(link -> link.items.contains(item));
        for (Sides sides : joins) {
            if (!keepsAny(sides.left) || !keepsAny(sides.right)) {
                links.removeAll(on(sides.join));
            }
        }
    }

    private boolean isOnlyKept(From.Item item, List<From.Item> side) {
        return side.contains(item) && side.stream().allMatch(other -> other.equals(item) || !kept.contains(other));
    }

    private boolean keepsAny(List<From.Item> side) {
        return side.stream().anyMatch(kept::contains);
    }

    private Set<From.Item> neighbours(From.Item item) {
        Set<From.Item> neighbours = new HashSet<>(arguments.getOrDefault(item, Set.of()));
        links.stream().filter(link -> link.items.contains(item)).forEach(link -> neighbours.addAll(link.items));
        arguments.forEach((function, items) -> {
            if (items.contains(item)) {
                neighbours.add(function);
            }
        });
        neighbours.remove(item);
        return neighbours;
    }

    /** Whether conditions lead from one of some items to one of the others. */
    boolean connects(Set<From.Item> from, Set<From.Item> to) {
        Set<From.Item> reached = new HashSet<>(from);
        for (Deque<From.Item> queue = new ArrayDeque<>(reached); !queue.isEmpty(); ) {
            neighbours(queue.pop()).stream().filter(reached::add).forEach(queue::add);
        }
        return !Collections.disjoint(reached, to);
    }

    boolean keeps(From.Item item) {
        return kept.contains(item);
    }

    /** Whether nothing was left out. */
    boolean isWhole() {
        return whole;
    }

    int depth(From.Item item) {
        return requireNonNull(depths.get(item));
    }

    List<Link> links() {
        return links;
    }

    /** The conditions of a join's ON or, for null, of the WHERE clauses. */
    @SuppressWarnings("ReferenceEquality") // comparing whole trees is slow
    List<Link> on(From.@Nullable Join join) {
        return links.stream().filter(link -> link.join == join).toList();
    }

    /** The calls of the table functions that are kept. */
    Stream<Expr> calls() {
        return arguments.keySet().stream().flatMap(item -> item.rel().expressions().stream());
    }
}

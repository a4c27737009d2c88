package org.incrementaljdbc.plan.scope;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.scope.AffectedValues.Rows;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.jspecify.annotations.Nullable;

/** Lists the {@link Term}s of a block: one for each place, in it or in a subquery of it, where the changed source is read. */
final class Terms {
    private static final String UNCORRELATED = "a subquery that is not correlated with the table's rows";

    private final AffectedValues touched;
    private final List<Expr> outputs;
    private final List<Rows> terms = new ArrayList<>();

    Terms(AffectedValues touched, List<Expr> outputs) {
        this.touched = touched;
        this.outputs = outputs;
    }

    List<Rows> of(Level block) {
        addBlock(List.of(block));
        return terms;
    }

    private void addBlock(List<Level> path) {
        Select block = requireNonNull(path.get(path.size() - 1).block());
        for (From.Item item : block.items()) {
            if (!item.rel().reads(touched.source())) {
                continue;
            }
            From.Join site = block.joins().stream()
                    .filter(join -> join.right().items().contains(item))
                    .findFirst()
                    .orElse(null);
            if (item.rel() instanceof Rel.TableFunction || item.isCorrelatedSubquery()) {
                branches(item.rel()).forEach(inner -> descend(path, site, inner, List.of()));
            } else {
                mergedColumns(path, item)
                        .ifPresentOrElse(
                                columns -> terms.add(changedValues(item.rel(), columns)),
                                () -> add(path, item, Set.of(item)));
            }
        }
        for (Expr.Subquery subquery : block.subqueries()) {
            if (subquery.rel().reads(touched.source())) {
                addSubquery(path, block, subquery);
            }
        }
    }

    private void addSubquery(List<Level> path, Select block, Expr.Subquery subquery) {
        From.Join site = block.joins().stream()
                .filter(join -> holds(join.on().stream().map(Condition::expr), subquery))
                .findFirst()
                .orElse(null);
        boolean perRow = site != null
                || holds(block.where().stream().map(Condition::expr), subquery)
                || holds(block.aggregates().stream().map(call -> new Expr(call.pieces(), "", Set.of())), subquery);
        if (block.isOneGroup() && !perRow) {
            throw new Unsplittable("a subquery beside an aggregate of all rows", true);
        }
        Optional<SubqueryUse> use = SubqueryUse.find(block, subquery);
        List<Expr> changes =
                use.map(found -> new OneRowChange(touched, found).conditions()).orElse(List.of());
        for (Expr change : changes) {
            filter(
                    path,
                    site,
                    List.of(
                            change,
                            anyRow("SELECT 1 FROM " + touched.changes().get(touched.source()) + " AS _changed")));
        }
        if (!changes.isEmpty()) {
            return;
        }
        Optional<Expr> value = use.flatMap(SubqueryUse::soughtValue);
        // Only in a WHERE of its own does it make no difference whether IN is false or NULL.
        boolean nullsMatter = !holds(
                block.where().stream()
                        .filter(condition -> condition instanceof Condition.Membership in && !in.negated())
                        .map(Condition::expr),
                subquery);
        for (Select inner : branches(subquery.rel())) {
            if (value.isEmpty() || !isComparable(subquery.rel(), inner)) {
                descend(path, site, inner, List.of());
                continue;
            }
            Expr member = inner.outputs().get(0);
            descend(
                    path,
                    site,
                    inner,
                    List.of(new Condition.Equality(Expr.equality(value.get(), member), value.get(), member)));
            if (nullsMatter && inner.columns().get(0).nullable()) {
                addNulls(path, site, inner, List.of(), List.of(Expr.isNull(member)));
            }
            if (nullsMatter && block.mayBeNull(value.get())) {
                addNulls(path, site, inner, List.of(Expr.isNull(value.get())), List.of());
            }
        }
    }

    /** Whether a row of a branch decides {@code x IN (subquery)} only if it equals x, or if one of the two is NULL. */
    private static boolean isComparable(Rel subquery, Select branch) {
        return branch.windows().isEmpty()
                && !branch.isLimited()
                && !branch.isOneGroup()
                && branch.outputs().size() == 1
                && Lineage.isTraceable(branch, 0)
                && (subquery instanceof Select
                        || branch.columns()
                                .get(0)
                                .type()
                                .comparesLike(subquery.columns().get(0).type()));
    }

    /** A NULL in the subquery decides IN for every row, and any row of it decides IN for a NULL. */
    private void addNulls(
            List<Level> path, From.@Nullable Join site, Select inner, List<Expr> outside, List<Expr> inside) {
        if (Lineage.isCorrelated(inner)) {
            descend(
                    path,
                    site,
                    inner,
                    conditions(Stream.concat(outside.stream(), inside.stream()).toList()));
        } else if (inner.reads(touched.source())) {
            Expr changed = anyRow(Rows.union(new Terms(touched, List.of()).of(new Level(inner, conditions(inside))))
                    .sql());
            filter(
                    path,
                    site,
                    Stream.concat(outside.stream(), Stream.of(changed)).toList());
        }
    }

    private void descend(List<Level> path, From.@Nullable Join site, Select inner, List<Condition> links) {
        addBlock(Level.extend(path, site, new Level(inner, links)));
    }

    /** Adds a term for the rows, changed or not, that pass some conditions. */
    private void filter(List<Level> path, From.@Nullable Join site, List<Expr> conditions) {
        add(
                Level.extend(path, site, new Level(null, conditions(conditions))),
                null,
                conditions.stream()
                        .flatMap(condition -> condition.items().stream())
                        .collect(toSet()));
    }

    private void add(List<Level> path, From.@Nullable Item changed, Set<From.Item> origins) {
        boolean inSubquery = path.size() > 1;
        terms.addAll(touched.versions()
                .of(() -> new Term(touched, path, changed, origins, outputs)
                        .rows()
                        .orElseThrow(() -> new Unsplittable(
                                inSubquery ? UNCORRELATED : "a join with no condition that leads to the table's rows",
                                inSubquery))));
    }

    /** The item's columns that the outputs merge, if each is a {@link MergedKey}. All that a changed row meets have its key. */
    private Optional<List<Integer>> mergedColumns(List<Level> path, From.Item item) {
        List<Integer> columns = outputs.stream()
                .flatMap(output -> MergedKey.of(requireNonNull(path.get(0).block()), output).stream())
                .filter(any -> path.size() == 1)
                .map(key -> key.in(item).index())
                .toList();
        return Optional.of(columns).filter(any -> !columns.isEmpty() && columns.size() == outputs.size());
    }

    private Rows changedValues(Rel rel, List<Integer> columns) {
        String sql = rel instanceof Rel.Scan scan
                ? touched.select(touched.dialect()
                                .qualify(
                                        "_changed",
                                        columns.stream()
                                                .map(scan.columns()::get)
                                                .toList()))
                        + " FROM " + touched.changes().get(scan.name()) + " AS _changed"
                : touched.rows(rel, columns, true).sql();
        return new Rows(sql, false);
    }

    private static Expr anyRow(String query) {
        return Expr.verbatim("EXISTS (" + query + ")");
    }

    private static List<Condition> conditions(List<Expr> expressions) {
        return expressions.stream().<Condition>map(Condition.Other::new).toList();
    }

    @SuppressWarnings("ReferenceEquality") // two subqueries can be alike and still stand in different places
    private static boolean holds(Stream<Expr> expressions, Expr.Subquery subquery) {
        return expressions.flatMap(expr -> expr.subqueries().stream()).anyMatch(other -> other == subquery);
    }

    private static List<Select> branches(Rel rel) {
        return rel instanceof Select select
                ? List.of(select)
                : rel.children().stream()
                        .flatMap(branch -> branches(branch).stream())
                        .toList();
    }
}

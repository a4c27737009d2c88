package org.incrementaljdbc.plan.scope;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.scope.AffectedValues.Rows;
import org.incrementaljdbc.plan.scope.JoinGraph.Link;
import org.incrementaljdbc.query.Column;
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
 * One join in the answer of {@link AffectedValues}: the FROM clauses of a block and of the subqueries that lead to a change, with
 * the changed rows in place of one item.
 */
final class Term {
    private static final String BOTH_WAYS = " CROSS JOIN (SELECT 0 AS _present UNION ALL SELECT 1) AS ";

    /** A condition under which an item's columns count, and otherwise are NULL, from a join upwards. */
    private record Switch(From.Join join, String isOn) {}

    private final AffectedValues touched;
    private final List<Level> levels;
    private final From.@Nullable Item changed;
    private final List<Expr> outputs;
    private final JoinGraph graph;
    private final boolean connected;
    private final Map<From.Item, List<Integer>> used = new HashMap<>();
    private final Map<From.Item, List<Switch>> switches = new HashMap<>();
    private int switchCount;

    /**
     * With no {@code changed} item, the term gives every value that the outputs had before or after the changes.
     *
     * @param origins the items whose rows pick out the touched ones: the changed item, or those that a last level filters
     */
    Term(
            AffectedValues touched,
            List<Level> levels,
            From.@Nullable Item changed,
            Set<From.Item> origins,
            List<Expr> outputs) {
        this.touched = touched;
        this.levels = levels;
        this.changed = changed;
        this.outputs = outputs;
        Set<From.Item> outputItems =
                outputs.stream().flatMap(output -> output.items().stream()).collect(toSet());
        graph = new JoinGraph(
                levels,
                Stream.concat(origins.stream(), outputItems.stream()).collect(toSet()),
                touched.hasOldImages(),
                item -> item.rel().scans().stream()
                        .noneMatch(scan -> touched.changes().containsKey(scan.name())));
        connected = origins.isEmpty() || outputItems.isEmpty() || graph.connects(origins, outputItems);
    }

    /** Empty if nothing leads from the origins to the outputs, so that every value would be touched. */
    Optional<Rows> rows() {
        if (!connected) {
            return Optional.empty();
        }
        List<Link> where = graph.on(null);
        Set<From.Item> present = new HashSet<>();
        where.forEach(link -> link.strict().stream()
                .filter(item -> site(item, link.depth()) == null)
                .forEach(present::add));
        List<Rows> froms = levels.stream()
                .map(Level::block)
                .filter(Objects::nonNull)
                .map(Select::from)
                .filter(Objects::nonNull)
                .flatMap(from -> from(from, present).stream())
                .toList();
        String sql =
                touched.select(outputs.stream().map(output -> text(output, 0)).toList())
                        + (froms.isEmpty() ? "" : froms.stream().map(Rows::sql).collect(joining(", ", "\nFROM ", "")))
                        + SqlWriter.where(where.stream().map(this::text).toList());
        return Optional.of(new Rows(
                sql, !levels.isEmpty() && graph.isWhole() && froms.stream().allMatch(Rows::exact)));
    }

    /** {@code present} are the items without which a row fails a condition further up. */
    private Optional<Rows> from(From from, Set<From.Item> present) {
        if (from instanceof From.Item item) {
            return graph.keeps(item) ? Optional.of(item(item)) : Optional.empty();
        }
        From.Join join = (From.Join) from;
        List<From.Item> leftItems = join.left().items();
        List<From.Item> rightItems = join.right().items();
        List<Link> on = graph.on(join);
        boolean mayLackRight = join.kind().keepsLeft() && Collections.disjoint(rightItems, present);
        boolean mayLackLeft = join.kind().keepsRight() && Collections.disjoint(leftItems, present);
        // A changed row's partners are wanted, not the rows that it has nothing to do with.
        boolean keepsLeft = mayLackRight && (changed == null || !rightItems.contains(changed));
        boolean keepsRight = mayLackLeft && (changed == null || !leftItems.contains(changed));
        Optional<Rows> left = from(join.left(), keepsLeft ? present : with(present, on));
        Optional<Rows> right = from(join.right(), keepsRight ? present : with(present, on));
        if (left.isEmpty() || right.isEmpty()) {
            return left.or(() -> right).map(rows -> new Rows(rows.sql(), false));
        }
        String kind = keepsLeft && keepsRight ? "FULL " : keepsLeft ? "LEFT " : keepsRight ? "RIGHT " : "";
        String rightSql = rightItems.stream().filter(graph::keeps).count() > 1
                ? "(" + right.get().sql() + ")"
                : right.get().sql();
        String condition = on.stream().map(this::text).collect(joining(" AND "));
        // Trino joins UNNEST in just these two ways.
        boolean toFunction = join.right() instanceof From.Item item && item.rel() instanceof Rel.TableFunction;
        String sql = left.get().sql()
                + (toFunction && on.isEmpty() && kind.isEmpty()
                        ? "\nCROSS JOIN " + rightSql
                        : "\n" + kind + "JOIN " + rightSql + " ON "
                                + (!on.isEmpty() ? condition : toFunction ? "TRUE" : "1 = 1"));
        boolean whole = on.size() == join.on().size();
        if (mayLackRight && !(whole && right.get().exact())) {
            sql += nullSwitch(join, rightItems);
        }
        if (mayLackLeft && !(whole && left.get().exact())) {
            sql += nullSwitch(join, leftItems);
        }
        return Optional.of(new Rows(
                sql,
                whole
                        && left.get().exact()
                        && right.get().exact()
                        && !join.kind().picks()));
    }

    private static Set<From.Item> with(Set<From.Item> present, List<Link> on) {
        return Stream.concat(present.stream(), on.stream().flatMap(link -> link.strict().stream()))
                .collect(toSet());
    }

    /** A match found here may not have been one before or after the change, so each row also counts with that side NULL. */
    private String nullSwitch(From.Join join, List<From.Item> side) {
        List<From.Item> inside = join.items();
        Stream<Expr> above = graph.links().stream()
                .filter(link ->
                        link.join() == null || !inside.containsAll(link.join().items()))
                .map(Link::expr);
        if (Stream.of(outputs.stream(), above, graph.calls())
                .flatMap(Function.identity())
                .allMatch(expr -> Collections.disjoint(expr.items(), side))) {
            return "";
        }
        String alias = "_side" + ++switchCount;
        side.forEach(item -> switches.computeIfAbsent(item, any -> new ArrayList<>())
                .add(new Switch(join, alias + "._present = 1")));
        return BOTH_WAYS + alias;
    }

    private Rows item(From.Item item) {
        String alias = " AS _" + item.id();
        if (!graph.isReadable(item)) {
            return new Rows("(SELECT 1 AS _any)" + alias, false);
        } else if (item.rel() instanceof Rel.TableFunction function) {
            // PostgreSQL names a function's column after its alias.
            boolean byAlias = function.columnList().isEmpty()
                    && !function.call().shape().startsWith("json_table")
                    && Column.names(item.columns()).contains(item.alias());
            String columns = byAlias ? " (" + touched.dialect().list(item.columns()) + ")" : function.columnList();
            String call = item.uses().isEmpty()
                    ? SqlWriter.plain(touched.dialect().rules()).text(function.call())
                    : SqlWriter.unparenthesised(function.call(), ref -> column(ref, graph.depth(item)));
            return new Rows((item.lateral() ? "LATERAL " : "") + call + alias + columns, true);
        }
        List<Column> columns =
                used(item).stream().map(item.rel().columns()::get).toList();
        // Where many changed rows have the same few values, joining each of them would take quadratic time.
        boolean mayMerge = item.equals(changed)
                && columns.stream().allMatch(column -> column.type().hasOneSpelling());
        if (!(item.rel() instanceof Rel.Scan scan)) {
            Rows rows = Lineage.isConstant(item.rel())
                    ? touched.asItIs(item.rel(), used(item))
                    : touched.rows(item.rel(), used(item), item.equals(changed));
            String sql = mayMerge && !item.rel().isRowByRowThroughout()
                    ? "SELECT DISTINCT * FROM (" + rows.sql() + ") AS _each"
                    : rows.sql();
            return new Rows(
                    SqlWriter.nested(sql) + alias,
                    rows.exact()
                            && item.rel().scans().stream()
                                    .noneMatch(read -> touched.changes().containsKey(read.name())));
        }
        String changes = touched.changes().get(scan.name());
        String list = columns.isEmpty() ? "1 AS _any" : touched.dialect().list(columns);
        if (changes == null) {
            return new Rows(touched.current().apply(scan) + alias, true);
        } else if (item.equals(changed)) {
            return new Rows(
                    (mayMerge && levels.size() > 1
                                    ? "(SELECT DISTINCT %s FROM %s AS _each)".formatted(list, changes)
                                    : changes)
                            + alias,
                    false);
        }
        return new Rows(touched.versions().read(touched.current().apply(scan), changes, list) + alias, false);
    }

    private List<Integer> used(From.Item item) {
        return used.computeIfAbsent(
                item,
                any -> Stream.of(
                                outputs.stream(),
                                graph.links().stream()
                                        .filter(link -> link.items().contains(item))
                                        .map(Link::expr),
                                graph.calls())
                        .flatMap(Function.identity())
                        .flatMap(expr -> expr.refs().stream())
                        .filter(ref -> ref.item().equals(item))
                        .map(Ref::index)
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** The join from inside which an expression at some depth sees the item, or null if it sees it after all joins. */
    private From.@Nullable Join site(From.Item item, int depth) {
        return graph.depth(item) < depth ? levels.get(graph.depth(item)).site() : null;
    }

    private String text(Link link) {
        return text(link.expr(), link.depth());
    }

    private String text(Expr expr, int depth) {
        return SqlWriter.scalar(expr, ref -> column(ref, depth));
    }

    private String column(Ref ref, int depth) {
        From.Item item = ref.item();
        Name name = item.rel() instanceof Rel.Scan || item.rel() instanceof Rel.TableFunction
                ? item.rel().columns().get(ref.index()).name()
                : AffectedValues.column(used(item).indexOf(ref.index()));
        String column = "_" + item.id() + "." + touched.dialect().quote(name);
        From.Join site = site(item, depth);
        String present = switches.getOrDefault(item, List.of()).stream()
                .filter(on -> site == null || !on.join.items().containsAll(site.items()))
                .map(Switch::isOn)
                .collect(joining(" AND "));
        return present.isEmpty() ? column : "(CASE WHEN " + present + " THEN " + column + " END)";
    }
}

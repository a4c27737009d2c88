package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Repeats a filter below the groups and windows of a subquery or view, as the engine would. A stage that is cut there then holds
 * only the rows that are wanted.
 *
 * <pre>SELECT * FROM (SELECT year, shop, sum(n) FROM sales GROUP BY year, shop) AS totals WHERE year = 2024
 *
 * SELECT * FROM (SELECT year, shop, sum(n) FROM sales WHERE year = 2024 GROUP BY year, shop) AS totals WHERE year = 2024</pre>
 */
final class EarlyFilters {
    /** A comparison of a column with literals. It cannot fail, and takes equal values alike. */
    private static final Pattern PLAIN = Pattern.compile(
            "#\\S+ (?:[<=>!]+|(?:not )?(?:in|between))(?: (?:'[^']*'|[-+(),]|\\d[\\d.]*|and|date|timestamp))++");

    private final SqlWriter writer;
    private final Map<String, Long> copies;
    private final IdentityHashMap<Select, List<String>> added = new IdentityHashMap<>();

    private EarlyFilters(Rel root, SqlWriter writer) {
        this.writer = writer;
        copies = Lineage.blocks(root).stream()
                .filter(block -> !block.isRowByRow())
                .collect(groupingBy(writer::query, counting()));
    }

    static Query addTo(Query query, Stages stages) {
        Rel root = query.root();
        if (!stages.cutsForSpeed()) {
            return query;
        }
        EarlyFilters filters = new EarlyFilters(root, stages.writer());
        for (Select block : Lineage.blocks(root)) {
            block.where().stream()
                    .map(Condition::expr)
                    .filter(EarlyFilters::isPlain)
                    .forEach(condition ->
                            filters.push(condition, block, condition.refs().get(0)));
        }
        if (filters.added.isEmpty()) {
            return query;
        }
        Query filtered = stages.read(stages.writer()
                .adding(block -> filters.added.getOrDefault(block, List.of()))
                .query(root));
        return filtered.unprovable() == null ? filtered : query;
    }

    private static boolean isPlain(Expr condition) {
        return condition.isScalar()
                && condition.refs().size() == 1
                && PLAIN.matcher(new Operands(condition.pieces()).text()).matches();
    }

    /** The copies of a CTE share one stage, which must then have the rows for all of them. */
    private void push(Expr condition, Select block, Ref column) {
        From.Item item = column.item();
        if (!block.items().contains(item) || block.mayLack(item) || !(item.rel() instanceof Select inner)) {
            return;
        }
        Expr value = inner.outputs().get(column.index());
        if (inner.isLimited()
                || inner.grouping() != null
                || value.refs().isEmpty()
                || !Lineage.isTraceable(inner, column.index())
                || !inner.windows().stream().allMatch(value::isAmong)) {
            return;
        }
        if (!inner.isRowByRow() && copies.getOrDefault(writer.query(inner), 0L) == 1) {
            added.computeIfAbsent(inner, any -> new ArrayList<>())
                    .add(SqlWriter.scalar(condition, ref -> writer.qualified(value)));
        }
        value.column().ifPresent(below -> push(condition, inner, below));
    }
}

package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Obstacles;
import org.incrementaljdbc.query.Ordering;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;

/**
 * Makes the rows before a LIMIT or OFFSET a stage, which is indexed in their order. The limit then reads only the first of them.
 *
 * <pre>SELECT name FROM players ORDER BY won - lost DESC LIMIT 10
 *
 * stage:  SELECT name, won - lost AS s, id FROM players
 * rest:   SELECT name FROM stage ORDER BY s DESC LIMIT 10</pre>
 */
final class SortedLimit implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (!block.isLimited() || !stages.canCut(block) || !pays(block, stages)) {
            return Optional.empty();
        }
        Dialect dialect = stages.dialect();
        SqlWriter writer = stages.writer();
        int outputs = block.outputs().size();
        List<Expr> more = new ArrayList<>();
        List<String> order = new ArrayList<>();
        for (Ordering.Key key : block.ordering().keys()) {
            if (key.expr().shape().equals("ALL")) {
                order.add("ALL" + key.direction());
                continue;
            } else if (key.output() < 0) {
                more.add(key.expr());
            }
            order.add(column(key.output() < 0 ? outputs + more.size() - 1 : key.output(), dialect) + key.direction());
        }
        Select unlimited = block.unlimited();
        if (unlimited.isRowByRow()) {
            stages.rowKeys(block).stream()
                    .filter(key -> !key.isAmong(block.outputs()) && !key.isAmong(more))
                    .forEach(more::add);
        }
        String rows = stages.lists().withoutWriteTimes(block).text(block.head())
                + IntStream.range(0, more.size())
                        .mapToObj(i -> ", " + writer.standalone(more.get(i)) + " AS "
                                + dialect.quote(new Name("_incremental_" + i)))
                        .collect(joining())
                + writer.body(block)
                + writer.text(unlimited.tail());
        return stages.cutNumbered(rows, outputs + more.size())
                .map(stage -> writer.substituting(
                        block,
                        stages.lists().selectingNumbered(block) + "\nFROM " + stage
                                + (order.isEmpty() ? "" : "\nORDER BY " + String.join(", ", order))
                                + "\n" + block.ordering().limit()));
    }

    /** A block that must be recomputed whole gains nothing from a copy of its rows, nor one that already sorts a stage's columns. */
    private static boolean pays(Select block, Stages stages) {
        boolean sortsStage = stages.onlyStageOf(block).isPresent()
                && block.unlimited().isRowByRow()
                && block.subqueries().isEmpty()
                && block.ordering().keys().stream()
                        .allMatch(key -> key.expr().column().isPresent()
                                || key.expr().shape().equals("ALL"));
        return !sortsStage
                && (stages.readsSource(block) || Obstacles.of(block.unlimited()).isEmpty());
    }

    private static String column(int position, Dialect dialect) {
        return Stages.ALIAS + "." + dialect.quote(SelectLists.column(position));
    }
}

package org.incrementaljdbc.plan.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;

/**
 * Makes an uncorrelated scalar subquery a stage of one row. A change in its value then affects only the rows for which the
 * expression around it differs between the old value and the new.
 *
 * <pre>SELECT id FROM sales WHERE n > (SELECT avg(n) FROM sales)
 *
 * stage:  SELECT (SELECT avg(n) FROM sales) AS v
 * rest:   SELECT id FROM sales WHERE n > (SELECT v FROM stage)</pre>
 */
final class ScalarSubquery implements Rule {
    /** Further parentheses do not make a subquery scalar: {@code IN ((SELECT …))} takes its rows too. */
    private static final Pattern TAKES_ROWS = Pattern.compile("(?is)(.*\\W)?(in|any|all|some|array|exists)[\\s(]*");

    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        return block.expressions().stream()
                .flatMap(expr -> scalarSubqueries(expr.pieces()).stream())
                .filter(subquery -> stages.canCut(subquery.rel()) && !readsOneRowStage(subquery.rel(), stages))
                .flatMap(subquery -> cut(subquery, stages).stream())
                .findFirst();
    }

    private static Optional<SqlWriter> cut(Expr.Subquery subquery, Stages stages) {
        Rel rel = subquery.rel();
        Optional<String> rows = stages.readsSource(rel)
                ? stages.cutOut(rel)
                : Optional.of(stages.writer().query(rel));
        return rows.flatMap(query -> value("(" + query + ")", stages))
                .map(value -> stages.writer().replacing(subquery, value));
    }

    /** Cuts a stage of one value, and returns a subquery that reads it. */
    static Optional<String> value(String expression, Stages stages) {
        String column = stages.dialect().quote(new Name("value"));
        return stages.cutWhole("SELECT " + expression + " AS " + column)
                .map(stage -> "(SELECT " + Stages.ALIAS + "." + column + " FROM " + stage + ")");
    }

    private static List<Expr.Subquery> scalarSubqueries(List<Expr.Piece> pieces) {
        List<Expr.Subquery> found = new ArrayList<>();
        String before = "";
        for (Expr.Piece piece : pieces) {
            if (piece instanceof Expr.Aggregate call) {
                found.addAll(scalarSubqueries(call.pieces()));
            } else if (piece instanceof Expr.Subquery subquery
                    && subquery.rel().columns().size() == 1
                    && !TAKES_ROWS.matcher(before).matches()) {
                found.add(subquery);
            }
            before = piece instanceof Expr.Verbatim text ? before + text.text() : "";
        }
        return found;
    }

    private static boolean readsOneRowStage(Rel rel, Stages stages) {
        return rel instanceof Select block
                && block.isRowByRow()
                && block.where().isEmpty()
                && block.subqueries().isEmpty()
                && !block.returnsSets()
                && stages.onlyStageOf(block)
                        .filter(stage -> stage.keys().contains(List.of()))
                        .isPresent();
    }
}

package org.incrementaljdbc.query;

import java.util.List;

/**
 * The text of a block after its WHERE. Each part starts on a new line with its keyword, or is empty.
 *
 * @param hasSets whether the GROUP BY has ROLLUP, CUBE or GROUPING SETS
 * @param commonKeys the keys that stand beside those, and so are in every grouping
 * @param windowing WINDOW and QUALIFY
 * @param order ORDER BY, LIMIT, OFFSET and FETCH
 */
public record Tail(Expr groupBy, boolean hasSets, List<Expr> commonKeys, Expr having, Expr windowing, Expr order) {
    Expr text() {
        return Expr.concat(List.of(groupBy, having, windowing, order));
    }
}

package org.incrementaljdbc.plan.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;

/** The equalities along which a restriction on one FROM item also restricts another. */
final class Edges {
    /** In every output row that has both rows, the columns are equal, and the row of {@code to} is there only for that. */
    record Edge(Ref from, Ref to) {}

    private Edges() {}

    static List<Edge> of(Select block) {
        List<Edge> edges = new ArrayList<>(bothWays(block.where(), block.items()));
        // Taking rows from an item before one of them is picked would change the pick.
        edges.removeIf(edge -> edge.to().item().picked());
        for (From.Join join : block.joins()) {
            List<From.Item> left = join.left().items();
            bothWays(join.on(), join.items()).stream()
                    .filter(edge -> switch (join.kind()) {
                        case LEFT, SEMI, ANTI, ASOF, ASOF_LEFT ->
                            left.contains(edge.from().item())
                                    && !left.contains(edge.to().item());
                        case RIGHT ->
                            !left.contains(edge.from().item())
                                    && left.contains(edge.to().item());
                        case FULL -> false;
                        default -> true;
                    })
                    .filter(edge ->
                            !edge.to().item().picked() || edge.to().item().equals(join.right()))
                    .forEach(edges::add);
        }
        return edges;
    }

    private static List<Edge> bothWays(List<Condition> conditions, List<From.Item> items) {
        return conditions.stream()
                .flatMap(condition -> columnsOf(condition).stream())
                .filter(edge -> items.contains(edge.from().item())
                        && items.contains(edge.to().item()))
                .flatMap(edge -> Stream.of(edge, new Edge(edge.to(), edge.from())))
                .toList();
    }

    /** The two columns, if the condition equates columns of different items that compare alike. */
    static Optional<Edge> columnsOf(Condition condition) {
        if (!(condition instanceof Condition.Equality equality)) {
            return Optional.empty();
        }
        return equality.left()
                .column()
                .flatMap(left -> equality.right().column().map(right -> new Edge(left, right)))
                .filter(edge -> !edge.from().item().equals(edge.to().item())
                        && edge.from()
                                .column()
                                .type()
                                .comparesLike(edge.to().column().type()));
    }
}

package org.incrementaljdbc.plan.rule;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * The subquery of an EXISTS, taken apart.
 *
 * @param links its equalities with the query around it
 * @param alone the subquery without those
 */
record Correlation(List<Link> links, Select alone) {
    /** An equality between a column of the subquery and one outside it. */
    record Link(Ref inner, Ref outer) {}

    /** Empty unless those equalities are all that ties it to the query around it. */
    static Optional<Correlation> of(Select inner, Stages stages) {
        List<Link> links = inner.where().stream()
                .flatMap(condition -> link(condition, inner).stream())
                .toList();
        Select alone = inner.withWhere(inner.where().stream()
                .filter(condition -> link(condition, inner).isEmpty())
                .toList());
        return Optional.of(new Correlation(links, alone))
                .filter(any -> !links.isEmpty() && inner.isRowByRow() && !inner.returnsSets() && stages.canCut(alone));
    }

    List<Ref> inner() {
        return links.stream().map(Link::inner).toList();
    }

    List<Ref> outer() {
        return links.stream().map(Link::outer).toList();
    }

    /** Selects the subquery's side of each link, and returns the equalities over those columns. */
    List<String> matches(StageColumns columns, SqlWriter writer) {
        return links.stream()
                .map(link ->
                        columns.add("key", writer.qualified(link.inner())) + " = " + writer.qualified(link.outer()))
                .toList();
    }

    private static Optional<Link> link(Condition condition, Select inner) {
        if (!(condition instanceof Condition.Equality equality)) {
            return Optional.empty();
        }
        return equality.left()
                .column()
                .flatMap(left -> equality.right()
                        .column()
                        .map(right ->
                                inner.items().contains(left.item()) ? new Link(left, right) : new Link(right, left)))
                .filter(link -> inner.items().contains(link.inner().item())
                        && !inner.items().contains(link.outer().item())
                        && link.inner().column().type().hasOneSpelling()
                        && link.inner()
                                .column()
                                .type()
                                .comparesLike(link.outer().column().type()));
    }
}

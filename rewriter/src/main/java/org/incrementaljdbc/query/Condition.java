package org.incrementaljdbc.query;

import java.util.List;

/** One of the conditions that AND joins in a WHERE or an ON. */
public sealed interface Condition {
    Expr expr();

    record Equality(Expr expr, Expr left, Expr right) implements Condition {}

    /** {@code value [NOT] IN (subquery)}. */
    record Membership(Expr expr, Expr value, Rel subquery, boolean negated) implements Condition {}

    /** Branches that OR joins, each split at its ANDs. They name only columns, and those of several items. */
    record Disjunction(Expr expr, List<List<Condition>> branches) implements Condition {}

    record Other(Expr expr) implements Condition {}
}

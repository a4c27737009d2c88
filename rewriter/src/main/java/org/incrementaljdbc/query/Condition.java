package org.incrementaljdbc.query;

/** One of the conditions that AND joins in a WHERE or an ON. */
public sealed interface Condition {
    Expr expr();

    record Equality(Expr expr, Expr left, Expr right) implements Condition {}

    /** {@code value [NOT] IN (subquery)}. */
    record Membership(Expr expr, Expr value, Rel subquery, boolean negated) implements Condition {}

    record Other(Expr expr) implements Condition {}
}

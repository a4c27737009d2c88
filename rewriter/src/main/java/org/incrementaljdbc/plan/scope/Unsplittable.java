package org.incrementaljdbc.plan.scope;

/** A change in a source cannot be traced to a part of the query's rows. */
public final class Unsplittable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String construct;
    private final boolean inSubquery;

    Unsplittable(String construct, boolean inSubquery) {
        super(construct, null, false, false);
        this.construct = construct;
        this.inSubquery = inSubquery;
    }

    /** Whether the cause is a subquery in an expression, as against a join or a window. */
    public boolean inSubquery() {
        return inSubquery;
    }

    public String construct() {
        return construct;
    }
}

package org.incrementaljdbc.dialect;

/** A way to read a table that has just been written to, which an engine's planner would not choose by itself. */
public enum Access {
    /** Look up a few rows in each table. */
    FEW_ROWS,
    /** A whole query, planned as the user's own would be and not for a few rows. */
    MANY_ROWS,

    /** All of it, from start to end. An index that covers the query would still fetch row after row from all over it. */
    WHOLE,
    /** The rows in a range of an index, with one visit to each page. Updates leave that range's rows in no order. */
    BY_PAGE
}

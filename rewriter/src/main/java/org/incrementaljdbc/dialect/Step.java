package org.incrementaljdbc.dialect;

/**
 * One SQL statement of a plan.
 *
 * @param name what it does, in a few words
 */
public record Step(String name, Operation operation, Effect effect) {
    public enum Effect {
        NONE,
        /** Its update count is of rows inserted into the table itself. Likewise the next two. */
        INSERTS,
        UPDATES,
        DELETES,
        /** It deletes rows from the table itself, and a later step inserts their new versions along with new rows. */
        REPLACES,

        /** Its update count is of rows put in a work table, or in a table that it makes. */
        FILLS,
        /** It holds none of the user's SQL and nothing waits for its count, so it may be sent with the next. */
        UNHURRIED,
        /** A query for three numbers that add to the rows inserted, updated and deleted. */
        COUNTS,
        /** A query that returns a row if the source has changes. */
        FINDS_CHANGES,
        /** A query that returns the key at fault, if there is one. Likewise the next, for a value. */
        FINDS_REPEATED_KEY,
        FINDS_LOSSY_VALUE,
        /** A query that returns a row of a history table that has no time, if there is one. */
        FINDS_UNTIMED_VERSION,
        /** It only makes things quicker, so the engine may decline it. */
        OPTIONAL
    }

    /** For a query. A write needs the {@link Operation} that the dialect gives. */
    public Step(String name, String sql, Effect effect) {
        this(name, new Operation.Plain(sql), effect);
    }

    public static Step of(String name, String sql) {
        return new Step(name, sql, Effect.NONE);
    }

    public static Step of(String name, Operation operation) {
        return new Step(name, operation, Effect.NONE);
    }

    public String sql() {
        return operation.sql();
    }
}

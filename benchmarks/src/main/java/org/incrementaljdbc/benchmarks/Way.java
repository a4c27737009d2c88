package org.incrementaljdbc.benchmarks;

import java.sql.SQLException;

/** One way to keep a table equal to a SELECT. Only {@link #run} is timed. */
interface Way {
    String label();

    /** Makes what must exist before the first round. */
    default void build(Target target) throws SQLException {}

    /** Clears away what the last run left. */
    default void reset(Target target) throws SQLException {}

    void run(Target target) throws SQLException;

    default void drop(Target target) throws SQLException {
        target.sandbox().execute("DROP TABLE IF EXISTS " + target.name());
    }
}

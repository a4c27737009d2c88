package org.incrementaljdbc.plan.program;

import java.util.OptionalLong;

/** Runs programs in one transaction, or only lists them for EXPLAIN. */
public interface Executor {
    void run(Program program);

    /** Whether a table or a parenthesised query has a row. It is taken to have one if programs are only listed. */
    boolean hasRows(String relation);

    /** How many rows it has, unless programs are only listed. */
    OptionalLong count(String relation);
}

package org.incrementaljdbc.plan.rule;

import java.util.Optional;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/** Takes one construct out of a query. The rewritten query is read again, so a rule deals in SQL and may leave work for others. */
interface Rule {
    /**
     * Returns a writer that writes the query without this block's construct, or nothing if the rule does not apply. The rules have
     * been applied to everything inside the block already.
     *
     * @param isOnTop whether nothing but filters and projections of this block alone stands above it
     */
    Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages);
}

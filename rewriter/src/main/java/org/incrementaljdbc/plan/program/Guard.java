package org.incrementaljdbc.plan.program;

import org.incrementaljdbc.syntax.TableName;

/** What an {@link Instruction.IfAny} looks for. */
public sealed interface Guard {
    /** A row in a table or a parenthesised query. */
    record Rows(String relation) implements Guard {}

    /** Rows to write. The query gives how many are about to be inserted, updated and deleted, for the report. */
    record Writes(String counts) implements Guard {}

    /**
     * A sign that a source may have lost rows. The query gives how many it has now, and how many it would have with no deletes.
     * Rows that this program has added to the table so far count towards the second.
     */
    record Deletes(TableName source, String counts) implements Guard {}
}

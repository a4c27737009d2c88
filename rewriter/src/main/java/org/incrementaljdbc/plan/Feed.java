package org.incrementaljdbc.plan;

import java.util.List;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.syntax.Name;

/** What a source's change log says of the time since the last run. */
public sealed interface Feed {
    /** There is no log to ask. */
    Feed NONE = new Incomplete(List.of());

    /**
     * No row was written.
     *
     * @param otherwise what it would be if one had been, for EXPLAIN
     */
    record Empty(Feed otherwise) implements Feed {}

    /**
     * Only rows with these keys were written. Reading a key twice does no harm.
     *
     * @param beforehand what the query needs to have been run
     * @param query a query for the source's logged columns, under their names. It runs once, to fill a work table
     * @param afterwards what takes those keys out of the log, if the query does not
     */
    record Keys(List<Step> beforehand, String query, List<Step> afterwards) implements Feed {
        public Keys(String query, List<Step> afterwards) {
            this(List.of(), query, afterwards);
        }
    }

    /**
     * The old and new images of the rows that were written. As bags, the source now is the source of the last run plus the new
     * images less the old ones. They are not netted: a row that was updated twice has four.
     *
     * @param query a query for {@link #SIGN} and then the source's read columns, under their names and with their types and
     *     collations
     * @param rows about how many images there are
     * @param sourceRows about how many rows the source has now, or -1 if that is unknown
     */
    record Images(String query, long rows, long sourceRows) implements Feed {
        /** An integer: 1 for a new image, and -1 for an old one. */
        public static final Name SIGN = new Name("_incremental_sign");
    }

    /**
     * It may have missed something, so the source is compared.
     *
     * @param clearing what empties the log before that
     */
    record Incomplete(List<Step> clearing) implements Feed {}

    /** Row images of which the last run may have seen some in the source itself. They only say which keys to read again. */
    record Overlapping(Images images) implements Feed {}
}

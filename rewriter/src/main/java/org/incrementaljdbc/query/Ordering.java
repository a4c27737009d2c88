package org.incrementaljdbc.query;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A block's ORDER BY and LIMIT.
 *
 * @param limit its LIMIT, OFFSET and FETCH clauses as written, or empty
 */
public record Ordering(List<Key> keys, String limit) {
    private static final Pattern ONE_ROW =
            Pattern.compile("(?is)(OFFSET \\d+( ROWS?)? )?(LIMIT 1( OFFSET \\d+)?|FETCH (FIRST|NEXT)( 1)? ROWS? ONLY)");

    /**
     * One key of an ORDER BY.
     *
     * @param expr the output's expression, if the key is an alias or a position
     * @param direction such as {@code " DESC NULLS LAST"}, with its leading space, or empty
     * @param output the index of an output that has the same value, or -1
     */
    public record Key(Expr expr, String direction, int output) {}

    /** Whether at most one row is let through. */
    public boolean isOneRow() {
        return ONE_ROW.matcher(limit.replace('\n', ' ')).matches();
    }
}

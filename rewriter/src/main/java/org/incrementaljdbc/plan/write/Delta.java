package org.incrementaljdbc.plan.write;

import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.query.Column;

/**
 * The rows that a table loses, with the sign -1, and gains, with 1. A changed row is one of each.
 *
 * @param all a work table or a parenthesised query
 * @param probe one that has a row whenever that does, and is cheaper to ask
 */
public record Delta(Dialect dialect, String all, List<Column> columns, String probe) {
    public static final String SIGN = SingleStatementDialect.SIGN;

    public Delta(Dialect dialect, String all, List<Column> columns) {
        this(dialect, all, columns, all);
    }

    public String gained() {
        return images("> 0");
    }

    public String lost() {
        return images("< 0");
    }

    /** With no statistics, a planner expects a third of the rows to pass an inequality, and next to none to pass {@code =}. */
    private String images(String sign) {
        return "SELECT " + dialect.list(columns) + " FROM " + all + " AS _images WHERE " + SIGN + " " + sign;
    }
}

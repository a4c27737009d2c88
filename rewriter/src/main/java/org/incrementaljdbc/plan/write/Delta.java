package org.incrementaljdbc.plan.write;

import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Exchanging;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/** The rows that a table loses, with the sign -1, and gains, with 1. A changed row is one of each. */
public record Delta(Dialect dialect, TableName table, List<Column> columns) {
    public static final String SIGN = Exchanging.SIGN;

    public String all() {
        return dialect.quote(table);
    }

    public String gained() {
        return images(1);
    }

    public String lost() {
        return images(-1);
    }

    private String images(int sign) {
        return "SELECT " + dialect.list(columns) + " FROM " + all() + " WHERE " + SIGN + " = " + sign;
    }
}

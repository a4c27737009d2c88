package org.incrementaljdbc.plan;

import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Exchanging;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/** The rows that a table loses, with the sign -1, and gains, with 1. A changed row is one of each. */
record Delta(Dialect dialect, TableName table, List<Column> columns) {
    static final String SIGN = Exchanging.SIGN;

    String all() {
        return dialect.quote(table);
    }

    String gained() {
        return images(1);
    }

    String lost() {
        return images(-1);
    }

    private String images(int sign) {
        return "SELECT " + dialect.list(columns) + " FROM " + all() + " WHERE " + SIGN + " = " + sign;
    }
}

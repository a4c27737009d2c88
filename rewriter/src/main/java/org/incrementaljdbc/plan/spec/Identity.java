package org.incrementaljdbc.plan.spec;

import java.util.List;
import org.incrementaljdbc.query.Column;

/** What tells a source's rows apart, so that a changed row can be paired with its old image. */
public record Identity(Kind kind, List<Column> columns) {
    public static final Identity NONE = new Identity(Kind.NONE, List.of());

    public enum Kind {
        /** A key that the engine enforces. */
        UNIQUE,
        /** Where the row is stored. A row that moves is a delete and an insert, which is exact when deletes apply. */
        ROW_ID,
        /** A key that the user states. Rows that share it are taken together, so a mistake corrupts nothing. */
        STATED,
        /** Rows never change, so those that share a stamp are counted. */
        STAMP,
        NONE
    }

    public boolean isUnique() {
        return kind == Kind.UNIQUE || kind == Kind.ROW_ID;
    }
}

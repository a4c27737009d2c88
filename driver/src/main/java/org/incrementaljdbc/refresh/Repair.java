package org.incrementaljdbc.refresh;

/** Why a refresh recomputes the whole table, though it keeps its kept rows. */
enum Repair {
    LOGIC("an option, or a view, function, column or key that the SELECT uses, has changed"),
    ROWS("the table was changed with plain SQL"),
    BAD_DATA("an expression failed on a row that the SELECT itself passes over"),
    COLLISION("a new row met a deleted one in a unique index"),
    /** No change of mode, like the next. */
    UNWATCHED("the trigger that notices edits of the table was missing or disabled, so all of it was compared"),
    /** VACUUM FULL looks like a TRUNCATE and a reload, so it costs a comparison. It is no change of mode. */
    STORAGE("the table's storage was rewritten, so all of it was compared");

    private final String reason;

    Repair(String reason) {
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}

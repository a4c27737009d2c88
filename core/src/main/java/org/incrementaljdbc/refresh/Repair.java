package org.incrementaljdbc.refresh;

/** Why a refresh recomputes the whole table, though it keeps its kept rows. */
enum Repair {
    LOGIC("an option, or a view, function, column or key that the SELECT uses, has changed"),
    HELPERS("its helper tables had to be made again"),
    ROWS("the table was changed with plain SQL"),
    BAD_DATA("an expression failed on a row that the SELECT itself passes over"),
    COLLISION("a new row met a deleted one in a unique index"),
    MOVING_SOURCES(
            "a source was written during the refresh, and READ COMMITTED showed that to only some of its statements"),
    UNWATCHED("the trigger that notices edits of the table was missing or disabled, so all of it was compared"),
    /** VACUUM FULL looks like a TRUNCATE and a reload, so it costs a comparison. */
    STORAGE("the table's storage was rewritten, so all of it was compared");

    private final String reason;

    Repair(String reason) {
        this.reason = reason;
    }

    String reason() {
        return reason;
    }

    /** Whether the table is only checked, with no sign that it is wrong. The report then gives no other mode. */
    boolean isPrecaution() {
        return this == UNWATCHED || this == STORAGE;
    }
}

package org.incrementaljdbc.run;

/** What a try does differently because of an earlier one. */
public enum Remedy {
    /** A weakened query may evaluate an expression on rows that the real one never would. */
    RECOMPUTE_EVERYTHING,
    /** So may a hidden stage, and then also when it is computed whole. */
    DROP_STAGES,
    /** Changes can be joined to live tables only if those hold still, and a recompute needs no such thing. */
    OUTRUN_WRITERS,
    /** The server may plan a query over the changes badly. */
    RECOMPUTE_FOR_SPEED,
    /** Looking for deleted rows last is quicker, but one may hold a new row's place in an index of the user's. */
    DELETE_FIRST,
    DROP_OVERFLOWING_INDEXES,
    /** A definition is often replaced because it no longer runs. */
    SKIP_OLD_DEFINITION
}

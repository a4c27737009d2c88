package org.incrementaljdbc.testing;

/** What one engine has and another lacks. A test of a missing one asserts the refusal that a user would see. */
public enum Capability {
    TRANSACTIONS,
    SAVEPOINTS,
    PRIMARY_KEYS,
    /** A transaction in which each statement sees what others have committed since the last. */
    READ_COMMITTED,
    /** The driver can tell which transactions are open, so it loses no row however late that commits. */
    LATE_COMMITS,
    FULL_JOIN,
    DISTINCT_ON,
    QUALIFY,
    LATERAL,
    GROUPING_SETS
}

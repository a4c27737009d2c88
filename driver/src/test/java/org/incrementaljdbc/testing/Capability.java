package org.incrementaljdbc.testing;

/** What one engine has and another lacks. A test of a missing one asserts the refusal that a user would see. */
public enum Capability {
    TRANSACTIONS,
    SAVEPOINTS,
    /** DDL does not commit the transaction that it is in. */
    TRANSACTIONAL_DDL,
    /** A table can be read by its full name while a temporary one has the same name. */
    NAMES_PAST_TEMPORARY_TABLES,
    /** {@code FROM s x (a, b)}. */
    COLUMN_LISTS,
    /** {@code OFFSET 2 ROWS} with no limit. */
    BARE_OFFSET,
    /** A cast of bad text in a filter is always an error, and is not tried on rows outside a plain range. */
    STRICT_FILTERS,
    PRIMARY_KEYS,
    /** A table can be told from an earlier one of the same name. */
    TABLE_IDENTITY,
    /** A transaction in which each statement sees what others have committed since the last. */
    READ_COMMITTED,
    /** The driver can tell which transactions are open, so it loses no row however late that commits. */
    LATE_COMMITS,
    CHANGE_LOG,
    /** An option that it has no means for is passed over, and DDL of ours commits the caller's transaction as its own does. */
    RUNS_ANY_MIGRATION,
    FULL_JOIN,
    DISTINCT_ON,
    QUALIFY,
    LATERAL,
    GROUPING_SETS
}

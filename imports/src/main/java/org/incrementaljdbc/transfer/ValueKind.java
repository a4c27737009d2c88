package org.incrementaljdbc.transfer;

import java.util.Set;

/** The kinds of value that several engines share, each with the one spelling in which it travels. */
public enum ValueKind {
    /** Starts with {@code t} or {@code f}. */
    BOOLEAN,
    SMALLINT,
    INTEGER,
    BIGINT,
    /** Plain digits with no exponent, or {@code NaN} or an infinity. */
    DECIMAL,
    /** Enough digits to give the value back, or a word for NaN or an infinity. Likewise the next. */
    REAL,
    DOUBLE,
    TEXT,
    JSON,
    /** Hexadecimal digits. */
    BINARY,
    UUID,
    /** ISO 8601 with a space for its T, and {@code BC} at the end if need be; or an infinity. Likewise the next. */
    DATE,
    TIMESTAMP,
    /** A timestamp in UTC, with {@code +00}. */
    INSTANT,
    TIME,
    TIME_WITH_ZONE,
    /** Hours, minutes and seconds that may be negative or exceed a day, as in {@code -838:59:59}. */
    DURATION,
    /** As in {@code 14 months -3 days 5000000 microseconds}. */
    INTERVAL,
    /** Both ends are the same engine, so the column keeps its type, and the spelling is that engine's business. */
    OWN;

    /** Whether an array of this kind can be one elsewhere: its elements' plain text is their spelling. */
    public boolean suitsArrays() {
        return !Set.of(JSON, BINARY, INTERVAL, DURATION, OWN).contains(this);
    }
}

package org.incrementaljdbc.query;

/**
 * What the catalog says of all the functions or operators of one name.
 *
 * @param immutable whether the result depends only on the arguments and on the settings that a refresh pins
 * @param version changes when a user's function is redefined; empty for the engine's own
 */
public record Routine(Kind kind, boolean immutable, String version) {
    public enum Kind {
        SCALAR,
        AGGREGATE,
        SET_RETURNING,
        /** Overloads of different kinds, which only the engine can tell apart. */
        AMBIGUOUS
    }

    /** What can be said of a call that may mean either overload. */
    public Routine with(Routine other) {
        return new Routine(
                kind == other.kind ? kind : Kind.AMBIGUOUS, immutable && other.immutable, version + other.version);
    }
}

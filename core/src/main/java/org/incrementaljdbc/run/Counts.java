package org.incrementaljdbc.run;

/** Rows written to the table itself. */
public record Counts(long inserted, long updated, long deleted) {
    public static final Counts NONE = new Counts(0, 0, 0);

    public Counts plus(Counts other) {
        return new Counts(inserted + other.inserted, updated + other.updated, deleted + other.deleted);
    }

    public Counts minus(Counts other) {
        return new Counts(inserted - other.inserted, updated - other.updated, deleted - other.deleted);
    }

    public long total() {
        return inserted + updated + deleted;
    }

    public long growth() {
        return inserted - deleted;
    }

    @Override
    public String toString() {
        return inserted + " inserted, " + updated + " updated, " + deleted + " deleted";
    }
}

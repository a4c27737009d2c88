package org.incrementaljdbc.refresh;

/** Rows written to the table itself. */
record Counts(long inserted, long updated, long deleted) {
    static final Counts NONE = new Counts(0, 0, 0);

    Counts plus(Counts other) {
        return new Counts(inserted + other.inserted, updated + other.updated, deleted + other.deleted);
    }

    Counts minus(Counts other) {
        return new Counts(inserted - other.inserted, updated - other.updated, deleted - other.deleted);
    }

    long total() {
        return inserted + updated + deleted;
    }

    long growth() {
        return inserted - deleted;
    }

    @Override
    public String toString() {
        return inserted + " inserted, " + updated + " updated, " + deleted + " deleted";
    }
}

package org.incrementaljdbc.workload;

import java.util.List;

/** One round's writes: {@code share} of each table's rows, divided evenly among the kinds. */
public record Change(double share, List<Kind> kinds, List<Table> tables) {
    public static final Change NOTHING = new Change(0, List.of(), List.of());

    public enum Kind {
        INSERT,
        UPDATE,
        DELETE
    }

    public static Change inserts(double share, Table... tables) {
        return new Change(share, List.of(Kind.INSERT), List.of(tables));
    }

    public static Change insertsAndUpdates(double share, Table... tables) {
        return new Change(share, List.of(Kind.INSERT, Kind.UPDATE), List.of(tables));
    }

    public static Change everyKind(double share, Table... tables) {
        return new Change(share, List.of(Kind.values()), List.of(tables));
    }

    /** Each kind takes one key in this many. It is odd because order keys use only 8 values of every 32. */
    long stride() {
        return Math.round(kinds.size() / share) | 1;
    }
}

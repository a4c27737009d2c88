package org.incrementaljdbc.plan.scope;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;

/**
 * Writes the rows that a changed input had before or after: its table and its changes. A planner has no statistics of their union
 * and may join it badly, so a term with few such reads is written once for each choice of table or changes.
 */
final class Versions {
    private static final int MOST_READS = 3;

    private final boolean splits;
    private boolean inTerm;
    private int reads;

    /** For each read in turn, a bit that is set for the changes. Negative for the union. */
    private int choice = -1;

    Versions(Dialect dialect) {
        splits = !dialect.scansToJoin();
    }

    /** One read. {@code columns} is a select list. */
    String read(String table, String changes, String columns) {
        int position = reads++;
        return choice < 0
                ? "(SELECT %1$s FROM %2$s AS _before UNION ALL SELECT %1$s FROM %3$s AS _changed)"
                        .formatted(columns, table, changes)
                : (choice >> position & 1) == 0 ? table : changes;
    }

    /** Terms that together give at least the rows of one. A term inside another shares its choices. */
    <T> List<T> of(Supplier<T> term) {
        if (inTerm || !splits) {
            return List.of(term.get());
        }
        inTerm = true;
        try {
            T whole = with(-1, term);
            return reads == 0 || reads > MOST_READS
                    ? List.of(whole)
                    : IntStream.range(0, 1 << reads)
                            .mapToObj(each -> with(each, term))
                            .toList();
        } finally {
            inTerm = false;
            choice = -1;
        }
    }

    private <T> T with(int chosen, Supplier<T> term) {
        choice = chosen;
        reads = 0;
        return term.get();
    }
}

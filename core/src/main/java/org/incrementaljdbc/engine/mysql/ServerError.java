package org.incrementaljdbc.engine.mysql;

import java.util.List;
import java.util.function.Supplier;
import org.incrementaljdbc.session.DatabaseFailure;

/** The errors that the driver acts on, by their numbers on either server. */
enum ServerError {
    /** To a table, a database, a statement or another account's grants. */
    DENIED(1044, 1141, 1142, 1227),
    REPEATED_COLUMN(1060),
    /** Too many indexes, too long a key, or a type or prefix that cannot be indexed. */
    DECLINED_INDEX(1069, 1071, 1089, 1167, 1170, 1709),
    /** A NULL among the old rows, too long a key, or a partitioning, default or kind of column that allows none. */
    DECLINED_PRIMARY_KEY(1067, 1071, 1138, 1170, 1265, 1503, 1709, 1903, 3106),
    NO_SUCH_TABLE(1146),
    ROW_IS_LOCKED(1205, 3572),
    DEADLOCK(1213),
    TABLE_REDEFINED(1412),
    TRANSACTION_UNDER_WAY(1568),
    NEEDS_HYPERGRAPH(6037);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Integer> numbers;

    ServerError(Integer... numbers) {
        this.numbers = List.of(numbers);
    }

    boolean is(DatabaseFailure failure) {
        return numbers.contains(failure.exception().getErrorCode());
    }

    /** What the work gives, or else the other's result if the work meets this error. */
    <T> T recover(Supplier<T> work, Supplier<T> instead) {
        try {
            return work.get();
        } catch (DatabaseFailure e) {
            if (!is(e)) {
                throw e;
            }
            return instead.get();
        }
    }

    boolean stops(Runnable work) {
        return recover(
                () -> {
                    work.run();
                    return false;
                },
                () -> true);
    }
}

package org.incrementaljdbc.schedule;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Picks the tables that are due, and says how long to rest afterwards. The caller lists the tables and runs the statements. Several
 * processes may keep the same tables, since each skips a table that another is refreshing. For one thread at a time.
 */
public final class Schedule {
    /** A table that another process is refreshing is tried again this soon. */
    private static final Duration SHORTEST_REST = Duration.ofMillis(500);

    /** New tables and changed targets are noticed within this time. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    /** What follows the table's name in the REFRESH of a table that is due. */
    public static final String REFRESH_CLAUSES = " WITH UPSTREAM SKIP LOCKED";

    /** A row of SHOW INCREMENTAL TABLES. */
    public interface Table {
        /** Returns its {@code sql_name}. */
        String sqlName();

        /** Returns its {@code lag_seconds}, which is empty before its first refresh. */
        OptionalLong lagSeconds();

        /** Returns the lines of its {@code upstream}. */
        List<String> upstream();
    }

    /**
     * Runs the refreshes.
     *
     * @param <T> the caller's tables
     * @param <E> a failure that ends the pass, such as a lost connection
     */
    public interface Refresher<T, E extends Exception> {
        /** Returns the lag that the table must stay within. */
        Duration target(T table);

        /**
         * Returns false if the table failed, which must not hold up the others.
         *
         * @param retry how long the table will then be left alone
         */
        boolean refresh(T table, Duration retry) throws E;
    }

    private final Map<String, Pace> paces = new HashMap<>();
    private Duration retry = Duration.ZERO;

    /**
     * Refreshes the tables that are due, and returns how long none will be.
     *
     * @param tables in dependency order
     */
    public <T extends Table, E extends Exception> Duration pass(List<T> tables, Refresher<T, E> refresher) throws E {
        paces.keySet().retainAll(tables.stream().map(Table::sqlName).toList());

        // From the end of the pipeline back, since a table's refresh takes those upstream along.
        List<T> reversed = new ArrayList<>(tables);
        Collections.reverse(reversed);
        Set<String> taken = new HashSet<>();
        Duration rest = LONGEST_REST;
        for (T table : reversed) {
            Pace pace = paces.computeIfAbsent(table.sqlName(), name -> new Pace());
            Duration dueIn = pace.dueIn(table.lagSeconds(), refresher.target(table));
            if (taken.contains(table.sqlName()) || (dueIn.toMillis() <= 0 && refresh(table, pace, refresher))) {
                taken.addAll(table.upstream());
            }
            rest = Collections.min(List.of(rest, dueIn));
        }
        retry = Duration.ZERO;
        return Collections.max(List.of(rest, SHORTEST_REST));
    }

    /** Returns how long to wait after a pass that could not be made. That grows with each failure in a row. */
    public Duration afterFailure() {
        retry = Pace.longer(retry, LONGEST_REST);
        return retry;
    }

    private static <T, E extends Exception> boolean refresh(T table, Pace pace, Refresher<T, E> refresher) throws E {
        long start = System.nanoTime();
        boolean succeeded = refresher.refresh(table, pace.nextRetry());
        if (succeeded) {
            pace.succeeded(Duration.ofNanos(System.nanoTime() - start));
        } else {
            pace.failed();
        }
        return succeeded;
    }
}

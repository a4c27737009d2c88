package org.incrementaljdbc.benchmarks.suite;

import org.incrementaljdbc.benchmarks.way.Dbt;
import org.incrementaljdbc.benchmarks.way.Way;

/** The queries that several suites share, and the dbt models that give the same tables. */
final class Models {
    static final String KEY = "o_orderkey";
    static final String STAMP = "updated_at";
    static final String CUSTOMER = "o_custkey";

    /** The key is stated for engines that have no primary keys. On the others it changes nothing. */
    static final String TRACKING = "watermark = updated_at, deletes = 'keep', source_key = o_orderkey";

    static final String WATERMARK = "WITH (" + TRACKING + ")";
    static final String CHANGE_LOG = "WITH (tracking = 'change_log')";

    static final String COLUMNS = "o_orderkey, o_custkey, o_orderstatus, o_totalprice, o_orderdate, o_clerk";
    static final String ROWS = "SELECT " + COLUMNS + ", updated_at FROM orders";
    static final String SUMS = sumBy(CUSTOMER, "orders", "");

    static final String NEWEST = "(SELECT max(updated_at) FROM {{ this }})";
    static final String RECENT = "updated_at >= " + NEWEST + " - INTERVAL '" + Dbt.LOOKBACK_DAYS + "' DAY";
    static final String RECENT_ROWS = ROWS + " WHERE " + RECENT;
    static final String RECENT_SUMS = sumBy(CUSTOMER, "orders", "WHERE " + inWindow(CUSTOMER, "orders"));

    private Models() {}

    static Way defaultRows() {
        return Dbt.byDefault(RECENT_ROWS, Dbt.deleteInsert(KEY));
    }

    static Way tunedRows() {
        return Dbt.tuned(RECENT_ROWS, Dbt.merge(KEY), KEY, STAMP);
    }

    static Way defaultSums() {
        return Dbt.byDefault(RECENT_SUMS, Dbt.deleteInsert(CUSTOMER));
    }

    static String sumBy(String groups, String source, String where) {
        return "SELECT %s, sum(o_totalprice) AS total, count(*) AS order_count FROM %s %s GROUP BY %s"
                .formatted(groups, source, where, groups);
    }

    /** dbt recomputes each value of {@code column} in the window, so no update may change that column. */
    static String inWindow(String column, String source) {
        return "%1$s IN (SELECT %1$s FROM %2$s WHERE updated_at >= %3$s)".formatted(column, source, Dbt.WINDOW);
    }

    /** A join of orders {@code o} and customers {@code c}, restricted to either side's window. */
    static String eitherWindow(String join) {
        return "%1$s WHERE o.updated_at >= %2$s UNION %1$s WHERE c.updated_at >= %2$s".formatted(join, Dbt.WINDOW);
    }
}

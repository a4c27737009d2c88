package org.incrementaljdbc.benchmarks;

import static org.incrementaljdbc.workload.Table.CUSTOMER;
import static org.incrementaljdbc.workload.Table.ORDERS;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.incrementaljdbc.benchmarks.Incremental.Timed;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Sources;

/** The scenarios over orders and customers, each beside dbt models that give the same table. */
final class OrderScenarios {
    private static final int LOOKBACK_DAYS = 3;
    private static final String KEY = "o_orderkey";
    private static final String STAMP = "updated_at";

    /** The key is stated for engines that have no primary keys. On the others it changes nothing. */
    private static final String TRACKING = "watermark = updated_at, source_key = o_orderkey";

    private static final String WATERMARK = "WITH (" + TRACKING + ")";

    private static final String COLUMNS = "o_orderkey, o_custkey, o_orderstatus, o_totalprice, o_orderdate, o_clerk";
    private static final String ROWS = "SELECT " + COLUMNS + ", updated_at FROM orders";
    private static final String NEWEST = "(SELECT max(updated_at) FROM {{ this }})";
    private static final String RECENT_ROWS =
            ROWS + " WHERE updated_at >= " + NEWEST + " - INTERVAL '" + LOOKBACK_DAYS + "' DAY";

    private final Sources sources;
    private final double share;
    private final Timed refresh;

    OrderScenarios(Sources sources, double share, Timed refresh) {
        this.sources = sources;
        this.share = share;
        this.refresh = refresh;
    }

    List<Scenario> all() {
        Change orders = Change.insertsAndUpdates(share, ORDERS);
        return List.of(
                refreshing("keyed", ROWS, orders, WATERMARK, defaultRows(), tunedRows(RECENT_ROWS), Rebuild.PLAIN),
                refreshing(
                        "no-lookback",
                        ROWS,
                        orders,
                        "WITH (" + TRACKING + ", lookback = '0 seconds')",
                        tunedRows(ROWS + " WHERE updated_at >= " + NEWEST)),
                refreshing("no-options", ROWS, orders, "", defaultRows(), Rebuild.PLAIN),
                refreshing("unchanged", ROWS, Change.NOTHING, WATERMARK, defaultRows()),
                sum("sum-by-customer", "o_custkey", "o_custkey", Dbt.merge("o_custkey")),
                sum("sum-by-day", "o_orderdate, o_orderstatus", "o_orderdate", Dbt.deleteInsert("o_orderdate")),
                join(),
                firstBuild("first-build", ROWS, KEY),
                firstBuild("first-build-sum", sumBy("o_custkey", ""), "o_custkey"),
                refreshing(
                        "delete+insert",
                        ROWS,
                        orders,
                        "WITH (strategy = 'delete+insert', unique_key = o_orderkey, watermark = updated_at)",
                        defaultRows(),
                        Dbt.tuned(() -> RECENT_ROWS, Dbt.deleteInsert(KEY), KEY, STAMP)),
                insertOverwrite(),
                microbatch(),
                append());
    }

    private Scenario refreshing(String name, String select, Change change, String clauses, Way... baselines) {
        return new Scenario(name, select, change, new Incremental(clauses, refresh), List.of(baselines));
    }

    private static Scenario firstBuild(String name, String select, String key) {
        return new Scenario(
                name,
                select,
                Change.NOTHING,
                new Incremental(WATERMARK, Timed.CREATE),
                List.of(Rebuild.indexedOn(key)));
    }

    private static Way defaultRows() {
        return Dbt.byDefault(() -> RECENT_ROWS, Dbt.deleteInsert(KEY));
    }

    private static Way tunedRows(String model) {
        return Dbt.tuned(() -> model, Dbt.merge(KEY), KEY, STAMP);
    }

    /** dbt recomputes each value of {@code fixed} in the window: the part of the group that no update changes. */
    private Scenario sum(String name, String groups, String fixed, Dbt.Strategy tuned) {
        Supplier<String> model = () -> sumBy(
                groups,
                "WHERE %s IN (SELECT %s FROM orders WHERE updated_at >= %s)".formatted(fixed, fixed, windowStart()));
        return refreshing(
                name,
                sumBy(groups, ""),
                Change.insertsAndUpdates(share, ORDERS),
                WATERMARK,
                Dbt.byDefault(model, Dbt.deleteInsert(fixed)),
                Dbt.tuned(model, tuned, fixed),
                Rebuild.PLAIN);
    }

    private static String sumBy(String groups, String where) {
        return "SELECT %s, sum(o_totalprice) AS total, count(*) AS order_count FROM orders %s GROUP BY %s"
                .formatted(groups, where, groups);
    }

    private Scenario join() {
        String select =
                "SELECT " + COLUMNS + ", c_name, c_nationkey FROM orders o JOIN customer c ON c_custkey = o_custkey";
        Supplier<String> model = () -> "%1$s WHERE o.updated_at >= %2$s UNION %1$s WHERE c.updated_at >= %2$s"
                .formatted(select, windowStart());
        return refreshing(
                "join",
                select,
                Change.insertsAndUpdates(share, ORDERS, CUSTOMER),
                WATERMARK + " REFRESH ON CHANGES IN (orders, customer WITH (source_key = c_custkey))",
                Dbt.byDefault(model, Dbt.deleteInsert(KEY)),
                Dbt.tuned(model, Dbt.merge(KEY), KEY),
                Rebuild.PLAIN);
    }

    /** Where dbt's adapter lacks insert_overwrite, its users replace partitions with delete+insert on their column. */
    private Scenario insertOverwrite() {
        String select = "SELECT " + COLUMNS + ", CAST(updated_at AS date) AS load_day FROM orders";
        Supplier<String> model = () -> select + " WHERE updated_at >= CAST(" + windowStart() + " AS date)";
        Dbt.Strategy overwrite = Dbt.deleteInsert("load_day");
        return refreshing(
                "insert_overwrite",
                select,
                Change.inserts(share, ORDERS),
                "WITH (strategy = 'insert_overwrite', partition_by = load_day, " + TRACKING + ")",
                Dbt.byDefault(model, overwrite),
                Dbt.tuned(model, overwrite, "load_day"));
    }

    private Scenario microbatch() {
        return refreshing(
                "microbatch",
                ROWS,
                Change.inserts(share, ORDERS),
                "WITH (strategy = 'microbatch', event_time = updated_at, lookback = " + LOOKBACK_DAYS + ")",
                new Dbt("dbt default", List.of(), this::recentDays),
                new Dbt("dbt tuned", List.of(KEY), this::recentDays));
    }

    private List<Dbt.Batch> recentDays() {
        LocalDateTime today = sources.now().truncatedTo(ChronoUnit.DAYS);
        return IntStream.rangeClosed(-LOOKBACK_DAYS, 0)
                .mapToObj(today::plusDays)
                .map(OrderScenarios::day)
                .toList();
    }

    private static Dbt.Batch day(LocalDateTime start) {
        String bounds = "updated_at >= %s AND updated_at < %s"
                .formatted(Sources.literal(start), Sources.literal(start.plusDays(1)));
        return new Dbt.Batch(ROWS + " WHERE " + bounds, (engine, batch) -> engine.dbtMicrobatch(batch, KEY, bounds));
    }

    /** With a lookback, a dbt model must itself leave out the rows that it has already appended. */
    private Scenario append() {
        String model =
                RECENT_ROWS + " AND NOT EXISTS (SELECT 1 FROM {{ this }} t WHERE t.o_orderkey = orders.o_orderkey)";
        Dbt.Batch newer = new Dbt.Batch(ROWS + " WHERE updated_at > " + NEWEST, Dbt.APPEND);
        return refreshing(
                "append",
                ROWS,
                Change.inserts(share, ORDERS),
                "WITH (strategy = 'append', watermark = updated_at)",
                Dbt.byDefault(() -> model, Dbt.APPEND),
                Dbt.tuned(() -> model, Dbt.APPEND, KEY, STAMP),
                new Dbt("dbt tuned, no lookback", List.of(STAMP), () -> List.of(newer)));
    }

    /** For models whose table has no stamp. dbt is handed the bound at no cost, as if from a variable. */
    private String windowStart() {
        return Sources.literal(sources.lastRoundStart().minusDays(LOOKBACK_DAYS));
    }
}

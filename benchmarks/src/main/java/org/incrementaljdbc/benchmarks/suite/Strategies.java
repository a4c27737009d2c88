package org.incrementaljdbc.benchmarks.suite;

import static org.incrementaljdbc.benchmarks.suite.Models.COLUMNS;
import static org.incrementaljdbc.benchmarks.suite.Models.CUSTOMER;
import static org.incrementaljdbc.benchmarks.suite.Models.KEY;
import static org.incrementaljdbc.benchmarks.suite.Models.NEWEST;
import static org.incrementaljdbc.benchmarks.suite.Models.RECENT_ROWS;
import static org.incrementaljdbc.benchmarks.suite.Models.ROWS;
import static org.incrementaljdbc.benchmarks.suite.Models.STAMP;
import static org.incrementaljdbc.benchmarks.suite.Models.SUMS;
import static org.incrementaljdbc.benchmarks.suite.Models.TRACKING;
import static org.incrementaljdbc.benchmarks.suite.Models.WATERMARK;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.incrementaljdbc.benchmarks.race.Race;
import org.incrementaljdbc.benchmarks.race.Scenario;
import org.incrementaljdbc.benchmarks.way.Chain;
import org.incrementaljdbc.benchmarks.way.Client;
import org.incrementaljdbc.benchmarks.way.Dbt;
import org.incrementaljdbc.benchmarks.way.Incremental;
import org.incrementaljdbc.benchmarks.way.Rebuild;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Sources;
import org.incrementaljdbc.workload.Table;

/** Every way to apply changes, to find them, and to ask for a refresh. */
record Strategies(Course course) {
    List<Scenario> strategies() {
        String pasted = "{{ config(materialized='incremental', unique_key='o_orderkey') }} " + ROWS
                + " {% if is_incremental() %} WHERE " + Models.RECENT + " {% endif %}";
        return List.of(
                course.race(
                                "delete+insert",
                                ROWS,
                                "WITH (strategy = 'delete+insert', unique_key = o_orderkey, watermark = updated_at, deletes = 'keep')")
                        .beside(Models.defaultRows())
                        .beside(Dbt.tuned(RECENT_ROWS, Dbt.deleteInsert(KEY), KEY, STAMP)),
                course.race("dbt-model", ROWS, Incremental.defined("AS " + pasted, course.client()))
                        .beside(Models.defaultRows())
                        .beside(Models.tunedRows()),
                course.race("full", ROWS, "WITH (strategy = 'full')")
                        .beside(Rebuild.indexedOn(KEY))
                        .inFewerRounds(),
                insertOverwrite().changing(inserts()),
                microbatch().changing(inserts()),
                append().changing(inserts()));
    }

    List<Scenario> trackers() {
        Change withDeletes = Change.everyKind(course.share(), Table.ORDERS);
        List<Scenario> scenarios = new ArrayList<>(List.of(
                course.race("compare-sum", SUMS, "WITH (tracking = 'compare')").beside(Models.defaultSums()),
                chain("downstream", false),
                chain("pipeline", true)));
        // No dbt model sees a delete.
        scenarios.add(course.race("watermark-deletes", ROWS, "WITH (watermark = updated_at, source_key = o_orderkey)")
                .changing(withDeletes)
                .beside(Rebuild.PLAIN));
        scenarios.add(course.race("compare-deletes", ROWS, "WITH (tracking = 'compare')")
                .changing(withDeletes)
                .beside(Rebuild.PLAIN));
        return scenarios;
    }

    List<Scenario> clients() {
        Way plain = Incremental.with(WATERMARK, Client.STATEMENT).labelled(Client.STATEMENT.title);
        Race prepared = course.race("prepared", ROWS, Incremental.with(WATERMARK, Client.PREPARED))
                .beside(plain);
        Race process = course.race("command-line", ROWS, Incremental.with(WATERMARK, Client.COMMAND_LINE))
                .beside(plain);
        // A second process cannot open a DuckDB file.
        return course.isDuckDb() ? List.of(prepared) : List.of(prepared, process);
    }

    /** Sums with no options over an incremental table of rows. dbt's upstream table has the indexes of the source. */
    private Race chain(String name, boolean timesBoth) {
        String sums = Models.sumBy(CUSTOMER, Chain.UPSTREAM, "");
        String model = Models.sumBy(CUSTOMER, Chain.UPSTREAM, "WHERE " + Models.inWindow(CUSTOMER, Chain.UPSTREAM));
        Way ours = new Chain(
                new Chain.Stage(course.driver(WATERMARK), ROWS), new Chain.Stage(course.driver(""), sums), timesBoth);
        Way dbt = new Chain(
                new Chain.Stage(Dbt.tuned(RECENT_ROWS, Dbt.merge(KEY), KEY, STAMP, CUSTOMER), ROWS),
                new Chain.Stage(Dbt.tuned(model, Dbt.merge(CUSTOMER), CUSTOMER), sums),
                timesBoth);
        return course.race(name, SUMS, ours).beside(dbt);
    }

    private Change inserts() {
        return Change.inserts(course.share(), Table.ORDERS);
    }

    /** Where dbt's adapter lacks insert_overwrite, its users replace partitions with delete+insert on their column. */
    private Race insertOverwrite() {
        String select = "SELECT " + COLUMNS + ", CAST(updated_at AS date) AS load_day FROM orders";
        String model = select + " WHERE updated_at >= CAST(" + Dbt.WINDOW + " AS date)";
        Dbt.Strategy overwrite = Dbt.deleteInsert("load_day");
        return course.race(
                        "insert_overwrite",
                        select,
                        "WITH (strategy = 'insert_overwrite', partition_by = load_day, " + TRACKING + ")")
                .beside(Dbt.byDefault(model, overwrite))
                .beside(Dbt.tuned(model, overwrite, "load_day"));
    }

    private Race microbatch() {
        return course.race(
                        "microbatch",
                        ROWS,
                        "WITH (strategy = 'microbatch', event_time = updated_at, lookback = " + Dbt.LOOKBACK_DAYS + ")")
                .beside(new Dbt(Dbt.DEFAULT, List.of(), Strategies::recentDays))
                .beside(new Dbt(Dbt.TUNED, List.of(KEY), Strategies::recentDays));
    }

    private static List<Dbt.Batch> recentDays(Sources sources) {
        LocalDateTime today = sources.now().truncatedTo(ChronoUnit.DAYS);
        return IntStream.rangeClosed(-Dbt.LOOKBACK_DAYS, 0)
                .mapToObj(today::plusDays)
                .map(Strategies::day)
                .toList();
    }

    private static Dbt.Batch day(LocalDateTime start) {
        String bounds = "updated_at >= %s AND updated_at < %s"
                .formatted(Sources.literal(start), Sources.literal(start.plusDays(1)));
        return new Dbt.Batch(ROWS + " WHERE " + bounds, (engine, batch) -> engine.dbtMicrobatch(batch, KEY, bounds));
    }

    /** With a lookback, a dbt model must itself leave out the rows that it has already appended. */
    private Race append() {
        String model =
                RECENT_ROWS + " AND NOT EXISTS (SELECT 1 FROM {{ this }} t WHERE t.o_orderkey = orders.o_orderkey)";
        Dbt.Batch newer = new Dbt.Batch(ROWS + " WHERE updated_at > " + NEWEST, Dbt.APPEND);
        return course.race("append", ROWS, "WITH (strategy = 'append', watermark = updated_at)")
                .beside(Dbt.byDefault(model, Dbt.APPEND))
                .beside(Dbt.tuned(model, Dbt.APPEND, KEY, STAMP))
                .beside(new Dbt("dbt tuned, no lookback", List.of(STAMP), sources -> List.of(newer)));
    }
}

package org.incrementaljdbc.benchmarks.suite;

import static org.incrementaljdbc.benchmarks.suite.Models.CHANGE_LOG;
import static org.incrementaljdbc.benchmarks.suite.Models.ROWS;
import static org.incrementaljdbc.benchmarks.suite.Models.SUMS;
import static org.incrementaljdbc.benchmarks.suite.Models.WATERMARK;

import java.util.List;
import org.incrementaljdbc.benchmarks.race.Endurance;
import org.incrementaljdbc.benchmarks.race.Goal;
import org.incrementaljdbc.benchmarks.race.IdlePipeline;
import org.incrementaljdbc.benchmarks.race.Race;
import org.incrementaljdbc.benchmarks.race.Scenario;
import org.incrementaljdbc.benchmarks.race.TriggerCost;
import org.incrementaljdbc.benchmarks.race.WriteCost;
import org.incrementaljdbc.benchmarks.way.Incremental;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Table;

/** The driver beside itself: on a larger table, under a great change, after many refreshes, and on the write path. */
record Extremes(Course course) {
    List<Scenario> scale() {
        return List.of(
                tenTimes("ten-times", ROWS, Models.defaultRows()),
                tenTimes("ten-times-sum", SUMS, Models.defaultSums()));
    }

    List<Scenario> wear() {
        return List.of(
                mostChanged("most-changed-kept", ROWS),
                mostChanged("most-changed-kept-sum", SUMS),
                endurance("endurance", ROWS),
                endurance("endurance-sum", SUMS));
    }

    List<Scenario> overhead() {
        int tables = (int) Math.min(150, course.orders() / 100);
        return course.isPostgres()
                ? List.of(
                        new IdlePipeline("idle-pipeline", tables, Goal.timeAtMost(0.5)),
                        new TriggerCost("one-row-updates", course.orders(), Math.min(tables, 20), Goal.timeAtMost(2.5)))
                : List.of();
    }

    List<Scenario> writes() {
        return course.hasChangeLog()
                ? List.of(
                        writes("bulk-rows", ROWS, WriteCost.Style.BULK, 5),
                        writes("bulk-sum", SUMS, WriteCost.Style.BULK, 1.2),
                        writes("single-rows", ROWS, WriteCost.Style.SINGLE_ROW, 5),
                        writes("single-sum", SUMS, WriteCost.Style.SINGLE_ROW, 1.2))
                : List.of();
    }

    private Race tenTimes(String name, String select, Way dbt) {
        Incremental driver = course.driver(WATERMARK);
        return new Race(name, course.dataset().stretched(10), select, course.change(), driver)
                .beside(new Race.Rival(
                        driver.labelled("a tenth of the rows"),
                        course.dataset(),
                        course.onPostgres(Goal.timeAtMost(1.5))))
                .beside(dbt);
    }

    private Race mostChanged(String name, String select) {
        Incremental driver = course.driver(WATERMARK);
        return new Race(name, course.dataset().copy(name), select, Change.updates(0.6, Table.ORDERS), driver)
                .beside(
                        driver.labelled("its FULL refresh").timing(Incremental.Timed.FULL_REFRESH),
                        course.onPostgres(Goal.timeAtMost(1.2)))
                .inFewerRounds();
    }

    /** Updates alone keep the source's size, so whatever grows is waste. */
    private Endurance endurance(String name, String select) {
        Change updates = Change.updates(course.share(), Table.ORDERS);
        return new Endurance(
                name, course.fraction(10, name), select, updates, course.driver(WATERMARK), course.refreshes());
    }

    private WriteCost writes(String name, String select, WriteCost.Style style, double goal) {
        return new WriteCost(
                name,
                course.dataset(),
                select,
                course.change(),
                course.driver(CHANGE_LOG),
                style,
                course.onPostgres(Goal.timeAtMost(goal)));
    }
}

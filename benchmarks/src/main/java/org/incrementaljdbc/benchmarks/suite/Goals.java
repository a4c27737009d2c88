package org.incrementaljdbc.benchmarks.suite;

import static org.incrementaljdbc.benchmarks.suite.Models.COLUMNS;
import static org.incrementaljdbc.benchmarks.suite.Models.CUSTOMER;
import static org.incrementaljdbc.benchmarks.suite.Models.KEY;
import static org.incrementaljdbc.benchmarks.suite.Models.NEWEST;
import static org.incrementaljdbc.benchmarks.suite.Models.ROWS;
import static org.incrementaljdbc.benchmarks.suite.Models.STAMP;
import static org.incrementaljdbc.benchmarks.suite.Models.SUMS;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.benchmarks.race.Goal;
import org.incrementaljdbc.benchmarks.race.Race;
import org.incrementaljdbc.benchmarks.race.Scenario;
import org.incrementaljdbc.benchmarks.way.Dbt;
import org.incrementaljdbc.benchmarks.way.Incremental;
import org.incrementaljdbc.benchmarks.way.Rebuild;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Table;

/** Keyed rows, sums and a join under each way to find changes, with the speed that the driver aims for. */
record Goals(Course course) {
    private static final String JOIN =
            "SELECT " + COLUMNS + ", c_name, c_nationkey FROM orders o JOIN customer c ON c_custkey = o_custkey";

    /** The keys are stated for engines that have no primary keys. On the others they change nothing. */
    private static final String ORDER_KEY = "source_key = o_orderkey";

    private static final String BOTH = " REFRESH ON CHANGES IN (orders, customer WITH (source_key = c_custkey))";
    private static final String WATERMARK = "watermark = updated_at, " + ORDER_KEY;

    List<Scenario> scenarios() {
        double opted = course.hasTriggers() ? 5 : 2;
        List<Scenario> scenarios = new ArrayList<>(three("", "", course.onPostgres(15, 25, 20)));
        scenarios.addAll(three("-watermark", WATERMARK, course.onPostgres(10, 10, 10)));
        scenarios.addAll(three(
                "-kept",
                WATERMARK + ", deletes = 'keep'",
                course.isPostgres() ? List.of(0.0, 0.0, 0.0) : List.of(opted, opted, opted)));
        if (course.hasTriggers() && !course.isPostgres()) {
            scenarios.addAll(three("-log", "tracking = 'change_log', " + ORDER_KEY, List.of(opted, opted, opted)));
        }
        scenarios.addAll(List.of(
                course.race("no-lookback", ROWS, "WITH (" + WATERMARK + ", lookback = '0 seconds')")
                        .beside(
                                Dbt.tuned(ROWS + " WHERE updated_at >= " + NEWEST, Dbt.merge(KEY), KEY, STAMP),
                                course.onPostgres(Goal.speedUp(1))),
                course.race("compared", ROWS, "WITH (tracking = 'compare')")
                        .beside(Models.defaultRows(), course.onPostgres(Goal.speedUp(5))),
                course.race("unchanged", ROWS, "").changing(Change.NOTHING).beside(Models.defaultRows()),
                firstBuild("first-build", ROWS, KEY),
                firstBuild("first-build-sum", SUMS, CUSTOMER)));
        return scenarios;
    }

    /** With no options, each also runs beside a rebuild. */
    private List<Race> three(String suffix, String options, List<Double> goals) {
        String with = options.isEmpty() ? "" : "WITH (" + options + ")";
        List<Race> races = List.of(
                course.race("keyed" + suffix, ROWS, with).beside(Models.defaultRows(), Goal.speedUp(goals.get(0))),
                course.race("sum" + suffix, SUMS, with).beside(Models.defaultSums(), Goal.speedUp(goals.get(1))),
                course.race("join" + suffix, JOIN, options.isEmpty() ? "" : with + BOTH)
                        .changing(Change.insertsAndUpdates(course.share(), Table.ORDERS, Table.CUSTOMER))
                        .beside(
                                Dbt.byDefault(Models.eitherWindow(JOIN), Dbt.deleteInsert(KEY)),
                                Goal.speedUp(goals.get(2))));
        return races.stream()
                .map(race ->
                        options.isEmpty() || (course.isDuckDb() && race.name().equals("sum-kept"))
                                ? race.beside(Rebuild.PLAIN)
                                : race)
                .toList();
    }

    private Race firstBuild(String name, String select, String key) {
        return course.race(name, select, course.driver("").timing(Incremental.Timed.CREATE))
                .changing(Change.NOTHING)
                .beside(Rebuild.indexedOn(key), course.onPostgres(Goal.timeAtMost(2)))
                .inFewerRounds();
    }
}

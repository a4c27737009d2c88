package org.incrementaljdbc.benchmarks.suite;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.incrementaljdbc.benchmarks.race.Goal;
import org.incrementaljdbc.benchmarks.race.Scenario;

/** Scenarios that share their sources and one table of results. */
public enum Suite {
    GOALS(2_000_000, course -> new Goals(course).scenarios()),
    OVERHEAD(100_000, course -> new Extremes(course).overhead()),
    SCALE(1_000_000, course -> new Extremes(course).scale()),
    WEAR(200_000, course -> new Extremes(course).wear()),
    WRITES(2_000_000, course -> new Extremes(course).writes()),
    STRATEGIES(500_000, course -> new Strategies(course).strategies()),
    TRACKERS(500_000, course -> new Strategies(course).trackers()),
    CLIENTS(500_000, course -> new Strategies(course).clients()),
    SHAPES(500_000, course -> new Shapes(course).scenarios()),
    INPUTS(500_000, course -> new Inputs(course).scenarios()),
    TPCH(150_000, course -> new Published(course).tpch()),
    TPCH_ALL(150_000, course -> new Published(course).tpchWithDimensions()),
    TPCDS(150_000, course -> new Published(course).tpcds()),
    CLIFFS(300_000, course -> new Scripted(course, "cliffs.sql").scenarios(Goal.CEILING)),
    REPORTS(1_000_000, course -> new Scripted(course, "reports.sql").scenarios(Goal.NONE));

    /** The size when none is asked for. */
    public final long orders;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
    private final Function<Course, List<Scenario>> scenarios;

    Suite(long orders, Function<Course, List<Scenario>> scenarios) {
        this.orders = orders;
        this.scenarios = scenarios;
    }

    /** Those that the course's engine can run. */
    public List<Scenario> scenarios(Course course) {
        return scenarios.apply(course);
    }

    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}

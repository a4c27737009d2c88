package org.incrementaljdbc.benchmarks.suite;

import java.util.List;
import org.incrementaljdbc.benchmarks.race.Dataset;
import org.incrementaljdbc.benchmarks.race.Goal;
import org.incrementaljdbc.benchmarks.race.QueryRace;
import org.incrementaljdbc.benchmarks.race.Scenario;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.PublishedQuery;
import org.incrementaljdbc.workload.Sources;
import org.incrementaljdbc.workload.TpcdsQueries;
import org.incrementaljdbc.workload.TpcdsSources;
import org.incrementaljdbc.workload.TpchQueries;

/** The queries of TPC-H and TPC-DS, each as a table with no options beside its rebuild. */
record Published(Course course) {
    /** TPC-H's scale 1. TPC-DS is sized in the same unit. */
    private static final double ORDERS_AT_SCALE_ONE = 1_500_000;

    List<Scenario> tpch() {
        return tpch("", TpchQueries.changeFacts(course.share()));
    }

    List<Scenario> tpchWithDimensions() {
        return tpch("-all", TpchQueries.change(course.share()));
    }

    private List<Scenario> tpch(String suffix, Change change) {
        List<PublishedQuery> queries = TpchQueries.all().stream()
                .map(query -> new PublishedQuery(query.name() + suffix, query.select()))
                .toList();
        long orders = Math.max(course.orders(), TpchQueries.FEWEST_ORDERS);
        return races(queries, orders, track -> {
            Sources sources = track.sources(Dataset.of(orders).withEveryTable());
            TpchQueries.createView(sources.sandbox());
            return new QueryRace.Data(sources, () -> sources.apply(change));
        });
    }

    List<Scenario> tpcds() {
        if (!course.isPostgres() && !course.isDuckDb()) {
            return List.of();
        }
        return races(TpcdsQueries.all(), course.orders(), track -> {
            TpcdsSources sources = track.tpcds(course.orders() / ORDERS_AT_SCALE_ONE);
            return new QueryRace.Data(new Sources(sources.sandbox()), () -> sources.changeFacts(course.share()));
        });
    }

    private List<Scenario> races(List<PublishedQuery> queries, long orders, QueryRace.Loader loader) {
        return queries.stream()
                .<Scenario>map(query -> new QueryRace(query, orders, loader, course.driver(""), Goal.NONE))
                .toList();
    }
}

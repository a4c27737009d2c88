package org.incrementaljdbc.benchmarks.suite;

import static org.incrementaljdbc.benchmarks.suite.Models.KEY;
import static org.incrementaljdbc.benchmarks.suite.Models.STAMP;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.benchmarks.race.Dataset;
import org.incrementaljdbc.benchmarks.race.Race;
import org.incrementaljdbc.benchmarks.race.Scenario;
import org.incrementaljdbc.benchmarks.way.Dbt;
import org.incrementaljdbc.benchmarks.way.Rebuild;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Layout;
import org.incrementaljdbc.workload.Table;

/** Sources unlike the usual one, in their size, width, key, skew, indexes or partitions. */
record Inputs(Course course) {
    private static final String WATERMARK = "WITH (watermark = updated_at, deletes = 'keep')";
    private static final String VALUES = "o_custkey, o_orderstatus, o_totalprice, o_orderdate, o_clerk, updated_at";

    List<Scenario> scenarios() {
        List<Scenario> scenarios = new ArrayList<>();
        // At least one row of each kind changes.
        Change few = Change.insertsAndUpdates(Math.max(course.share(), 0.004), Table.ORDERS);
        scenarios.add(rows("tiny", Dataset.of(1000).copy("tiny"), Models.WATERMARK, KEY)
                .changing(few));
        scenarios.add(rows("unindexed-stamp", laidOut(Layout.UNINDEXED_STAMP), Models.WATERMARK, KEY));
        if (course.isPostgres() || course.isDuckDb()) {
            scenarios.addAll(List.of(
                    rows("wide", course.fraction(4, "").laidOut(Layout.WIDE), WATERMARK, KEY),
                    keyed("text-key", Layout.TEXT_KEY),
                    keyed("uuid-key", Layout.UUID_KEY),
                    keyed("composite-key", Layout.COMPOSITE_KEY),
                    // dbt never matches a NULL, so its model is given a key that has none.
                    rows(
                            "nullable-key",
                            laidOut(Layout.NULLABLE_KEY),
                            "WITH (watermark = updated_at, deletes = 'keep', unique_key = (shop, serial))",
                            KEY),
                    skewed("skewed-sum", "sum"),
                    skewed("skewed-max", "max")));
        }
        if (course.isPostgres()) {
            scenarios.add(rows("partitioned", laidOut(Layout.PARTITIONED), WATERMARK, KEY));
        }
        return scenarios;
    }

    private Dataset laidOut(Layout layout) {
        return course.dataset().laidOut(layout);
    }

    private Race keyed(String name, Layout layout) {
        return rows(name, laidOut(layout), WATERMARK, layout.primaryKey());
    }

    private Race rows(String name, Dataset dataset, String clauses, String dbtKey) {
        String select = "SELECT o_orderkey, " + VALUES + dataset.layout().addedNames() + " FROM orders";
        String model = select + " WHERE " + Models.RECENT;
        return new Race(name, dataset, select, course.change(), course.driver(clauses))
                .beside(Dbt.byDefault(model, Dbt.deleteInsert(dbtKey)))
                .beside(Dbt.tuned(model, Dbt.merge(dbtKey), dbtKey, STAMP));
    }

    private Race skewed(String name, String aggregate) {
        String query = "SELECT account, " + aggregate + "(o_totalprice) AS price FROM orders %s GROUP BY account";
        String model = query.formatted("WHERE " + Models.inWindow("account", "orders"));
        return new Race(name, laidOut(Layout.SKEWED), query.formatted(""), course.change(), course.driver(WATERMARK))
                .beside(Dbt.byDefault(model, Dbt.deleteInsert("account")))
                .beside(Rebuild.PLAIN);
    }
}

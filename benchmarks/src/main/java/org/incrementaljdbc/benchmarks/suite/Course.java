package org.incrementaljdbc.benchmarks.suite;

import java.util.Arrays;
import java.util.List;
import org.incrementaljdbc.benchmarks.race.Dataset;
import org.incrementaljdbc.benchmarks.race.Goal;
import org.incrementaljdbc.benchmarks.race.Race;
import org.incrementaljdbc.benchmarks.way.Client;
import org.incrementaljdbc.benchmarks.way.Incremental;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Table;

/** What a suite's scenarios have in common: the database's product name, the size, the change and the client. */
public record Course(String product, long orders, double share, int refreshes, Client client) {
    boolean isPostgres() {
        return product.equals("PostgreSQL");
    }

    boolean isDuckDb() {
        return product.equals("DuckDB");
    }

    boolean hasChangeLog() {
        return !isDuckDb() && !product.equals("Trino");
    }

    boolean hasTriggers() {
        return isPostgres() || product.equals("MariaDB") || product.equals("MySQL");
    }

    /** Speed-ups that are goals on PostgreSQL alone. */
    List<Double> onPostgres(double... speedUps) {
        return Arrays.stream(speedUps)
                .mapToObj(speedUp -> isPostgres() ? speedUp : 0)
                .toList();
    }

    Goal onPostgres(Goal goal) {
        return isPostgres() ? goal : Goal.NONE;
    }

    Dataset dataset() {
        return Dataset.of(orders);
    }

    /** A smaller copy, for scenarios that write a great deal. */
    Dataset fraction(int divisor, String copy) {
        return Dataset.of(Math.max(1000, orders / divisor)).copy(copy);
    }

    Change change() {
        return Change.insertsAndUpdates(share, Table.ORDERS);
    }

    Incremental driver(String clauses) {
        return Incremental.with(clauses, client);
    }

    Race race(String name, String select, String clauses) {
        return race(name, select, driver(clauses));
    }

    Race race(String name, String select, Way driver) {
        return new Race(name, dataset(), select, change(), driver);
    }

    /** Orders and customers both change, and both have a watermark. */
    Race raceOverBoth(String name, String select) {
        return race(
                        name,
                        select,
                        Models.WATERMARK + " REFRESH ON CHANGES IN (orders, customer WITH (source_key = c_custkey))")
                .changing(Change.insertsAndUpdates(share, Table.ORDERS, Table.CUSTOMER));
    }
}

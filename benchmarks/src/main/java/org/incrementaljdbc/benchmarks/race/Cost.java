package org.incrementaljdbc.benchmarks.race;

import java.sql.SQLException;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What a piece of work took. There are no {@code trips} or {@code bytes} read where they cannot be counted. */
public record Cost(double millis, long trips, long bytes) {
    public Cost(double millis, long trips) {
        this(millis, trips, 0);
    }

    public interface Work {
        void run() throws SQLException;
    }

    static Cost of(Work work) throws SQLException {
        long trips = CountingSockets.trips();
        long start = System.nanoTime();
        work.run();
        return new Cost((System.nanoTime() - start) / 1e6, CountingSockets.trips() - trips);
    }

    Cost reading(long bytes) {
        return new Cost(millis, trips, bytes);
    }

    static Cost medianOfLast(int count, List<Cost> costs) {
        List<Cost> last = costs.subList(costs.size() - count, costs.size());
        return new Cost(
                median(last, Cost::millis),
                Math.round(median(last, Cost::trips)),
                Math.round(median(last, Cost::bytes)));
    }

    private static double median(List<Cost> costs, ToDoubleFunction<Cost> part) {
        double[] sorted = costs.stream().mapToDouble(part).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}

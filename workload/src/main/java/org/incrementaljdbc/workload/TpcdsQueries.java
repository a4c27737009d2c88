package org.incrementaljdbc.workload;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The 99 queries of the Transaction Processing Performance Council's TPC-DS, as the tests jar of spark-sql ships them.
 * They are changed only for dialect and repeated column names.
 */
public final class TpcdsQueries {
    public static final int COUNT = 99;

    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    private TpcdsQueries() {}

    /** {@code ds1} to {@code ds99}. Four come in two parts, such as {@code ds14a} and {@code ds14b}. */
    public static List<PublishedQuery> all() {
        return IntStream.rangeClosed(1, COUNT)
                .boxed()
                .flatMap(number -> IN_TWO_PARTS.contains(number)
                        ? Stream.of(number + "a", number + "b")
                        : Stream.of(number.toString()))
                .map(id -> new PublishedQuery(
                        "ds" + id, SparkDialect.translate(PublishedQuery.resource("/tpcds/q" + id + ".sql"))))
                .toList();
    }
}

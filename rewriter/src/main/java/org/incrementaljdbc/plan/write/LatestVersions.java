package org.incrementaljdbc.plan.write;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.spec.Versioning;

/** {@code latest_by}: of the rows that share a key, the greatest wins. Without the option it changes nothing. */
public record LatestVersions(Target target) {
    /** A query's winners. A tie goes the same way every time. */
    public String of(String query) {
        Policy policy = target.policy();
        return policy.latestBy() == null ? query : among(query, all(), requireNonNull(policy.key()), policy.latestBy());
    }

    /** Like {@link #of}, and for a history table the rows of its current versions. */
    public String current(String query) {
        Versioning versioning = target.policy().versioning();
        return versioning == null || versioning.time() == null
                ? of(query)
                : among(query, all(), target.policy().sets(), versioning.time());
    }

    private List<Integer> all() {
        return IntStream.range(0, target.query().columns().size()).boxed().toList();
    }

    /** The winners of a query that has the output columns at these positions. */
    String among(String query, List<Integer> positions, List<Integer> key, int latestBy) {
        Dialect dialect = target.dialect();
        return """
                SELECT %1$s FROM (
                  SELECT _all.*, row_number() OVER (PARTITION BY %2$s ORDER BY %3$s IS NULL, %3$s DESC, %4$s) AS _incremental_place
                  FROM (%5$s) AS _all
                ) AS _ranked WHERE _incremental_place = 1""".formatted(
                        dialect.list(target.columns(positions)),
                        dialect.list(target.columns(key)),
                        column(latestBy),
                        dialect.image(target.columns(target.steady(positions)), "_all"),
                        query);
    }

    /** The condition that an older version does not replace a newer one that the source may no longer have. */
    public List<String> notOlder() {
        Integer latestBy = target.policy().latestBy();
        return latestBy == null
                ? List.of()
                : List.of("(_new.%1$s >= _old.%1$s OR _old.%1$s IS NULL)".formatted(column(latestBy)));
    }

    private String column(int position) {
        return target.dialect().quote(target.query().columns().get(position).name());
    }
}

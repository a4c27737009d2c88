package org.incrementaljdbc.plan;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.dialect.Exchanging.SIGN;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Exchanging;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/**
 * Writes a difference in one statement.
 *
 * @param partitionBy empty unless that may overwrite whole partitions
 */
record Exchange(Plan plan, Exchanging dialect, List<Column> partitionBy) {
    private static final String STEP = "write the difference";

    /** The difference is staged first, since one statement gives only one count. */
    void ofKeys(Merge merge) {
        Match key = merge.key();
        String on = key.on(key.arms().get(0), Merge.OLD, Merge.NEW);
        String upserts = """
                SELECT CASE WHEN _old._incremental_found IS NULL THEN 1 ELSE 0 END AS %s, %s
                FROM %s AS _new
                LEFT JOIN (SELECT _old.*, 1 AS _incremental_found FROM %s AS _old WHERE %s) AS _old ON %s
                WHERE _old._incremental_found IS NULL%s""".formatted(
                        SIGN,
                        String.join(", ", dialect.qualify(Merge.NEW, merge.columns())),
                        merge.fresh(),
                        dialect.quote(merge.table()),
                        key.in(Merge.OLD, merge.fresh()).get(0),
                        on,
                        merge.updated().isEmpty() ? "" : " OR (" + merge.differs() + ")");
        Stream<String> deletes = merge.deletes().stream()
                .map(condition -> "SELECT -1, %s FROM %s AS _old\nWHERE %s"
                        .formatted(dialect.list(merge.columns()), dialect.quote(merge.table()), condition));
        String difference = plan.staged(
                "compare them with the table",
                "difference",
                Stream.concat(Stream.of(upserts), deletes).collect(joining("\nUNION ALL\n")),
                key.columns());
        String counts = Stream.of(1, 0, -1)
                .map(sign -> "count(CASE WHEN " + SIGN + " = " + sign + " THEN 1 END)")
                .collect(joining(", ", "SELECT ", " FROM " + difference));
        if (plan.countsAny(counts)) {
            String near = near(difference, key.columns()) + on;
            plan.add(
                    STEP,
                    overwrite(merge.table(), merge.columns(), difference, on)
                            .orElseGet(() -> dialect.exchange(
                                    merge.table(), merge.columns(), difference, near, merge.updated())));
        }
    }

    /** Every copy of a lost row goes, so the delta must list those that stay as gained. */
    void ofWholeRows(TableName table, Delta delta) {
        List<Column> columns = delta.columns();
        String changes = """
                (SELECT %1$s, %2$s FROM (
                  SELECT _all.*, row_number() OVER (PARTITION BY %1$s, %3$s ORDER BY %1$s) AS _incremental_place FROM %4$s AS _all
                ) AS _ranked WHERE %1$s = 1 OR _incremental_place = 1)""".formatted(SIGN, dialect.list(columns), dialect.image(columns, "_all"), delta.all());
        String on = "_new." + SIGN + " = -1 AND " + dialect.identical(columns, Merge.OLD, Merge.NEW);
        plan.add(
                STEP,
                overwrite(table, columns, delta.all(), on)
                        .orElseGet(() ->
                                dialect.exchange(table, columns, changes, near(delta.all(), columns) + on, List.of())));
    }

    private Optional<Operation> overwrite(TableName table, List<Column> columns, String changes, String on) {
        return partitionBy.isEmpty() ? Optional.empty() : dialect.overwrite(table, columns, changes, on, partitionBy);
    }

    private String near(String changes, List<Column> matched) {
        return matched.isEmpty()
                ? ""
                : dialect.withinRange(dialect.qualify(Merge.OLD, matched).get(0), changes, matched.get(0));
    }
}

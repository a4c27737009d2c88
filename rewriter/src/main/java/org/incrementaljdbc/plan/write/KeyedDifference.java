package org.incrementaljdbc.plan.write;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.query.Column;

/**
 * Compares some fresh rows with a table's by a key that neither repeats. Each query gives {@link Delta#SIGN} and the columns. The
 * sign is 1 for a new row, 0 for the new version of a changed row, and -1 for a row that is gone.
 *
 * @param fresh a table or parenthesised query, which is {@code _new} to the condition
 * @param differs when the table's row, {@code _old}, is to be replaced by the fresh one with its key
 */
record KeyedDifference(Match key, List<Column> columns, String table, String fresh, String differs) {
    private static final String FOUND = "_incremental_found";

    static KeyedDifference of(Merge merge) {
        String differs = merge.updated().isEmpty() ? "1 = 0" : merge.differs();
        return new KeyedDifference(
                merge.key(), merge.columns(), merge.key().dialect().quote(merge.table()), merge.fresh(), differs);
    }

    /** Whether one outer join can pair the rows, so that each side is read once. */
    static boolean pairsByOneJoin(Match key) {
        return key.dialect().hasFullJoin() && key.arms().size() == 1;
    }

    /**
     * The difference by one outer join. A key with a NULL that the join cannot match shows as both new and gone.
     *
     * @param among conditions for the rows of the table to pair with; none for all of it
     * @param findsGone whether those of them that the fresh rows lack are gone
     */
    String joined(List<String> among, boolean findsGone) {
        Stream<String> values = columns.stream()
                .map(column -> findsGone && key.columns().contains(column)
                        ? either("_new." + FOUND + " = 1", column)
                        : "_new." + dialect().quote(column.name()));
        return """
                SELECT CASE WHEN _old.%1$s IS NULL THEN 1 WHEN _new.%1$s IS NULL THEN -1 ELSE 0 END AS %2$s, %3$s
                FROM %4$s
                WHERE _new.%1$s IS NULL OR _old.%1$s IS NULL OR (%5$s)""".formatted(
                FOUND, Delta.SIGN, values.collect(joining(", ")), pairs(findsGone ? "FULL" : "LEFT", among), differs);
    }

    /** The fresh rows that are new or changed, all with the sign 1, by a search of the table for each. */
    String searched() {
        return key.missing(
                "1 AS " + Delta.SIGN + ", " + dialect().list(columns),
                fresh,
                table,
                List.of(dialect().isNotTrue(differs)));
    }

    /** The new and changed rows as a {@link Delta} has them: a changed row is its old image and its new one. */
    String images() {
        if (pairsByOneJoin(key)) {
            return """
                    SELECT _sign.n AS %1$s, %2$s
                    FROM %3$s
                    JOIN (VALUES (1), (-1)) AS _sign (n) ON _sign.n = 1 OR _old.%4$s = 1
                    WHERE _old.%4$s IS NULL OR (%5$s)""".formatted(
                            Delta.SIGN,
                            columns.stream()
                                    .map(column -> either("_sign.n = 1", column))
                                    .collect(joining(", ")),
                            pairs("LEFT", List.of()),
                            FOUND,
                            differs);
        }
        Stream<String> old = key.arms().stream()
                .map(arm -> "SELECT -1, %s FROM %s AS _new JOIN %s AS _old ON %s\nWHERE %s(%s)"
                        .formatted(
                                oldColumns(),
                                fresh,
                                table,
                                key.on(arm, Merge.OLD, Merge.NEW),
                                key.gate(arm, fresh),
                                differs));
        return Stream.concat(Stream.of(searched()), old).collect(joining("\nUNION ALL\n"));
    }

    /** One of those queries, and the table's rows that meet one of some conditions as rows that are gone. */
    String withGone(String query, List<String> conditions) {
        Stream<String> gone = conditions.stream()
                .map(condition -> "SELECT -1, %s FROM %s AS _old\nWHERE %s".formatted(oldColumns(), table, condition));
        return Stream.concat(Stream.of(query), gone).collect(joining("\nUNION ALL\n"));
    }

    private String pairs(String join, List<String> among) {
        String marked = "SELECT _old.*, 1 AS " + FOUND + " FROM " + table + " AS _old";
        String old = among.isEmpty()
                ? marked
                : among.stream()
                        .map(condition -> marked + " WHERE " + condition)
                        .collect(joining("\nUNION ALL\n"));
        return "(SELECT _fresh.*, 1 AS %s FROM %s AS _fresh) AS _new\n%s JOIN (%s) AS _old ON %s"
                .formatted(FOUND, fresh, join, old, key.on(key.arms().get(0), Merge.OLD, Merge.NEW));
    }

    private String either(String takesNew, Column column) {
        return "CASE WHEN %s THEN _new.%2$s ELSE _old.%2$s END AS %2$s"
                .formatted(takesNew, dialect().quote(column.name()));
    }

    private String oldColumns() {
        return String.join(", ", dialect().qualify(Merge.OLD, columns));
    }

    private Dialect dialect() {
        return key.dialect();
    }
}

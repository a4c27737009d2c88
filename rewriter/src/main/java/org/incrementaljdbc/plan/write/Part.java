package org.incrementaljdbc.plan.write;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the table that a recompute stands for.
 *
 * @param conditions on {@code _old}; they share no row
 * @param chosen what they were made from, if they match columns with some values
 * @param mostlyUnchanged whether few of the recomputed rows are likely to differ
 * @param losesRows whether those of its rows go that the recomputed ones lack
 */
public record Part(List<String> conditions, @Nullable Chosen chosen, boolean mostlyUnchanged, boolean losesRows) {
    public static final Part EVERYTHING = where("1 = 1");

    /** Nothing is deleted. */
    public static final Part NOTHING = new Part(List.of());

    /** The values are named as {@link AffectedValues} names them. */
    public record Chosen(List<Column> columns, String values) {}

    public Part(List<String> conditions) {
        this(conditions, null, false, true);
    }

    /** Nothing is deleted, and only a row that meets the condition can equal a recomputed one. */
    public static Part comparedWith(String condition) {
        return new Part(List.of(condition), null, true, false);
    }

    public static Part where(String condition) {
        return new Part(List.of(condition)).seldomChanging();
    }

    /** The rows whose columns hold one of the values. */
    public static Part values(Dialect dialect, List<Column> columns, String values) {
        return new Part(among(dialect, Merge.OLD, columns, values), new Chosen(columns, values), false, true);
    }

    /** The rows that have, in these columns, the values of a lost row. */
    public static Part lostBy(Delta delta, List<Column> columns) {
        Dialect dialect = delta.dialect();
        return values(dialect, columns, SqlWriter.nested(valuesIn(dialect, columns, SqlWriter.nested(delta.lost()))));
    }

    public Part seldomChanging() {
        return new Part(conditions, chosen, true, losesRows);
    }

    /** Whether a search of it, or of the whole table if it is nothing, finds any row that has a recomputed row's key. */
    public boolean holdsEveryMatch(Match key) {
        return chosen == null
                ? conditions.isEmpty() || !losesRows || conditions.equals(EVERYTHING.conditions())
                : Column.names(key.columns()).containsAll(Column.names(chosen.columns()));
    }

    /** The condition that {@code _old} is no row of it. */
    public String outside(Dialect dialect) {
        return chosen == null
                ? conditions.stream().map(dialect::isNotTrue).collect(joining(" AND "))
                : new Match(dialect, AffectedValues.renamed(chosen.columns()))
                        .notIn(dialect.qualify(Merge.OLD, chosen.columns()), chosen.values());
    }

    /** Conditions for its rows whose key the fresh ones lack. Where keys chose it, only those that are gone are looked up. */
    public List<String> lackedBy(Match key, String fresh) {
        Dialect dialect = key.dialect();
        if (!losesRows) {
            return List.of();
        }
        // Where the table is scanned, that ends at once if no key is gone.
        if (chosen != null
                && Column.names(chosen.columns()).equals(Column.names(key.columns()))
                && (dialect.probesIndexes() || dialect.stagesForLessThanAScan())) {
            String gone = key.without(chosen.values(), AffectedValues.renamed(key.columns()), fresh);
            return among(dialect, Merge.OLD, key.columns(), gone);
        }
        return conditions.stream()
                .map(inPart -> inPart + "\n  AND " + key.notIn(Merge.OLD, fresh))
                .toList();
    }

    public static List<String> among(Dialect dialect, String alias, List<Column> columns, String values) {
        Match match = new Match(dialect, AffectedValues.renamed(columns));
        List<Integer> positions = IntStream.range(0, columns.size()).boxed().toList();
        return match.arms().stream()
                .map(arm -> match.in(arm, positions, dialect.qualify(alias, columns), values))
                .toList();
    }

    /** A query's values, each once. */
    public static String distinct(String query) {
        return "SELECT DISTINCT * FROM (" + query + ") AS _values";
    }

    /** A query for the values that some columns hold in a relation, under those names. */
    public static String valuesIn(Dialect dialect, List<Column> columns, String relation) {
        return AffectedValues.select(dialect, dialect.qualify("_of", columns)) + " FROM " + relation + " AS _of";
    }
}

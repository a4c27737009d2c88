package org.incrementaljdbc.dialect;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Column;

/**
 * Matches rows on some columns, NULL with NULL. Where only {@code =} can use an index, the match has two arms that share
 * no row: one for keys with no NULL and one for the rest.
 */
public record Match(Dialect dialect, List<Column> columns) {
    /** These conditions go into the user's own query, so the alias is one that no user picks. */
    private static final String OTHER = "_incremental";

    public enum Arm {
        NO_NULLS,
        SOME_NULL,
        ANY
    }

    public List<Arm> arms() {
        if (columns.stream().noneMatch(Column::nullable)) {
            return List.of(Arm.NO_NULLS);
        }
        return dialect.nullSafeEqualsIsQuick() ? List.of(Arm.ANY) : List.of(Arm.NO_NULLS, Arm.SOME_NULL);
    }

    /** The join condition between two aliases that both have the columns. */
    public String on(Arm arm, String left, String right) {
        return on(arm, positions(), dialect.qualify(left, columns), right);
    }

    /** The same for expressions that stand for the columns at some positions. With fewer than all, it matches more. */
    private String on(Arm arm, List<Integer> positions, List<String> left, String right) {
        List<String> values = dialect.qualify(right, columns);
        List<Integer> nullable =
                positions().stream().filter(i -> columns.get(i).nullable()).toList();
        List<String> conditions = new ArrayList<>();
        if (arm == Arm.SOME_NULL) {
            conditions.add(hasNull(right));
            if (positions.containsAll(nullable)) {
                conditions.add(anyNull(nullable.stream()
                        .map(i -> dialect.isNull(
                                left.get(positions.indexOf(i)), columns.get(i).type()))));
            }
        }
        for (int i = 0; i < positions.size(); i++) {
            int position = positions.get(i);
            Column column = columns.get(position);
            if (arm == Arm.NO_NULLS || !column.nullable()) {
                conditions.add(column.type().equal(left.get(i), values.get(position)));
            } else if (arm == Arm.ANY || nullable.size() > 1) {
                conditions.add(dialect.nullSafeEquals(left.get(i), values.get(position), column.type()));
            }
        }
        return conditions.isEmpty() ? "1 = 1" : String.join(" AND ", conditions);
    }

    /** Per arm, whether the row under the alias has a match among a few others. */
    public List<String> in(String alias, String few) {
        return arms().stream()
                .map(arm -> in(arm, positions(), dialect.qualify(alias, columns), few))
                .toList();
    }

    public String in(Arm arm, List<Integer> positions, List<String> expressions, String few) {
        if (arm == Arm.NO_NULLS && !positions.isEmpty() && dialect.prefersIn()) {
            List<Column> matched = positions.stream().map(columns::get).toList();
            return "(%s) IN (SELECT %s FROM %s AS %s)"
                    .formatted(
                            String.join(", ", expressions),
                            String.join(", ", dialect.qualify(OTHER, matched)),
                            few,
                            OTHER);
        }
        String range =
                positions.isEmpty() ? "" : dialect.withinRange(expressions.get(0), few, columns.get(positions.get(0)));
        return gate(arm, few) + range + exists(few, on(arm, positions, expressions, OTHER));
    }

    /** A query for the rows of a large relation that have a match among a few others. */
    public String among(String many, String few) {
        return in("_many", few).stream()
                .map(matched -> "SELECT * FROM " + many + " AS _many WHERE " + matched)
                .collect(joining("\nUNION ALL\n"));
    }

    /** Whether the row under the alias has no match among the others. */
    public String notIn(String alias, String others) {
        return notIn(dialect.qualify(alias, columns), others);
    }

    /** The same for expressions that stand for the columns. */
    public String notIn(List<String> values, String others) {
        return arms().stream()
                .map(arm -> "NOT " + exists(others, on(arm, positions(), values, OTHER)))
                .collect(joining("\n  AND "));
    }

    /** A relation of those keys, which have the given columns, that have no match among the others. */
    public String without(String keys, List<Column> named, String others) {
        return "(SELECT * FROM %s AS _keys WHERE %s)".formatted(keys, notIn(dialect.qualify("_keys", named), others));
    }

    /** The rows of {@code few}, as {@code _new}, that have no match in a large table, which is {@code _old} to the extra condition. */
    public String missing(String selectList, String few, String table, List<String> extra) {
        return arms().stream()
                .map(arm -> {
                    String on = Stream.concat(Stream.of(on(arm, Merge.OLD, Merge.NEW)), extra.stream())
                            .collect(joining("\n    AND "));
                    String ofArm = arms().size() == 1
                            ? ""
                            : (arm == Arm.NO_NULLS ? "NOT " : "") + hasNull(Merge.NEW) + " AND ";
                    return """
                            SELECT %s FROM %s AS _new
                            WHERE %s%sNOT EXISTS (SELECT 1 FROM %s AS _old WHERE %s)""".formatted(selectList, few, gate(arm, few), ofArm, table, on);
                })
                .collect(joining("\nUNION ALL\n"));
    }

    /** A condition to put first, so that the arm for NULLs costs nothing when the few rows have none. */
    public String gate(Arm arm, String few) {
        return arm == Arm.SOME_NULL ? exists(few, hasNull(OTHER)) + " AND " : "";
    }

    private static String exists(String relation, String condition) {
        return "EXISTS (SELECT 1 FROM " + relation + " AS " + OTHER + " WHERE " + condition + ")";
    }

    private String hasNull(String alias) {
        return anyNull(columns.stream()
                .filter(Column::nullable)
                .map(column -> dialect.isNull(alias + "." + dialect.quote(column.name()), column.type())));
    }

    private static String anyNull(Stream<String> tests) {
        return tests.collect(joining(" OR ", "(", ")"));
    }

    private List<Integer> positions() {
        return IntStream.range(0, columns.size()).boxed().toList();
    }
}

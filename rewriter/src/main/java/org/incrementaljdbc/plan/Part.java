package org.incrementaljdbc.plan;

import java.util.List;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.scope.Touched;
import org.incrementaljdbc.query.Column;

/** The rows of the table that a recompute stands for, as conditions on {@code _old} that share no row. */
record Part(List<String> conditions) {
    static final Part EVERYTHING = where("1 = 1");

    /** Nothing is deleted. */
    static final Part NOTHING = new Part(List.of());

    static Part where(String condition) {
        return new Part(List.of(condition));
    }

    /** The rows whose columns hold one of the values, which are named as {@link Touched} names them. */
    static Part values(Dialect dialect, List<Column> columns, String values) {
        return new Part(among(dialect, Merge.OLD, columns, values));
    }

    static List<String> among(Dialect dialect, String alias, List<Column> columns, String values) {
        Match match = new Match(dialect, Touched.renamed(columns));
        List<Integer> positions = IntStream.range(0, columns.size()).boxed().toList();
        return match.arms().stream()
                .map(arm -> match.in(arm, positions, dialect.qualify(alias, columns), values))
                .toList();
    }

    /** A query for the values that some columns hold in a relation, under those names. */
    static String valuesIn(Dialect dialect, List<Column> columns, String relation) {
        return Touched.select(dialect, dialect.qualify("_of", columns)) + " FROM " + relation + " AS _of";
    }
}

package org.incrementaljdbc.query;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** A query, with its views and CTEs written out in place, so that it is a tree. */
public sealed interface Rel permits Rel.Scan, Rel.Values, Rel.Union, Rel.Opaque, Select {
    List<Column> columns();

    /** The queries directly inside this one. */
    default List<Rel> children() {
        return List.of();
    }

    /** Every expression in its own text. */
    default List<Expr> expressions() {
        return List.of();
    }

    /** This query and every one inside it. */
    default Stream<Rel> descendants() {
        return Stream.concat(Stream.of(this), children().stream().flatMap(Rel::descendants));
    }

    /** One for each place where a source is read. */
    default List<Scan> scans() {
        return descendants()
                .filter(Scan.class::isInstance)
                .map(Scan.class::cast)
                .toList();
    }

    /** Whether each output row comes from one combination of source rows, whatever the other rows are. */
    default boolean isRowByRowThroughout() {
        return descendants()
                .allMatch(rel -> rel instanceof Select select
                        ? select.isRowByRow() && select.subqueries().isEmpty()
                        : rel.children().isEmpty());
    }

    default boolean reads(TableName source) {
        return scans().stream().anyMatch(scan -> scan.name().equals(source));
    }

    /** A table, or a view that is read as it is. */
    record Scan(Relation relation, Name alias) implements Rel {
        public TableName name() {
            return relation.name();
        }

        @Override
        public List<Column> columns() {
            return relation.columns();
        }
    }

    /** Constant rows. */
    record Values(String text, List<Column> columns) implements Rel {}

    /** Branches joined by set operators: one fewer of those than of these. {@code order} is its ORDER BY, or empty. */
    record Union(List<Rel> branches, List<String> operators, String order, List<Column> columns) implements Rel {
        @Override
        public List<Rel> children() {
            return branches;
        }
    }

    /** A query that could not be read. It can only be run whole. */
    record Opaque(String text, List<Column> columns) implements Rel {}
}

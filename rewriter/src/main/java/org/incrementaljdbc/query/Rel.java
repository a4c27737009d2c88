package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** A query, with its views and CTEs written out in place, so that it is a tree. */
public sealed interface Rel
        permits Rel.Scan, Rel.Values, Rel.TableFunction, Rel.Union, Rel.Recursive, Rel.EarlierRows, Rel.Opaque, Select {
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
        List<Rel> all = new ArrayList<>();
        addDescendants(all);
        return all.stream();
    }

    private void addDescendants(List<Rel> all) {
        all.add(this);
        children().forEach(child -> child.addDescendants(all));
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
                        ? select.isRowByRow()
                                && select.subqueries().isEmpty()
                                && select.items().stream().noneMatch(From.Item::picked)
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

    /**
     * A call in FROM whose rows follow from its arguments, such as {@code unnest(o.tags)} or {@code generate_series(1, 9)}.
     *
     * @param call with any WITH ORDINALITY
     * @param columnList what follows the alias, which may give types too, or empty
     * @param key a column whose values differ in all rows of one call, or -1
     * @param isScalar whether the alias also stands for its only column
     */
    record TableFunction(Expr call, String columnList, List<Column> columns, int key, boolean isScalar) implements Rel {
        @Override
        public List<Expr> expressions() {
            return List.of(call);
        }

        @Override
        public List<Rel> children() {
            return call.subqueries().stream().map(Expr.Subquery::rel).toList();
        }
    }

    /** Branches joined by set operators: one fewer of those than of these. {@code order} is its ORDER BY, or empty. */
    record Union(List<Rel> branches, List<String> operators, String order, List<Column> columns) implements Rel {
        @Override
        public List<Rel> children() {
            return branches;
        }
    }

    /** A CTE that reads itself. */
    record Recursive(Name name, Rel body, List<Column> columns) implements Rel {
        @Override
        public List<Rel> children() {
            return List.of(body);
        }
    }

    /** Where the body of a {@link Recursive} names it. */
    record EarlierRows(Name name, List<Column> columns) implements Rel {}

    /** A query that could not be read. It can only be run whole. */
    record Opaque(String text, List<Column> columns) implements Rel {}
}

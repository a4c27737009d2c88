package org.incrementaljdbc.plan.spec;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.scope.Keys;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.syntax.TableName;

/**
 * A table that is kept equal to a query: the user's own, or a hidden stage.
 *
 * @param keys those that hold in the query's inputs, both before and after a refresh
 */
public record Target(Dialect dialect, TableName table, Query query, Policy policy, Keys keys) {
    public Rel root() {
        return query.root();
    }

    /** The output columns at these positions. */
    public List<Column> columns(List<Integer> positions) {
        return positions.stream().map(query.columns()::get).toList();
    }

    /** All its columns with the types that their expressions have. Unlike the engine's description, those show a collation. */
    public List<Column> collatedColumns() {
        return IntStream.range(0, root().columns().size())
                .mapToObj(i ->
                        root().columns().get(i).named(query.columns().get(i).name()))
                .toList();
    }

    /** These output columns, without those that only say when a row was written. */
    public List<Integer> steady(Collection<Integer> positions) {
        return positions.stream().filter(i -> !Lineage.isWriteTime(root(), i)).toList();
    }

    /** The positions of the key's columns, or none if there is no key. */
    public List<Integer> key() {
        return requireNonNullElse(policy.key(), List.of());
    }

    /** The columns that its table is made with, as the engine describes them. */
    public List<Column> tableColumns() {
        return Stream.concat(query.described().stream(), addedColumns().stream())
                .toList();
    }

    /** Those that the table has beyond the query's. */
    public List<Column> addedColumns() {
        return policy.versioning() == null ? List.of() : policy.versioning().validity();
    }
}

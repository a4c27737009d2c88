package org.incrementaljdbc.engine;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.syntax.TableName;

/** A catalog that passes on to another whatever it does not answer itself. */
public interface ForwardingCatalog extends Catalog {
    Catalog catalog();

    @Override
    default Optional<Relation> relation(TableName name) {
        return catalog().relation(name);
    }

    @Override
    default Map<TableName, Routine> routines(Set<TableName> names) {
        return catalog().routines(names);
    }

    @Override
    default Map<TableName, Routine> routines(Set<TableName> names, String select) {
        return catalog().routines(names, select);
    }

    @Override
    default String unshadowed(String select) {
        return catalog().unshadowed(select);
    }

    @Override
    default String defaultArguments(String select) {
        return catalog().defaultArguments(select);
    }

    @Override
    default List<Column> describe(String select) {
        return catalog().describe(select);
    }

    @Override
    default Optional<String> version(List<TableName> relations, List<TableName> routines, String select) {
        return catalog().version(relations, routines, select);
    }

    @Override
    default boolean isReferenced(TableName table) {
        return catalog().isReferenced(table);
    }

    @Override
    default boolean readsFiles() {
        return catalog().readsFiles();
    }
}

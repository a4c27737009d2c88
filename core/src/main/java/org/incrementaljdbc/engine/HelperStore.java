package org.incrementaljdbc.engine;

import java.util.List;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.syntax.TableName;

/** Looks after one table's mirrors and stages: where they lie, and who may read them. */
public interface HelperStore {
    /** Those that exist and belong to the present state, in whichever schema. */
    List<TableName> list();

    /** Call it before making these. */
    default void makeRoom(List<TableName> wanted) {}

    /** Call it after making any, once the state exists. It keeps them from roles that may not read the sources. */
    default void close() {}

    /**
     * Moves and closes those that an older driver, a new owner or a grant has left otherwise than they should be.
     *
     * @param sources the relations that the table's query reads
     * @return the wanted ones that do not exist
     */
    default List<TableName> arrange(List<TableName> wanted, List<TableName> sources) {
        return List.of();
    }

    /** Call it after a table's state and helpers were dropped. */
    default void tidy() {}

    /** For an engine that keeps them all in the table's schema, and cannot close them. */
    static HelperStore besideTable(Tables tables, Helpers helpers) {
        return () -> tables.withPrefix(helpers.table("")).stream()
                .filter(helpers::holdsRows)
                .map(helpers.table()::sibling)
                .toList();
    }
}

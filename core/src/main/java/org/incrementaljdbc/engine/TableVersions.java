package org.incrementaljdbc.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.syntax.TableName;

/** The versions of tables, where an engine's format keeps them. They show that a refresh would have nothing to do. */
public interface TableVersions {
    /** For each table, a text that changes with its rows and columns. Empty if any of them has none, as a view has not. */
    Optional<List<String>> now(List<TableName> tables);

    /** The same as this statement first saw them. */
    Optional<List<String>> first(List<TableName> tables);

    /**
     * Replaces a table's state without taking its lock, unless a run holds that or has had it meanwhile.
     *
     * @param change gives the new state, or nothing to leave it
     * @return whether it was replaced
     */
    boolean replaceState(Helpers helpers, Function<StateKeeper.Text, Optional<StateKeeper.Text>> change);
}

package org.incrementaljdbc.query;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.syntax.TableName;

/** What only the database knows, asked on demand under the table's own search path. */
public interface Catalog {
    Optional<Relation> relation(TableName name);

    /** The functions and user-defined operators that go by these names. Names of plain syntax are left out. */
    Map<TableName, Routine> routines(Set<TableName> names);

    /** The same, for names that this SELECT or its views use. An engine may find that much quicker. */
    default Map<TableName, Routine> routines(Set<TableName> names, String select) {
        return routines(names);
    }

    /** Whether a foreign key refers to the table. Only an engine that would update a row by deleting it need say. */
    default boolean isReferenced(TableName table) {
        return false;
    }

    /** Whether FROM can name files, so that {@link #relation} knows {@link TableName#ofFiles}. */
    default boolean readsFiles() {
        return false;
    }

    /** The SELECT in a form whose names no temporary table of this session can capture. */
    default String unshadowed(String select) {
        return select;
    }

    /** A text that changes with the default arguments of the routines that a SELECT calls, if {@link #routines} cannot see those. */
    default String defaultArguments(String select) {
        return "";
    }

    /** The columns of a SELECT, without running it. */
    List<Column> describe(String select);

    /**
     * A text that changes whenever the answers about these relations and routines may, and so those about the SELECT, which is made of
     * them. It is empty unless that is much cheaper to find out than the answers are.
     */
    default Optional<String> version(List<TableName> relations, List<TableName> routines, String select) {
        return Optional.empty();
    }
}

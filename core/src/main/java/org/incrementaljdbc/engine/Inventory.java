package org.incrementaljdbc.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * What there is in the database, for statements about many tables. It runs outside any {@link Transaction} of ours, changes
 * nothing, and runs no SQL that a user wrote. A schema is given as a name with all its qualifiers.
 */
public interface Inventory {
    /**
     * A table or view.
     *
     * @param readAs the role to take before reading it, if the session's own will not do
     */
    record Entry(TableName name, boolean isView, @Nullable Name readAs) {}

    /** The names in a view's query, and the schemas in which they are looked for. */
    record View(List<TableName> names, List<TableName> path) {}

    /** The schemas in which the session looks for a name. */
    List<TableName> path();

    /** The same for a table's SELECT, given its stored {@link Transaction#SEARCH_PATH}. */
    List<TableName> path(TableName table, String stored);

    /** The full names that a name could mean, in the order tried. */
    default List<TableName> candidates(TableName written, List<TableName> path) {
        List<Name> parts = written.parts();
        return parts.size() == 1
                ? path.stream().map(schema -> schema.child(written.name())).toList()
                : List.of(new TableName(parts.subList(parts.size() - 2, parts.size())));
    }

    /** The schemas within the session's reach that hold the state of some table. */
    List<TableName> schemasWithState();

    /** False only if there is no incremental table anywhere. An engine for which that is dear to find out says true. */
    default boolean mayHoldState() {
        return !schemasWithState().isEmpty();
    }

    /** What ALL and SHOW cover when they name no schema. */
    default List<TableName> defaultSchemas() {
        return schemasWithState();
    }

    /** Empty if there is no such schema. */
    List<Entry> list(TableName schema);

    View view(TableName view);

    /** Reads a state table so that a failure does no harm to the caller's transaction. */
    default <T> T reading(Entry state, Supplier<T> read) {
        return read.get();
    }

    /** What {@link Tables#showFreshness} left, if the login may read the table. */
    default Optional<String> freshness(TableName state, TableName table) {
        return Optional.empty();
    }

    /** Where it can, reads these state tables in one round trip, so that {@link #reading} each then takes none. */
    default void readAhead(List<Entry> states, Consumer<Entry> read) {}

    /** False only if no table bears the mark any more, so that the table was dropped and not renamed. */
    default boolean mayBearMark(Helpers helpers) {
        return true;
    }

    /** The space that some tables of one schema take, with their indexes. */
    long bytes(List<TableName> tables);
}

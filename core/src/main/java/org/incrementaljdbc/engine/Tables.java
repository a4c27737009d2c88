package org.incrementaljdbc.engine;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Finds, marks and alters tables. */
public interface Tables {
    /**
     * What goes by a table's name.
     *
     * @param owner the owner of the state if there is any, else of the table
     */
    record Existing(
            boolean exists,
            boolean isTable,
            boolean isMarked,
            boolean hasState,
            @Nullable Name owner) {
        public boolean isIncremental() {
            return isMarked && hasState;
        }

        public Refusal whyNotIncremental() {
            return exists
                    ? Problem.ORDINARY_TABLE.with("Use plain SQL on it")
                    : hasState ? Problem.TABLE_GONE.with() : Problem.NO_SUCH_TABLE.with();
        }
    }

    /** The full name of the table that the name finds, or of the one that creating it would make. */
    TableName locate(TableName written, boolean toCreate);

    Existing existing(Helpers helpers);

    /** Whether it is still the incremental table that was seen. An engine may fail with a race instead of saying no. */
    default boolean isStill(Helpers helpers, Existing seen) {
        return existing(helpers).equals(seen);
    }

    /** The same helpers, with the schema that this owner has for the rebuildable ones. With no owner, it is the session's role. */
    default Helpers place(Helpers helpers, @Nullable Name owner) {
        return helpers;
    }

    default HelperStore helperStore(Helpers helpers) {
        return HelperStore.besideTable(this, helpers);
    }

    default EditWatch editWatch(Helpers helpers) {
        return EditWatch.NONE;
    }

    /**
     * Refuses a table or helper whose changes are published, but that no subscriber could apply. Call it after writing.
     *
     * @param isNew whether it has just been made, so that changes to come count too
     */
    default void requireReplicable(Helpers helpers, boolean isNew) {}

    /** Where other roles cannot read the state, leaves a text for {@link Inventory#freshness}. */
    default void showFreshness(TableName state, Supplier<String> text) {}

    /** Refuses unless the login is that role or was granted it. */
    void requireRole(Name role);

    /** The tables in the same schema whose names start with the prefix. */
    List<Name> withPrefix(TableName prefix);

    /** Leaves a mark on the table that survives a dump and restore, and that a new table of the same name lacks. */
    void mark(Helpers helpers);

    void unmark(Helpers helpers);

    /** Takes from other roles whatever default privileges gave them. */
    default void close(List<TableName> helperTables) {}

    /** For an engine that cannot do that: refuses a new mirror that is known to be open to more readers than its source. */
    default void requireDiscreetMirror(Helpers helpers, Source source) {}

    void drop(TableName table);

    /** Also drops the views on it, where the engine would otherwise refuse. */
    default void dropCascading(TableName table) {
        drop(table);
    }

    /** Within its schema. */
    void rename(TableName table, Name to);

    /** Changes when the table is truncated. It is empty if the engine does not show that, and rows must be counted. */
    default String storage(TableName table) {
        return "";
    }

    /**
     * What tells a source from one that has taken its name, where {@link Relation#identity} does not last.
     *
     * @param last the answer that the last refresh got
     */
    default Optional<String> fingerprint(Relation source, String last) {
        return Optional.empty();
    }

    /** Refuses row security that hides all of one of these sources, or lets the session decide which rows they have. */
    default void requireSteadyRows(List<TableName> sources) {}

    /** Refuses row security that may hide some of a table from its owner. */
    default void requireAllRows(TableName table) {}

    /** Whether it is plain that the table is empty. The transaction that made its storage can truncate it and keep that. */
    default boolean hasNoPages(TableName table) {
        return false;
    }

    default OptionalLong estimateRows(TableName table) {
        return OptionalLong.empty();
    }

    /** The share of its rows that meet a condition, by a sample. Empty for a small table, and where a scan costs too little to matter. */
    default OptionalDouble sampleShare(TableName table, String condition) {
        return OptionalDouble.empty();
    }

    /** Whether an index on the expression would spare a scan of the table, and there is none. */
    default boolean lacksIndex(TableName table, String expression) {
        return false;
    }

    /** Whether our index on the table's key is there, and refuses a repeat. */
    default boolean enforcesKey(Helpers helpers) {
        return false;
    }

    /** The first is the incremental table, and the others are its helpers. */
    default void changeOwner(List<TableName> tables, Name owner) {}

    /** Drops our indexes on the table itself. */
    void dropIndexes(Helpers helpers);

    /** Drops those of our indexes, on the table and its helpers, that a long value can overflow. */
    default void dropIndexesOfLongValues(Helpers helpers) {}

    /** Gives the table the rows and columns of a staged one. Its views, grants, indexes and comments stay. */
    void replaceContents(Helpers helpers, TableName staged);

    /** Drops, retypes and adds columns, keeping the rows. The types are those of an empty table. */
    void alterColumns(TableName table, ColumnChanges changes, TableName model);
}

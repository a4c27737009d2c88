package org.incrementaljdbc.syntax;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement of ours on one table. */
public sealed interface Command extends Request {
    TableName table();

    @Override
    default Optional<TableName> subject() {
        return Optional.of(table());
    }

    record Create(Definition definition, IfExists ifExists, boolean withData) implements Command {
        @Override
        public TableName table() {
            return definition.name();
        }
    }

    enum IfExists {
        FAIL,
        REPLACE,
        SKIP
    }

    record Refresh(TableName table, Extent extent) implements Command {}

    /** How much of the table a refresh recomputes. */
    sealed interface Extent {
        default boolean isBackfill() {
            return this instanceof Where || this instanceof Between;
        }

        record Changes() implements Extent {}

        record Full() implements Extent {}

        /** A backfill of the rows that satisfy a predicate on the output columns. */
        record Where(String predicate) implements Extent {}

        /** A backfill of event times from {@code start} up to {@code end}, both SQL literals. */
        record Between(String start, String end) implements Extent {}
    }

    record SetOptions(TableName table, Options options) implements Command {
        public Definition applyTo(Definition old) {
            return old.with(old.options().overriddenBy(options));
        }
    }

    /** Takes options away, so that their defaults hold. */
    record ResetOptions(TableName table, List<Option> options) implements Command {
        public Definition applyTo(Definition old) {
            return old.with(old.options().without(options));
        }
    }

    /** The table's column names and checks stay, unless {@code elements} has others. */
    record SetSelect(TableName table, TableElements elements, Tokens select) implements Command {
        public Definition applyTo(Definition old) {
            return old.selecting(select).with(elements.orElse(old.elements()));
        }
    }

    record Rename(TableName table, TableName to) implements Command {}

    record Drop(TableName table, boolean ifExists, boolean keepData, boolean cascades) implements Command {}

    record Verify(TableName table, @Nullable String predicate) implements Command {}

    /** Of a {@link Create} or a {@link Refresh}. */
    record Explain(Command command, boolean analyzes) implements Command {
        @Override
        public TableName table() {
            return command.table();
        }
    }
}

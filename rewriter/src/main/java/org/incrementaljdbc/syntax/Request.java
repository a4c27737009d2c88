package org.incrementaljdbc.syntax;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of our statements: a {@link Command} on one table, or one of those here, which may be about many. */
public sealed interface Request
        permits Command,
                Request.RefreshAll,
                Request.RefreshWith,
                Request.ExplainEach,
                Request.ShowTables,
                Request.ShowCreate,
                Request.ShowHistory {
    /** The table that it names, if any. */
    default Optional<TableName> subject() {
        return Optional.empty();
    }

    /** Which other tables are refreshed with the named one. */
    enum Neighbours {
        NONE,
        UPSTREAM,
        DOWNSTREAM
    }

    record RefreshAll(@Nullable TableName schema, boolean skipLocked, Command.Extent extent) implements Request {}

    /** A REFRESH of one table that has WITH or SKIP LOCKED. */
    record RefreshWith(Command.Refresh refresh, Neighbours neighbours, boolean skipLocked) implements Request {
        @Override
        public Optional<TableName> subject() {
            return refresh.subject();
        }
    }

    /** EXPLAIN of a {@link RefreshAll} or a {@link RefreshWith}. */
    record ExplainEach(Request request, boolean analyzes) implements Request {
        @Override
        public Optional<TableName> subject() {
            return request.subject();
        }
    }

    record ShowTables(@Nullable TableName schema) implements Request {}

    record ShowCreate(TableName table) implements Request {
        @Override
        public Optional<TableName> subject() {
            return Optional.of(table);
        }
    }

    record ShowHistory(@Nullable TableName table) implements Request {
        @Override
        public Optional<TableName> subject() {
            return Optional.ofNullable(table);
        }
    }
}

package org.incrementaljdbc.engine.trino;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Finds, marks and alters Iceberg tables. */
final class TrinoTables implements Tables {
    private final Session session;
    private final Dialect dialect;
    private final String run;
    private @Nullable Look look;
    private @Nullable TrinoTransaction transaction;

    private record Look(Family family, @Nullable LeaseRow row, Occupant occupant) {}

    TrinoTables(Session session, Dialect dialect, String run) {
        this.session = session;
        this.dialect = dialect;
        this.run = run;
    }

    Optional<String> range(String workTable, String column) {
        return Optional.ofNullable(transaction)
                .flatMap(TrinoTransaction::ranges)
                .flatMap(ranges -> ranges.of(workTable, column));
    }

    /** Starts from the last look at the table. */
    TrinoTransaction begin() {
        Look seen = requireNonNull(look);
        transaction = new TrinoTransaction(session, run, seen.family(), seen.row());
        return transaction;
    }

    @Override
    public TableName locate(TableName written, boolean toCreate) {
        return TrinoSettings.qualify(session, written);
    }

    /** The lease is taken only if nothing has changed since the look before it, so its holder needs no other. */
    @Override
    public Occupant occupant(Helpers helpers) {
        if (look == null || transaction == null || !transaction.holdsLease()) {
            look = look(helpers);
        }
        return look.occupant();
    }

    private Look look(Helpers helpers) {
        Family family = Family.of(session, helpers);
        boolean hasState = family.has(helpers.state());
        LeaseRow row = hasState ? LeaseRow.read(session, helpers.state()).orElse(null) : null;
        boolean marked = false;
        boolean unfinished = false;
        if (row != null && family.isTable()) {
            Ddl ddl = Ddl.of(session, helpers.table());
            unfinished = row.holder() != null && !row.journal().snapshots().containsKey(Journal.TABLE) && ddl.isOurs();
            marked = !unfinished && !row.isNew() && ddl.location().equals(row.location());
        } else if (row != null
                && row.holder() == null
                && Family.of(session, helpers).isTable()) {
            return look(helpers); // its CREATE finished between the two queries
        }
        return new Look(
                family,
                row,
                new Occupant(family.exists() && !unfinished, family.isTable() && !unfinished, marked, hasState, null));
    }

    @Override
    public void requireRole(Name role) {
        throw Problem.NO_ROLES.with();
    }

    @Override
    public List<Name> withPrefix(TableName prefix) {
        return Family.of(session, requireNonNull(look).family().helpers()).others().stream()
                .filter(name -> name.text().startsWith(prefix.name().text()))
                .toList();
    }

    /** Comments are the user's and there are no constraints, so the state remembers the table instead. */
    @Override
    public void mark(Helpers helpers) {
        transaction().markAtCommit(Ddl.of(session, helpers.table()).location());
    }

    @Override
    public void unmark(Helpers helpers) {}

    @Override
    public void close(List<TableName> helperTables) {}

    @Override
    public void drop(TableName table) {
        if (table.equals(requireNonNull(look).family().helpers().state())) {
            transaction().dropStateAtCommit();
        } else {
            write("DROP TABLE IF EXISTS " + dialect.quote(table));
        }
    }

    @Override
    public OptionalLong estimateRows(TableName table) {
        return OptionalLong.empty();
    }

    @Override
    public boolean lacksIndex(TableName table, String expression) {
        return false;
    }

    @Override
    public void changeOwner(List<TableName> tables, Name owner) {
        throw Problem.NO_ROLES.with();
    }

    @Override
    public void dropIndexes(Helpers helpers) {}

    @Override
    public void dropIndexesOfLongValues(Helpers helpers) {}

    @Override
    public void replaceContents(Helpers helpers, TableName staged) {
        replace(helpers.table(), "SELECT * FROM " + dialect.quote(staged));
    }

    /** The rows are written again: Iceberg retypes few columns in place, and no snapshot could undo an ALTER. */
    @Override
    public void alterColumns(TableName table, ColumnChanges changes, TableName model) {
        Stream<String> kept = columnsOf(table).stream()
                .filter(name -> !Column.names(changes.dropped()).contains(name))
                .map(name -> changes.retyped().stream()
                        .filter(column -> column.name().equals(name))
                        .map(column -> converted(dialect.quote(name), column))
                        .findFirst()
                        .orElse(dialect.quote(name)));
        Stream<String> added = changes.added().stream().map(column -> converted("NULL", column));
        replace(table, Stream.concat(kept, added).collect(joining(", ", "SELECT ", " FROM " + dialect.quote(table))));
    }

    private String converted(String value, Column column) {
        return dialect.cast(value, column.type()) + " AS " + dialect.quote(column.name());
    }

    private void replace(TableName table, String query) {
        List<Map.Entry<Name, String>> comments = session.query(
                "DESCRIBE " + dialect.quote(table),
                row -> Map.entry(new Name(row.getString("Column")), row.getString("Comment")));
        write(Ddl.of(session, table).replacing(query));
        List<Name> columns = columnsOf(table);
        comments.stream()
                .filter(comment -> !comment.getValue().isEmpty() && columns.contains(comment.getKey()))
                .forEach(comment -> write("COMMENT ON COLUMN %s.%s IS %s"
                        .formatted(
                                dialect.quote(table),
                                dialect.quote(comment.getKey()),
                                dialect.rules().literal(comment.getValue()))));
    }

    private List<Name> columnsOf(TableName table) {
        return Column.names(new TrinoCatalog(session).describe("SELECT * FROM " + dialect.quote(table)));
    }

    private void write(String sql) {
        session.execute(transaction().guard(sql));
    }

    private TrinoTransaction transaction() {
        return requireNonNull(transaction);
    }
}

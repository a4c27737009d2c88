package org.incrementaljdbc.engine.lakehouse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Finds, marks and alters the tables of a lakehouse. */
final class LakehouseTables implements Tables {
    private final LakehouseContext lake;
    private final Dialect dialect;
    private final Settings settings;
    private final CachingWorkTableReader workTables;
    private final Supplier<Catalog> catalog;
    private final Map<TableName, OptionalLong> sizes = new HashMap<>();
    private @Nullable TableName expected;
    private @Nullable Look look;
    private @Nullable LeasedTransaction transaction;

    private record Look(ExistingTables family, @Nullable LeaseRow row, Existing existing) {}

    LakehouseTables(
            LakehouseContext lake, Settings settings, CachingWorkTableReader workTables, Supplier<Catalog> catalog) {
        this.lake = lake;
        dialect = lake.dialect();
        this.settings = settings;
        this.workTables = workTables;
        this.catalog = catalog;
    }

    /** Starts from the last look at the table. */
    LeasedTransaction begin() {
        Look seen = requireNonNull(look);
        transaction = new LeasedTransaction(lake, settings, workTables, seen.family(), seen.row());
        return transaction;
    }

    @Override
    public TableName locate(TableName written, boolean toCreate) {
        TableName table = settings.qualify(written);
        expected = toCreate ? null : table;
        return table;
    }

    /** The lease is taken only if nothing has changed since the look before it, so its holder needs no other. */
    @Override
    public Existing existing(Helpers helpers) {
        if (look == null
                || !look.family().helpers().equals(helpers)
                || transaction == null
                || !transaction.holdsLease()) {
            look = look(helpers);
        }
        return look.existing();
    }

    private Look look(Helpers helpers) {
        LeaseRow row = helpers.table().equals(expected) ? rowIfAny(helpers) : null;
        ExistingTables family = lake.family(helpers);
        if (row == null && family.has(helpers.state())) {
            row = LeaseRow.read(lake, helpers.state()).orElse(null);
            family = lake.family(helpers);
        }
        boolean hasState = family.has(helpers.state());
        row = hasState ? row : null;
        boolean marked = false;
        boolean unfinished = false;
        if (row != null && family.isTable()) {
            TableFormat.Identity found = family.identity().get();
            unfinished = row.holder() != null && !row.journal().entries().containsKey(Journal.TABLE) && found.isOurs();
            marked = !unfinished && !row.isNew() && found.identity().equals(row.identity());
        }
        return new Look(
                family,
                row,
                new Existing(family.exists() && !unfinished, family.isTable() && !unfinished, marked, hasState, null));
    }

    /** Trying spares a listing. If the state is there after all, the next read reports the failure. */
    private @Nullable LeaseRow rowIfAny(Helpers helpers) {
        try {
            return LeaseRow.read(lake, helpers.state()).orElse(null);
        } catch (DatabaseFailure failure) {
            return null;
        }
    }

    @Override
    public void requireRole(Name role) {
        throw Problem.NO_ROLES.with();
    }

    @Override
    public List<Name> withPrefix(TableName prefix) {
        return lake.family(requireNonNull(look).family().helpers()).others().stream()
                .filter(name -> name.text().startsWith(prefix.name().text()))
                .toList();
    }

    /** Comments are the user's and there are no constraints, so the state remembers the table instead. */
    @Override
    public void mark(Helpers helpers) {
        lake.format().identifying(lake.session(), helpers.table(), lake.run()).ifPresent(this::write);
        transaction()
                .markAtCommit(
                        lake.format().identify(lake.session(), helpers.table()).identity());
    }

    @Override
    public void unmark(Helpers helpers) {
        lake.format().disowning(helpers.table()).ifPresent(this::write);
    }

    @Override
    public Optional<String> fingerprint(Relation source, String last) {
        return source.isTable() ? lake.format().fingerprint(lake.session(), source, last) : Optional.empty();
    }

    @Override
    public void drop(TableName table) {
        if (table.equals(requireNonNull(look).family().helpers().state())) {
            transaction().dropStateAtCommit();
        } else {
            write(lake.dropping(table));
        }
    }

    @Override
    public OptionalLong estimateRows(TableName table) {
        return sizes.computeIfAbsent(table, any -> {
            try {
                return OptionalLong.of(lake.format().rows(lake.session(), table));
            } catch (DatabaseFailure ofAnotherFormat) {
                return OptionalLong.empty();
            }
        });
    }

    @Override
    public void changeOwner(List<TableName> tables, Name owner) {
        throw Problem.NO_ROLES.with();
    }

    @Override
    public void dropIndexes(Helpers helpers) {}

    @Override
    public void replaceContents(Helpers helpers, TableName staged) {
        replace(helpers.table(), "SELECT * FROM " + dialect.quote(staged));
    }

    /** The rows are written again: few columns can be retyped in place, and not every ALTER can be undone. */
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
        lake.format().replace(lake.session(), table, query, this::write);
    }

    private List<Name> columnsOf(TableName table) {
        return Column.names(catalog.get().describe("SELECT * FROM " + dialect.quote(table)));
    }

    private void write(String sql) {
        transaction().write(lake.session(), sql);
    }

    private LeasedTransaction transaction() {
        return requireNonNull(transaction);
    }

    @Override
    public void rename(TableName table, Name to) {
        write(lake.dialect().rename(table, table.sibling(to)));
    }
}

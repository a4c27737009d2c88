package org.incrementaljdbc.engine.h2;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Finds, marks and alters H2 tables. The mark is a constraint that every row meets. */
record H2Tables(H2Inventory schema, Supplier<H2Ddl> ddl) implements Tables {

    private static final String SPARE = "_incremental_spare";

    @Override
    public TableName locate(TableName written, boolean toCreate) {
        TableName table = schema.candidates(written, schema.path()).get(0);
        Name home = schema
                .names(table.parent(), "SELECT SCHEMA_NAME FROM INFORMATION_SCHEMA.SCHEMATA WHERE SCHEMA_NAME = ?")
                .stream()
                .findFirst()
                .orElseThrow(Problem.NO_SCHEMA::with);
        return schema.find(table).map(Inventory.Entry::name).orElse(new TableName(List.of(home, table.name())));
    }

    /** Waits out another session's DDL, between whose statements there is nothing whole to see. */
    @Override
    public Existing existing(Helpers helpers) {
        while (H2Ddl.isUnderWay(schema.session(), helpers)) {
            schema.session().queue(H2Ddl.PAUSE);
        }
        Optional<Inventory.Entry> entry = schema.find(helpers.table());
        return new Existing(
                entry.isPresent(),
                entry.filter(found -> !found.isView()).isPresent(),
                marked(schema, helpers).contains(helpers.table().name()),
                schema.find(helpers.state()).isPresent(),
                null);
    }

    /** The table that bears the mark, which plain SQL may have renamed. */
    static List<Name> marked(H2Inventory schema, Helpers helpers) {
        return schema.names(
                helpers.table().sibling(helpers.mark()),
                "SELECT TABLE_NAME FROM INFORMATION_SCHEMA.TABLE_CONSTRAINTS WHERE TABLE_SCHEMA = ? AND CONSTRAINT_NAME = ?");
    }

    @Override
    public void mark(Helpers helpers) {
        unmark(helpers);
        String table = schema.rules().quote(helpers.table());
        ddl.get().alter(helpers.table(), addMark(helpers, helpers.table()));
        ddl.get().journal.undoBy("ALTER TABLE " + table + " DROP " + constraint(helpers));
    }

    @Override
    public void unmark(Helpers helpers) {
        for (Name name : marked(schema, helpers)) {
            TableName table = helpers.table().sibling(name);
            ddl.get().alter(table, "DROP " + constraint(helpers));
            ddl.get().journal.undoBy("ALTER TABLE " + schema.rules().quote(table) + " " + addMark(helpers, table));
        }
    }

    /** A constraint that names no column would go with any that is dropped. */
    private String addMark(Helpers helpers, TableName table) {
        return "ADD %s CHECK ((%s IS NULL) IS NOT UNKNOWN)"
                .formatted(
                        constraint(helpers),
                        schema.rules().quote(columns(table).get(0).name()));
    }

    private String constraint(Helpers helpers) {
        return "CONSTRAINT " + schema.rules().quote(helpers.mark());
    }

    @Override
    public void requireRole(Name role) {}

    @Override
    public List<Name> withPrefix(TableName prefix) {
        return schema.list(prefix.parent()).stream()
                .map(entry -> entry.name().name())
                .filter(name -> name.text().startsWith(prefix.name().text()))
                .toList();
    }

    @Override
    public void drop(TableName table) {
        if (table.equals(ddl.get().helpers.table())) {
            ddl.get().execute("DROP TABLE " + schema.rules().quote(table) + " RESTRICT");
        } else {
            ddl.get().dropHelper(table);
        }
    }

    @Override
    public void dropCascading(TableName table) {
        ddl.get().execute("DROP TABLE " + schema.rules().quote(table) + " CASCADE");
    }

    @Override
    public void rename(TableName table, Name to) {
        ddl.get().rename(table, to);
    }

    @Override
    public void dropIndexes(Helpers helpers) {
        for (Name index : List.of(helpers.keyIndex(), helpers.scopeIndex())) {
            ddl.get()
                    .execute("DROP INDEX IF EXISTS "
                            + schema.rules().quote(helpers.table().sibling(index)));
        }
    }

    /** A column cannot be moved, so one that is out of order is made anew. Dropping comes first, since a view may forbid it. */
    @Override
    public void replaceContents(Helpers helpers, TableName staged) {
        TableName table = helpers.table();
        LexicalRules rules = schema.rules();
        List<Column> old = columns(table);
        List<Column> wanted = columns(staged);
        List<Name> kept = new ArrayList<>();
        int last = -1;
        for (Column column : wanted) {
            int position = Column.names(old).indexOf(column.name());
            if (position > last) {
                kept.add(column.name());
                last = position;
            }
        }
        H2Ddl run = ddl.get();
        run.alter(table, "ADD " + SPARE + " BOOLEAN FIRST");
        run.journal.undoBy("ALTER TABLE " + rules.quote(table) + " DROP COLUMN IF EXISTS " + SPARE);
        dropColumns(
                table,
                old.stream().filter(column -> !kept.contains(column.name())).toList());
        run.journal.noteWriteTo(rules.quote(table));
        schema.session().execute("DELETE FROM " + rules.quote(table));
        String previous = SPARE;
        for (Column column : wanted) {
            if (!kept.contains(column.name())) {
                run.alter(table, "ADD " + definition(column, " ") + " AFTER " + previous);
            } else if (!old.contains(column)) {
                retype(table, column);
            }
            previous = rules.quote(column.name());
        }
        run.alter(table, "DROP COLUMN " + SPARE);
        mark(helpers);
        schema.session().execute("INSERT INTO " + rules.quote(table) + " SELECT * FROM " + rules.quote(staged));
    }

    @Override
    public void alterColumns(TableName table, ColumnChanges changes, TableName model) {
        for (Column column : changes.added()) {
            ddl.get().alter(table, "ADD " + definition(column, " "));
            ddl.get()
                    .journal
                    .undoBy("ALTER TABLE %s DROP COLUMN %s"
                            .formatted(
                                    schema.rules().quote(table), schema.rules().quote(column.name())));
        }
        changes.retyped().forEach(column -> retype(table, column));
        dropColumns(table, changes.dropped());
        mark(ddl.get().helpers);
    }

    private void retype(TableName table, Column column) {
        ddl.get().alter(table, "ALTER COLUMN " + definition(column, " SET DATA TYPE "));
    }

    private void dropColumns(TableName table, List<Column> columns) {
        if (!columns.isEmpty()) {
            ddl.get()
                    .alter(
                            table,
                            Column.names(columns).stream()
                                    .map(schema.rules()::quote)
                                    .collect(joining(", ", "DROP COLUMN ", "")));
        }
    }

    private String definition(Column column, String between) {
        return schema.rules().quote(column.name()) + between + column.type().sql();
    }

    private List<Column> columns(TableName table) {
        return new H2Catalog(schema).describe("SELECT * FROM " + schema.rules().quote(table));
    }
}

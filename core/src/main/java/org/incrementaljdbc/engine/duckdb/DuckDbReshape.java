package org.incrementaljdbc.engine.duckdb;

import static org.incrementaljdbc.engine.duckdb.DuckDbTables.OF_TABLE;
import static org.incrementaljdbc.engine.duckdb.DuckDbTables.parts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Gives a table other columns, and keeps its indexes and comments. Views find it by name, so a new one can take its place. */
final class DuckDbReshape {
    private final DuckDbTables tables;
    private final Helpers helpers;
    private final Session session;
    private final Dialect dialect;
    private final TableName table;

    DuckDbReshape(DuckDbTables tables, Helpers helpers) {
        this.tables = tables;
        this.helpers = helpers;
        session = tables.session();
        dialect = tables.dialect();
        table = helpers.table();
    }

    void replaceContents(TableName staged) {
        List<Name> columns = columnsOf(staged);
        List<Name> dropped = columnsOf(table).stream()
                .filter(name -> dialect.rules().indexOf(columns, name) < 0)
                .toList();
        List<String> comments = comments(columns);
        withoutIndexes(dropped, () -> {
            new Writes(session)
                    .run(Operation.CreateTable.lasting(
                            table, "CREATE OR REPLACE TABLE " + dialect.quote(table), "FROM " + dialect.quote(staged)));
            comments.forEach(session::execute);
            tables.mark(helpers);
        });
    }

    void alterColumns(ColumnChanges changes) {
        boolean onlyAdds = changes.dropped().isEmpty() && changes.retyped().isEmpty();
        boolean mustRenew = !onlyAdds && !indexes().isEmpty();
        withoutIndexes(Column.names(changes.dropped()), () -> {
            if (mustRenew) {
                renew();
            }
            tables.unmark(helpers);
            changes.added()
                    .forEach(column -> alter("ADD", column, " " + column.type().sql()));
            changes.retyped()
                    .forEach(column ->
                            alter("ALTER", column, " TYPE " + column.type().sql()));
            changes.dropped().forEach(column -> alter("DROP", column, ""));
            tables.mark(helpers);
        });
    }

    private void alter(String verb, Column column, String rest) {
        tables.alter(table, verb + " " + dialect.quote(column.name()) + rest);
    }

    /** Until the commit, a dropped index still pins its columns' types and positions. A copy of the table never had it. */
    private void renew() {
        String name = dialect.quote(table);
        TableName aside = helpers.table("aside");
        String create = session.strings("SELECT sql FROM duckdb_tables()" + OF_TABLE, parts(table))
                .get(0);
        List<String> comments = comments(columnsOf(table));
        Writes writes = new Writes(session);
        writes.run(Operation.CreateTable.lasting(aside, "CREATE TABLE " + dialect.quote(aside), "FROM " + name));
        session.execute("CREATE OR REPLACE TABLE " + name + " ("
                + listIn(Tokens.of(create, dialect.rules())).text() + ")");
        writes.run(dialect.insert(table, "FROM " + dialect.quote(aside)));
        tables.drop(aside);
        comments.forEach(session::execute);
    }

    private List<Name> columnsOf(TableName relation) {
        return Column.names(new DuckDbCatalog(session).describe("FROM " + dialect.quote(relation)));
    }

    /** Statements that put back the comments on the table and on these columns. */
    private List<String> comments(List<Name> columns) {
        List<String> comments = new ArrayList<>(session.query(
                "SELECT comment FROM duckdb_tables()" + OF_TABLE + " AND comment IS NOT NULL",
                row -> "COMMENT ON TABLE " + dialect.quote(table) + " IS "
                        + dialect.rules().literal(row.getString(1)),
                parts(table)));
        session
                .query(
                        "SELECT column_name, comment FROM duckdb_columns()" + OF_TABLE + " AND comment IS NOT NULL",
                        row -> Map.entry(new Name(row.getString(1)), row.getString(2)),
                        parts(table))
                .stream()
                .filter(comment -> dialect.rules().indexOf(columns, comment.getKey()) >= 0)
                .forEach(comment -> comments.add("COMMENT ON COLUMN %s.%s IS %s"
                        .formatted(
                                dialect.quote(table),
                                dialect.quote(comment.getKey()),
                                dialect.rules().literal(comment.getValue()))));
        return comments;
    }

    /** A table with an index cannot be altered. An index on a dropped column goes with it. */
    private void withoutIndexes(List<Name> dropped, Runnable change) {
        List<Map.Entry<Name, Tokens>> indexes = indexes();
        indexes.forEach(index -> session.execute("DROP INDEX " + dialect.quote(table.sibling(index.getKey()))));
        change.run();
        for (Map.Entry<Name, Tokens> index : indexes) {
            Tokens sql = index.getValue();
            Tokens keys = listIn(sql);
            if (keys.stream()
                    .filter(Token::isName)
                    .noneMatch(word ->
                            dialect.rules().indexOf(dropped, dialect.rules().name(word)) >= 0)) {
                session.execute("CREATE %sINDEX %s ON %s (%s)"
                        .formatted(
                                sql.get(1).is("unique") ? "UNIQUE " : "",
                                dialect.quote(index.getKey()),
                                dialect.quote(table),
                                keys.text()));
            }
        }
    }

    private List<Map.Entry<Name, Tokens>> indexes() {
        return session.query(
                "SELECT index_name, sql FROM duckdb_indexes()" + OF_TABLE,
                row -> Map.entry(new Name(row.getString(1)), Tokens.of(row.getString(2), dialect.rules())),
                parts(table));
    }

    private static Tokens listIn(Tokens create) {
        return create.inside(create.find(i -> create.get(i).is("(")));
    }
}

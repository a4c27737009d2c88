package org.incrementaljdbc.engine.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;
import org.incrementaljdbc.syntax.Tokens;

/** Lists from DuckDB's catalog functions. */
record DuckDbInventory(Session session) implements Inventory {
    private static final LexicalRules RULES = LexicalRules.DUCKDB;

    private static final String SCHEMAS = """
            SELECT DISTINCT database_name, schema_name FROM duckdb_tables()
            WHERE starts_with(table_name, '_incremental_') AND ends_with(table_name, '_state') AND NOT temporary ORDER BY ALL""";

    private static final String ENTRIES = """
            SELECT * FROM (SELECT database_name, schema_name, table_name, false FROM duckdb_tables()
              UNION ALL SELECT database_name, schema_name, view_name, true FROM duckdb_views())
            WHERE lower(database_name) = lower(?) AND lower(schema_name) = lower(?)""";

    @Override
    public List<TableName> path() {
        return SearchPath.of(session).schemas();
    }

    @Override
    public List<TableName> path(TableName table, String stored) {
        return SearchPath.parse(stored, table.parts().get(0)).schemas();
    }

    @Override
    public List<TableName> candidates(TableName written, List<TableName> path) {
        return new SearchPath(path).candidates(written);
    }

    @Override
    public List<TableName> schemasWithState() {
        return session.query(SCHEMAS, row -> TableName.of(row.getString(1), row.getString(2)));
    }

    /** Other databases may be attached only to be read. */
    @Override
    public List<TableName> defaultSchemas() {
        Name database = path().get(0).parts().get(0);
        return schemasWithState().stream()
                .filter(schema -> RULES.same(schema.parts().get(0), database))
                .toList();
    }

    @Override
    public List<Entry> list(TableName schema) {
        return session.query(
                ENTRIES,
                row -> new Entry(
                        TableName.of(row.getString(1), row.getString(2), row.getString(3)), row.getBoolean(4), null),
                schema.parts().get(0).text(),
                schema.name().text());
    }

    /** A view's names are looked for beside it, and then wherever the session looks. */
    @Override
    public View view(TableName view) {
        List<TableName> names = DuckDbCatalog.find(session, List.of(view))
                .map(entry -> {
                    Tokens sql = Tokens.of(entry.sql(), RULES);
                    return TableReferences.in(
                            sql.from(sql.find(i -> sql.get(i).is("as")) + 1).text(), RULES);
                })
                .orElse(List.of());
        return new View(
                names, Stream.concat(Stream.of(view.parent()), path().stream()).toList());
    }

    /** The state may have been dropped since it was listed, and naming a missing table aborts a transaction. */
    @Override
    public <T> T reading(Entry state, Supplier<T> read) {
        if (DuckDbCatalog.find(session, List.of(state.name())).isEmpty()) {
            throw Problem.STATE_LOST.with(state.name());
        }
        return read.get();
    }

    @Override
    public boolean mayBearMark(Helpers helpers) {
        TableName table = helpers.table();
        return !session.strings(
                        "SELECT 1 FROM duckdb_tables() WHERE database_name = ? AND schema_name = ? AND contains(sql, ?)",
                        table.parts().get(0).text(),
                        table.parts().get(1).text(),
                        helpers.mark().text())
                .isEmpty();
    }

    /** DuckDB keeps no size for a table, so this is an estimate, at eight bytes a value. */
    @Override
    public long bytes(List<TableName> tables) {
        List<Name> parts = tables.get(0).parts();
        return session.first(
                        "SELECT sum(8 * estimated_size * column_count)::bigint FROM duckdb_tables() WHERE database_name = ? AND schema_name = ? AND list_contains(string_split(?, ' '), table_name)",
                        row -> row.getLong(1),
                        parts.get(0).text(),
                        parts.get(1).text(),
                        tables.stream().map(table -> table.name().text()).collect(joining(" ")))
                .orElseThrow();
    }
}

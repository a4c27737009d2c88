package org.incrementaljdbc.engine.duckdb;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Finds, marks and alters DuckDB tables. */
record DuckDbTables(Session session, Dialect dialect) implements Tables {
    static final String OF_TABLE = " WHERE database_name = ? AND schema_name = ? AND table_name = ?";

    @Override
    public TableName locate(TableName written, boolean toCreate) {
        List<TableName> schemas = session.query(
                "SELECT database_name, schema_name FROM duckdb_schemas()",
                row -> TableName.of(
                        row.getString(1), row.getString(2), written.name().text()));
        List<TableName> candidates = SearchPath.of(session).candidates(written).stream()
                .flatMap(candidate -> schemas.stream().filter(schema -> DuckDbCatalog.same(schema, candidate)))
                .limit(toCreate ? 1 : Long.MAX_VALUE)
                .toList();
        if (candidates.isEmpty()) {
            throw Problem.NO_SCHEMA.with();
        }
        return DuckDbCatalog.find(session, candidates)
                .map(DuckDbCatalog.Entry::name)
                .or(() -> candidates.stream()
                        .filter(candidate -> hasState(new Helpers(candidate, dialect.rules())))
                        .findFirst())
                .orElse(candidates.get(0));
    }

    /** Another session's CREATE or DROP may commit between the two queries, so half a table gets a second look. */
    @Override
    public Existing existing(Helpers helpers) {
        Existing first = look(helpers);
        return first.isMarked() == first.hasState() ? first : look(helpers);
    }

    private Existing look(Helpers helpers) {
        Optional<DuckDbCatalog.Entry> entry = DuckDbCatalog.find(session, List.of(helpers.table()));
        boolean isTable = entry.filter(DuckDbCatalog.Entry::isTable).isPresent();
        return new Existing(
                entry.isPresent(),
                isTable,
                isTable && entry.get().sql().contains(helpers.mark().text()),
                hasState(helpers),
                null);
    }

    private boolean hasState(Helpers helpers) {
        return DuckDbCatalog.find(session, List.of(helpers.state())).isPresent();
    }

    @Override
    public void requireRole(Name role) {
        throw Problem.NO_ROLES.with();
    }

    @Override
    public List<Name> withPrefix(TableName prefix) {
        return session.query(
                "SELECT table_name FROM duckdb_tables() WHERE database_name = ? AND schema_name = ? AND starts_with(table_name, ?) ORDER BY 1",
                row -> new Name(row.getString(1)),
                parts(prefix));
    }

    /** No constraint can be added and comments are the user's, so the mark is a default that comes to NULL. */
    @Override
    public void mark(Helpers helpers) {
        if (!existing(helpers).isMarked()) {
            String column = session.strings(
                            "SELECT column_name FROM duckdb_columns()" + OF_TABLE
                                    + " ORDER BY column_default IS NOT NULL, column_index",
                            parts(helpers.table()))
                    .get(0);
            alter(
                    helpers.table(),
                    "ALTER " + dialect.quote(new Name(column)) + " SET DEFAULT CASE WHEN '" + helpers.mark()
                            + "' = '' THEN NULL END");
        }
    }

    @Override
    public void unmark(Helpers helpers) {
        session.strings(
                        "SELECT column_name FROM duckdb_columns()" + OF_TABLE + " AND contains(column_default, '"
                                + helpers.mark() + "')",
                        parts(helpers.table()))
                .forEach(
                        column -> alter(helpers.table(), "ALTER " + dialect.quote(new Name(column)) + " DROP DEFAULT"));
    }

    @Override
    public void drop(TableName table) {
        session.execute(dialect.dropTable(table).sql());
        dropIndexes(new Helpers(table, dialect.rules()));
    }

    @Override
    public Optional<String> fingerprint(Relation source, String last) {
        return source.isTable() ? Optional.of(new TableFingerprints(session).of(source, last)) : Optional.empty();
    }

    @Override
    public OptionalLong estimateRows(TableName table) {
        return session
                .query("SELECT estimated_size FROM duckdb_tables()" + OF_TABLE, row -> row.getLong(1), parts(table))
                .stream()
                .mapToLong(Long::longValue)
                .findFirst();
    }

    @Override
    public void changeOwner(List<TableName> tables, Name owner) {
        throw Problem.NO_ROLES.with();
    }

    @Override
    public void dropIndexes(Helpers helpers) {
        session.execute("DROP INDEX IF EXISTS %1$s; DROP TYPE IF EXISTS %1$s"
                .formatted(dialect.quote(helpers.table().sibling(helpers.keyIndex()))));
    }

    @Override
    public void replaceContents(Helpers helpers, TableName staged) {
        new DuckDbReshape(this, helpers).replaceContents(staged);
    }

    @Override
    public void alterColumns(TableName table, ColumnChanges changes, TableName model) {
        new DuckDbReshape(this, new Helpers(table, dialect.rules())).alterColumns(changes);
    }

    void alter(TableName table, String action) {
        session.execute("ALTER TABLE " + dialect.quote(table) + " " + action);
    }

    static String[] parts(TableName table) {
        return table.parts().stream().map(Name::text).toArray(String[]::new);
    }

    @Override
    public void rename(TableName table, Name to) {
        alter(table, "RENAME TO " + dialect.quote(to));
    }
}

package org.incrementaljdbc.engine.h2;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.Inventory.Entry;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;

/** Lists from the information schema. */
record H2Inventory(Session session, LexicalRules rules) implements Inventory {
    private static final String ENTRIES = """
            SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE = 'VIEW' FROM INFORMATION_SCHEMA.TABLES
            WHERE TABLE_TYPE <> 'LOCAL TEMPORARY' AND TABLE_SCHEMA = ?""";

    /** Runs a query whose parameters are the parts of a name. */
    <T> List<T> about(TableName name, String sql, Session.Reader<ResultSet, T> row) {
        return session.query(
                sql, row, name.parts().stream().map(rules::inCatalog).toArray(String[]::new));
    }

    /** The names in a query's first column. */
    List<Name> names(TableName about, String sql) {
        return about(about, sql, row -> rules.fromCatalog(row.getString(1)));
    }

    Optional<Entry> find(TableName table) {
        return about(table, ENTRIES + " AND TABLE_NAME = ?", this::entry).stream()
                .findFirst();
    }

    private Entry entry(ResultSet row) throws SQLException {
        List<Name> parts = List.of(rules.fromCatalog(row.getString(1)), rules.fromCatalog(row.getString(2)));
        return new Entry(new TableName(parts), row.getBoolean(3), null);
    }

    @Override
    public List<TableName> path() {
        return schemas("SELECT CURRENT_SCHEMA");
    }

    @Override
    public List<TableName> path(TableName table, String stored) {
        return List.of(new TableName(List.of(rules.fromCatalog(stored))));
    }

    @Override
    public List<TableName> schemasWithState() {
        return schemas(
                "SELECT DISTINCT TABLE_SCHEMA FROM INFORMATION_SCHEMA.TABLES WHERE REGEXP_LIKE(TABLE_NAME, '^_incremental_.*_state$', 'i') ORDER BY 1");
    }

    private List<TableName> schemas(String sql) {
        return session.query(sql, row -> new TableName(List.of(rules.fromCatalog(row.getString(1)))));
    }

    @Override
    public List<Entry> list(TableName schema) {
        return about(schema, ENTRIES, this::entry);
    }

    /** H2 stores it with every name in full. */
    Optional<String> viewText(TableName view) {
        String sql =
                "SELECT VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND VIEW_DEFINITION IS NOT NULL";
        return about(view, sql, row -> row.getString(1)).stream().findFirst();
    }

    @Override
    public View view(TableName view) {
        return new View(TableReferences.in(viewText(view).orElse(""), rules), List.of(view.parent()));
    }

    @Override
    public boolean mayBearMark(Helpers helpers) {
        return !H2Tables.marked(this, helpers).isEmpty();
    }

    /** A table in memory has no size, so this is an estimate, at eight bytes a value. */
    @Override
    public long bytes(List<TableName> tables) {
        String sql = """
                SELECT 8 * SUM(ROW_COUNT_ESTIMATE) FROM INFORMATION_SCHEMA.TABLES T JOIN INFORMATION_SCHEMA.COLUMNS USING (TABLE_SCHEMA, TABLE_NAME)
                WHERE T.TABLE_SCHEMA = ? AND T.TABLE_NAME = ?""";
        return tables.stream()
                .mapToLong(table -> about(table, sql, row -> row.getLong(1)).get(0))
                .sum();
    }
}

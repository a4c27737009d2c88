package org.incrementaljdbc.engine.trino;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.engine.lakehouse.LakehouseInventory;
import org.incrementaljdbc.engine.lakehouse.Settings;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;

/** Lists from {@code information_schema}, one catalog at a time. */
final class TrinoInventory extends LakehouseInventory {
    private static final LexicalRules RULES = TrinoCatalog.RULES;

    private final Session session;

    TrinoInventory(Session session, Settings settings) {
        super(settings);
        this.session = session;
    }

    /** Those of the session's catalog. */
    @Override
    public List<TableName> schemasWithState() {
        return path().stream()
                .map(schema -> schema.parts().get(0))
                .flatMap(catalog -> session
                        .query(
                                "SELECT DISTINCT table_schema FROM %s.information_schema.tables WHERE regexp_like(table_name, '^_incremental_.*_state$') ORDER BY 1"
                                        .formatted(RULES.quote(catalog)),
                                row -> TableName.of(catalog.text(), row.getString(1)))
                        .stream())
                .toList();
    }

    /** Unlike a catalog's own information_schema, this one is there whether or not the catalog is. */
    @Override
    public List<Entry> list(TableName schema) {
        return session.query(
                "SELECT table_name, table_type = 'VIEW' FROM system.jdbc.tables WHERE table_cat = %s AND table_schem = %s"
                        .formatted(
                                RULES.literal(schema.parts().get(0).text()),
                                RULES.literal(schema.name().text())),
                row -> new Entry(schema.child(new Name(row.getString(1))), row.getBoolean(2), null));
    }

    /** The catalog does not show in which schema a view was made. It is taken to be the view's own. */
    @Override
    public View view(TableName view) {
        String sql =
                "SELECT view_definition FROM %s.information_schema.views WHERE table_schema = %s AND table_name = %s"
                        .formatted(
                                RULES.quote(view.parts().get(0)),
                                RULES.literal(view.parts().get(1).text()),
                                RULES.literal(view.name().text()));
        return new View(
                session.strings(sql).stream()
                        .flatMap(text -> TableReferences.in(text, RULES).stream())
                        .toList(),
                List.of(view.parent()));
    }

    @Override
    public long bytes(List<TableName> tables) {
        String files = tables.stream()
                .map(table -> "SELECT file_size_in_bytes FROM " + Snapshots.metadata(table, "files"))
                .collect(joining(" UNION ALL "));
        return session.first("SELECT sum(bytes) FROM (" + files + ") AS _files (bytes)", row -> row.getLong(1))
                .orElseThrow();
    }
}

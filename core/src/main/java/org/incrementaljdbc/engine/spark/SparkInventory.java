package org.incrementaljdbc.engine.spark;

import static org.incrementaljdbc.engine.spark.SparkCatalog.RULES;

import java.util.List;
import org.incrementaljdbc.engine.lakehouse.LakehouseInventory;
import org.incrementaljdbc.engine.lakehouse.Settings;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;

/** Lists with SHOW, one schema at a time. */
final class SparkInventory extends LakehouseInventory {
    private final Session session;
    private final Settings settings;

    SparkInventory(Session session, Settings settings) {
        super(settings);
        this.session = session;
        this.settings = settings;
    }

    /** Those of the session's catalog. */
    @Override
    public List<TableName> schemasWithState() {
        Name catalog = settings.path().get(0);
        return session.strings("SHOW SCHEMAS IN " + RULES.quote(catalog)).stream()
                .map(schema -> TableName.of(catalog.text(), schema.replace("`", "")))
                .filter(schema -> !SparkCatalog.tablesLike(session, schema.parts(), Helpers.PREFIX + "*_state")
                        .isEmpty())
                .toList();
    }

    /** Not every catalog can have views. */
    @Override
    public List<Entry> list(TableName schema) {
        List<Name> views = Conditions.unless(
                        "SCHEMA_NOT_FOUND|UNSUPPORTED_FEATURE|MISSING_CATALOG_ABILITY",
                        () -> SparkCatalog.show(session, "VIEWS IN " + RULES.quote(schema), false))
                .orElse(List.of());
        return SparkCatalog.tablesLike(session, schema.parts(), "*").stream()
                .map(name -> new Entry(schema.child(name), views.contains(name), null))
                .toList();
    }

    @Override
    public View view(TableName view) {
        Description described = Description.of(session, view);
        return new View(
                TableReferences.in(described.detail("View Text"), RULES),
                path(view, described.detail("View Catalog and Namespace")));
    }

    @Override
    public long bytes(List<TableName> tables) {
        return tables.stream()
                .flatMap(table ->
                        session
                                .query("DESCRIBE DETAIL " + RULES.quote(table), row -> row.getLong("sizeInBytes"))
                                .stream())
                .mapToLong(Long::longValue)
                .sum();
    }
}

package org.incrementaljdbc.engine.lakehouse;

import java.util.List;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** An inventory whose path is one catalog and schema. A session may lack the schema, or both. */
public abstract class LakehouseInventory implements Inventory {
    private final Settings settings;

    protected LakehouseInventory(Settings settings) {
        this.settings = settings;
    }

    @Override
    public final List<TableName> path() {
        return asPath(settings.path());
    }

    @Override
    public final List<TableName> path(TableName table, String stored) {
        return asPath(settings.parts(stored));
    }

    private static List<TableName> asPath(List<Name> parts) {
        return parts.isEmpty() ? List.of() : List.of(new TableName(parts));
    }

    @Override
    public final List<TableName> candidates(TableName written, List<TableName> path) {
        return Settings.qualify(
                        written, path.isEmpty() ? List.of() : path.get(0).parts())
                .stream()
                .toList();
    }

    @Override
    public final boolean mayHoldState() {
        return true;
    }

    @Override
    public final List<TableName> defaultSchemas() {
        if (settings.path().size() < 2) {
            throw Problem.NO_SCHEMA.with();
        }
        return path();
    }
}

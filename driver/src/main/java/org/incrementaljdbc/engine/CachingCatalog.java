package org.incrementaljdbc.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.syntax.TableName;

/** Asks the database each question once. */
public final class CachingCatalog implements Catalog {
    private final Catalog catalog;
    private final Map<TableName, Optional<Relation>> relations = new HashMap<>();
    private final Map<Set<TableName>, Map<TableName, Routine>> routines = new HashMap<>();
    private final Map<String, List<Column>> described = new HashMap<>();

    public CachingCatalog(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Optional<Relation> relation(TableName name) {
        return relations.computeIfAbsent(name, catalog::relation);
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        return routines.computeIfAbsent(names, catalog::routines);
    }

    @Override
    public String unshadowed(String select) {
        return catalog.unshadowed(select);
    }

    @Override
    public List<Column> describe(String select) {
        return described.computeIfAbsent(select, catalog::describe);
    }
}

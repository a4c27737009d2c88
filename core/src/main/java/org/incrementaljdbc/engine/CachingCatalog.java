package org.incrementaljdbc.engine;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.syntax.TableName;

/** Asks the database each question once. */
public final class CachingCatalog implements ForwardingCatalog {
    private final Catalog catalog;
    private final Map<TableName, Optional<Relation>> relations = new HashMap<>();
    private final Map<Set<TableName>, Map<TableName, Routine>> routines = new HashMap<>();
    private final Map<String, List<Column>> described = new HashMap<>();

    /** The names that were asked about, in a steady order. */
    public record Asked(List<TableName> relations, List<TableName> routines) {}

    public CachingCatalog(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Catalog catalog() {
        return catalog;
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
    public Map<TableName, Routine> routines(Set<TableName> names, String select) {
        return routines.computeIfAbsent(names, any -> catalog.routines(names, select));
    }

    @Override
    public List<Column> describe(String select) {
        return described.computeIfAbsent(select, catalog::describe);
    }

    /** Those, and one more relation. */
    public Asked asked(TableName also) {
        return new Asked(
                sorted(Stream.concat(relations.keySet().stream(), Stream.of(also))),
                sorted(routines.keySet().stream().flatMap(Set::stream)));
    }

    private static List<TableName> sorted(Stream<TableName> names) {
        return names.distinct()
                .sorted(Comparator.comparing(TableName::toString))
                .toList();
    }
}

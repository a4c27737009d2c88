package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * What the table must hold: the database's own answer to the SELECT. In place of a source whose deleted rows are kept,
 * it reads a shadow that has the last version of every row that a refresh has seen.
 */
final class Oracle {
    private final Script script;
    private final List<Source> keeping;
    private final Query query;

    Oracle(Script script, Query query, List<Source> keeping) {
        this.script = script;
        this.keeping = keeping;
        this.query = query;
        keeping.forEach(source -> script.prepare(source.create(name(source.name()))));
        if (keepsRows()) {
            query.viewDefinitions(this::name).forEach(script::prepare);
        }
    }

    boolean keepsRows() {
        return !keeping.isEmpty();
    }

    /** To be called whenever a refresh has committed. */
    void observe() {
        for (Source source : keeping) {
            String shadow = name(source.name());
            String sameKey = source.key().stream()
                    .map(column -> "live." + column + " = " + shadow + "." + column)
                    .collect(joining(" AND "));
            script.prepare("DELETE FROM %s WHERE EXISTS (SELECT 1 FROM %s live WHERE %s)"
                    .formatted(shadow, source.name(), sameKey));
            script.prepare("INSERT INTO %s SELECT %s FROM %s".formatted(shadow, source.columnList(), source.name()));
        }
    }

    void forgetKeptRows() {
        keeping.forEach(source -> script.prepare("DELETE FROM " + name(source.name())));
    }

    void check(String table) {
        observe();
        script.check(table, query.sql(this::name), query.picksAmongEquals());
    }

    private String name(String name) {
        boolean shadowed = keeping.stream().anyMatch(source -> source.name().equals(name));
        return shadowed || (name.startsWith("view") && keepsRows()) ? "shadow_" + name : name;
    }
}

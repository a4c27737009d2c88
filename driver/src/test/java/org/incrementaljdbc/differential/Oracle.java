package org.incrementaljdbc.differential;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineFixture;

/**
 * What the table must hold: the database's own answer to the SELECT. In place of a source whose deleted rows are kept,
 * it reads a shadow that has the last version of every row that a refresh has seen.
 */
final class Oracle {
    private final Client db;
    private final List<String> shadowed;
    private final String sql;

    Oracle(Client db, EngineFixture engine, Query query, List<Source> keeping) {
        this.db = db;
        this.shadowed = keeping.stream().map(Source::name).toList();
        this.sql = query.sql(this::name);
        keeping.forEach(source -> db.run(engine.createTable(name(source.name()), "id int, k int, g int, v int")));
        if (!keeping.isEmpty()) {
            query.viewDefinitions(this::name).forEach(db::run);
        }
    }

    /** To be called whenever a refresh has committed. */
    void observe() {
        for (String source : shadowed) {
            db.run(
                    "DELETE FROM " + name(source) + " WHERE id IN (SELECT id FROM " + source + ")",
                    "INSERT INTO " + name(source) + " SELECT id, k, g, v FROM " + source);
        }
    }

    List<String> rows() {
        return db.rows(sql);
    }

    private String name(String name) {
        boolean replaced = shadowed.contains(name) || (name.startsWith("view") && !shadowed.isEmpty());
        return replaced ? "shadow_" + name : name;
    }
}

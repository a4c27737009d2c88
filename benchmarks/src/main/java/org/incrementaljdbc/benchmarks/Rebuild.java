package org.incrementaljdbc.benchmarks;

import java.sql.SQLException;
import java.util.List;

/** CREATE TABLE AS. Dropping the old table is not counted. */
record Rebuild(String label, List<String> indexes) implements Way {
    static final Rebuild PLAIN = new Rebuild("rebuild", List.of());

    static Rebuild indexedOn(String key) {
        return new Rebuild("CREATE TABLE AS, index", List.of(key));
    }

    @Override
    public void reset(Target target) throws SQLException {
        drop(target);
    }

    @Override
    public void run(Target target) throws SQLException {
        target.create(indexes);
    }
}

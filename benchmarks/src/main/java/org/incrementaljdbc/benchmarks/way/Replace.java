package org.incrementaljdbc.benchmarks.way;

import java.sql.SQLException;
import java.util.List;

/** Runs the SELECT, and replaces the rows of a table that has the same columns and indexes as {@code model}. */
public record Replace(String model) implements Way {
    @Override
    public String label() {
        return "rebuild";
    }

    @Override
    public void build(Target target) throws SQLException {
        target.sandbox().execute(target.sandbox().engine().createLike(target.name(), model));
    }

    @Override
    public Outcome run(Target target) throws SQLException {
        target.sandbox()
                .transact(List.of(
                        "DELETE FROM " + target.name(), "INSERT INTO " + target.name() + " " + target.select()));
        return Outcome.UNTOLD;
    }
}

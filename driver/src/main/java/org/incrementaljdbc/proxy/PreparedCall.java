package org.incrementaljdbc.proxy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.syntax.Script;
import org.jspecify.annotations.Nullable;

/** A call of a prepared script, with a binding for each of its parameters. */
record PreparedCall(Preparer<?> preparer, List<Binding> bindings) implements Call {

    interface Preparer<S extends PreparedStatement> {
        S prepare(Connection real, String sql) throws SQLException;
    }

    @Override
    public List<@Nullable Object> values(Script.Part part, int offset) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (Binding binding : bindings.subList(offset, offset + part.parameters())) {
            values.add(binding.value());
        }
        return values;
    }

    @Override
    public Statement open(Connection real, Script.Part part) throws SQLException {
        return preparer.prepare(real, part.text());
    }

    @Override
    public boolean execute(Statement opened, Script.Part part, int offset) throws SQLException {
        PreparedStatement prepared = (PreparedStatement) opened;
        for (int i = 0; i < part.parameters(); i++) {
            bindings.get(offset + i).replay(prepared, i + 1);
        }
        return prepared.execute();
    }
}

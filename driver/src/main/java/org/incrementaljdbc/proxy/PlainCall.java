package org.incrementaljdbc.proxy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.incrementaljdbc.syntax.Script;
import org.jspecify.annotations.Nullable;

/** A call of one of {@link Statement}'s {@code execute} methods. */
record PlainCall(Statement settings, Execution execution) implements Call {

    interface Execution {
        boolean execute(Statement real, String sql) throws SQLException;
    }

    @Override
    public @Nullable List<@Nullable Object> values(Script.Part part, int offset) {
        return null;
    }

    @Override
    public Statement open(Connection real, Script.Part part) throws SQLException {
        return real.createStatement(settings.getResultSetType(), settings.getResultSetConcurrency());
    }

    @Override
    public boolean execute(Statement opened, Script.Part part, int offset) throws SQLException {
        return execution.execute(opened, part.text());
    }
}

package org.incrementaljdbc.proxy;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.incrementaljdbc.forwarding.Delegate;
import org.jspecify.annotations.Nullable;

/** What all statements share: the ways to their connection and their rows lead to wrappers. */
abstract class ProxyStatement extends JdbcProxy implements Statement {

    @Delegate
    final Statement statement;

    final ProxyConnection connection;

    private @Nullable ProxyResultSet lastRows;

    ProxyStatement(ProxyConnection connection, Statement real) {
        this.connection = connection;
        this.statement = real;
    }

    @Override
    final Statement real() {
        return statement;
    }

    @Override
    public @Nullable Connection getConnection() throws SQLException {
        // The real statement decides what happens once it is closed.
        return statement.getConnection() == null ? null : connection;
    }

    /** The same rows asked for twice give the same wrapper. */
    final @Nullable ResultSet wrap(@Nullable ResultSet real) {
        if (real == null) {
            return null;
        }
        ProxyResultSet wrapper = lastRows;
        if (wrapper == null || wrapper.real() != real) {
            wrapper = ProxyResultSet.create(connection, this, real);
            lastRows = wrapper;
        }
        return wrapper;
    }

    final void closeLastRows() throws SQLException {
        if (lastRows != null) {
            lastRows.close();
            lastRows = null;
        }
    }
}

package org.incrementaljdbc.proxy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.incrementaljdbc.forwarding.Delegate;
import org.jspecify.annotations.Nullable;

/** The real rows. Values are not wrapped, because drivers cast their own arrays and large objects. */
abstract class ProxyResultSet extends JdbcProxy implements ResultSet {

    @Delegate
    private final ResultSet rows;

    private final ProxyConnection connection;

    /** Unknown for rows of metadata until someone asks. */
    private @Nullable Statement statement;

    ProxyResultSet(ProxyConnection connection, @Nullable Statement statement, ResultSet real) {
        this.connection = connection;
        this.statement = statement;
        this.rows = real;
    }

    static native ProxyResultSet create(ProxyConnection connection, @Nullable Statement statement, ResultSet real);

    @Override
    final ResultSet real() {
        return rows;
    }

    @Override
    public @Nullable Statement getStatement() throws SQLException {
        Statement real = rows.getStatement();
        if (real == null) {
            return null;
        }
        if (statement == null) {
            statement = connection.wrapPlain(real);
        }
        return statement;
    }
}

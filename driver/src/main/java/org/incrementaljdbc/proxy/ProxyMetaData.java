package org.incrementaljdbc.proxy;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import org.incrementaljdbc.forwarding.Delegate;
import org.jspecify.annotations.Nullable;

/** The real metadata, URL and product name included. Only the ways back to the connection lead to the wrapper. */
abstract class ProxyMetaData extends JdbcProxy implements DatabaseMetaData {

    @Delegate
    private final DatabaseMetaData metaData;

    private final ProxyConnection connection;

    ProxyMetaData(ProxyConnection connection, DatabaseMetaData real) {
        this.connection = connection;
        this.metaData = real;
    }

    static native ProxyMetaData create(ProxyConnection connection, DatabaseMetaData real);

    @Override
    final DatabaseMetaData real() {
        return metaData;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    final @Nullable ResultSet wrap(@Nullable ResultSet real) {
        return real == null ? null : ProxyResultSet.create(connection, null, real);
    }
}

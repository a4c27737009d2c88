package org.incrementaljdbc.proxy;

import java.sql.PreparedStatement;
import org.incrementaljdbc.forwarding.Delegate;

/** Prepared SQL that is none of ours. */
abstract class ProxyPreparedStatement extends ProxyStatement implements PreparedStatement {

    @Delegate
    final PreparedStatement prepared;

    ProxyPreparedStatement(ProxyConnection connection, PreparedStatement real) {
        super(connection, real);
        this.prepared = real;
    }

    static native ProxyPreparedStatement create(ProxyConnection connection, PreparedStatement real);
}

package org.incrementaljdbc.proxy;

import java.sql.CallableStatement;
import org.incrementaljdbc.forwarding.Delegate;

/** A call that is none of ours. */
abstract class ProxyCallableStatement extends ProxyPreparedStatement implements CallableStatement {

    @Delegate
    final CallableStatement callable;

    ProxyCallableStatement(ProxyConnection connection, CallableStatement real) {
        super(connection, real);
        this.callable = real;
    }

    static native ProxyCallableStatement create(ProxyConnection connection, CallableStatement real);
}

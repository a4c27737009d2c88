package org.incrementaljdbc.proxy;

import java.sql.CallableStatement;
import java.sql.Statement;
import java.util.List;
import org.incrementaljdbc.forwarding.Delegate;
import org.incrementaljdbc.proxy.PreparedCall.Preparer;
import org.incrementaljdbc.syntax.Script;

/** A script given to {@code prepareCall}. It has neither OUT nor named parameters. */
abstract class CallableScript extends PreparedScript implements CallableStatement {

    @Delegate
    final CallableStatement refusal = Reflection.implement(CallableStatement.class, (method, arguments) -> {
        throw Misuse.unsupported("An incremental table statement", method.getName());
    });

    CallableScript(ProxyConnection connection, Statement settings, List<Script.Part> script, Preparer<?> preparer) {
        super(connection, settings, script, preparer);
    }

    static native CallableScript create(
            ProxyConnection connection, Statement settings, List<Script.Part> script, Preparer<?> preparer);
}

package org.incrementaljdbc.proxy;

import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.incrementaljdbc.forwarding.Delegate;
import org.incrementaljdbc.proxy.PreparedCall.Preparer;
import org.incrementaljdbc.syntax.Script;
import org.jspecify.annotations.Nullable;

/** Prepared text that holds a statement of ours. Nothing reaches the database until it is executed. */
abstract class PreparedScript extends PlainStatement implements PreparedStatement {

    /** What is left of the interface is its fifty parameter setters. */
    @Delegate
    final PreparedStatement setters = Reflection.implement(PreparedStatement.class, this::bind);

    private final List<Script.Part> script;
    private final Preparer<?> preparer;
    private final @Nullable Binding[] bindings;

    PreparedScript(ProxyConnection connection, Statement settings, List<Script.Part> script, Preparer<?> preparer) {
        super(connection, settings);
        this.script = script;
        this.preparer = preparer;
        this.bindings =
                new Binding[script.stream().mapToInt(Script.Part::parameters).sum()];
    }

    static native PreparedScript create(
            ProxyConnection connection, Statement settings, List<Script.Part> script, Preparer<?> preparer);

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(script, boundCall());
    }

    @Override
    public boolean execute() throws SQLException {
        return execute(script, boundCall());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrow(executeLargeUpdate());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(script, boundCall());
    }

    @Override
    public void addBatch() throws SQLException {
        addBatch(script, boundCall());
    }

    @Override
    public void clearParameters() {
        Arrays.fill(bindings, null);
    }

    @Override
    public ParameterMetaData getParameterMetaData() {
        return new UntypedParameters(bindings.length);
    }

    /** Null until there are rows, as JDBC allows. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet rows = getResultSet();
        return rows == null || rows.isClosed() ? null : rows.getMetaData();
    }

    @Override
    public String toString() {
        return script.stream().map(Script.Part::text).collect(Collectors.joining("; "));
    }

    @Override
    final List<Script.Part> split(String sql) throws SQLException {
        throw Misuse.SQL_ON_PREPARED.error();
    }

    private @Nullable Object bind(Method setter, @Nullable Object[] arguments) throws SQLException {
        if (!(arguments[0] instanceof Integer index) || index < 1 || index > bindings.length) {
            throw Misuse.NO_SUCH_PARAMETER.error(String.valueOf(arguments[0]), bindings.length);
        }
        bindings[index - 1] = new Binding(setter, index, arguments);
        return null;
    }

    private Call boundCall() throws SQLException {
        List<Binding> bound = new ArrayList<>();
        for (Binding binding : bindings) {
            if (binding == null) {
                throw Misuse.UNBOUND_PARAMETER.error(bound.size() + 1);
            }
            bound.add(binding);
        }
        return new PreparedCall(preparer, bound);
    }
}

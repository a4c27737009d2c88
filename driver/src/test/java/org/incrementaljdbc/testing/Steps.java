package org.incrementaljdbc.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;
import org.incrementaljdbc.IncrementalDataSource;

/** Lets a test act between the steps of a refresh, by standing between our driver and the real one. */
public final class Steps {
    private Steps() {}

    /** Called before each statement and commit that reaches the real connection. */
    public interface Listener {
        void beforeStep(Connection real) throws SQLException;
    }

    /** The same, with the statement's SQL, which is empty for a commit. */
    public interface Reader {
        void beforeStep(Connection real, String sql) throws SQLException;

        /** Called once the statement has run, before our driver hears of that. */
        default void afterStep(Connection real, String sql) throws SQLException {}
    }

    public static Client connect(Sandbox sandbox, Listener listener) {
        return wrap(sandbox.connectRaw().connection(), listener);
    }

    public static Client connectReading(Sandbox sandbox, Reader listener) {
        return wrapReading(sandbox.connectRaw().connection(), listener);
    }

    /** Puts our driver around a connection of the real one. */
    public static Client wrap(Connection real, Listener listener) {
        return wrapReading(real, (connection, sql) -> listener.beforeStep(connection));
    }

    private static Client wrapReading(Connection real, Reader listener) {
        return wrapReading(real, listener, Map.of());
    }

    public static Client wrapReading(Connection real, Reader listener, Map<String, String> properties) {
        Connection watched = watch(Connection.class, real, real, "", listener);
        DataSource source = proxy(DataSource.class, (self, method, arguments) -> {
            assertThat(method.getName()).isEqualTo("getConnection");
            return watched;
        });
        IncrementalDataSource ours = new IncrementalDataSource(source);
        properties.forEach(ours::setProperty);
        try {
            return new Client(ours.getConnection());
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private static <T> T watch(Class<T> type, Object target, Connection real, String prepared, Reader listener) {
        return proxy(type, (self, method, arguments) -> {
            String sql = arguments != null && arguments[0] instanceof String text ? text : prepared;
            boolean isStep =
                    method.getName().startsWith("execute") || method.getName().equals("commit");
            if (isStep) {
                listener.beforeStep(real, sql);
            }
            try {
                Object result = method.invoke(target, arguments);
                if (isStep) {
                    listener.afterStep(real, sql);
                }
                return result instanceof Statement && !method.getName().equals("unwrap")
                        ? watch(method.getReturnType(), result, real, sql, listener)
                        : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Steps.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}

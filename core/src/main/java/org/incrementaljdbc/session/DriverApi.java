package org.incrementaljdbc.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An object of the real driver's own API. It is called by reflection, since that driver may be absent, or in a class
 * loader that ours cannot see.
 */
public record DriverApi(Object target, Class<?> type) {
    /** The connection as the class or interface of that name. */
    public static DriverApi of(Connection connection, String className) throws SQLException {
        return of(connection, connection, className);
    }

    /** A statement likewise. */
    public static DriverApi of(Statement statement, String className) throws SQLException {
        return of(statement, statement.getConnection(), className);
    }

    private static DriverApi of(Wrapper wrapper, Connection connection, String className) throws SQLException {
        ClassNotFoundException missing = null;
        for (ClassLoader loader : Arrays.asList(
                connection.unwrap(Connection.class).getClass().getClassLoader(),
                DriverApi.class.getClassLoader(),
                Thread.currentThread().getContextClassLoader())) {
            try {
                Class<?> type = Class.forName(className, false, loader);
                if (wrapper.isWrapperFor(type)) {
                    return new DriverApi(wrapper.unwrap(type), type);
                }
            } catch (ClassNotFoundException e) {
                missing = e;
            }
        }
        throw new SQLException("IMPORT needs a connection that unwraps to " + className, "55000", missing);
    }

    public Method method(String name, Class<?>... parameters) throws SQLException {
        try {
            return type.getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new SQLException("IMPORT needs a newer driver, which has " + type.getName() + "." + name, "55000", e);
        }
    }

    /** The result of a method, to be called in its turn. */
    public DriverApi get(Method method, Object... arguments) throws SQLException {
        return new DriverApi(requireNonNull(invoke(method, arguments)), method.getReturnType());
    }

    public void call(Method method, Object... arguments) throws SQLException {
        Object unused = invoke(method, arguments);
    }

    private @Nullable Object invoke(Method method, Object[] arguments) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            } else if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            } else if (e.getCause() instanceof Error failure) {
                throw failure;
            }
            throw new SQLException(method.getName() + " failed: " + requireNonNullElse(e.getCause(), e), "55000", e);
        }
    }
}

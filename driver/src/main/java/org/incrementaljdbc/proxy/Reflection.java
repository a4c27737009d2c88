package org.incrementaljdbc.proxy;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Treats a family of JDBC methods as one. Only our own statements come here, never SQL that passes through. */
final class Reflection {

    private Reflection() {}

    interface Handler {
        @Nullable
        Object handle(Method method, @Nullable Object[] arguments) throws SQLException;
    }

    static <T> T implement(Class<T> type, Handler handler) {
        return type.cast(Proxy.newProxyInstance(
                Reflection.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> handler.handle(method, arguments == null ? new Object[0] : arguments)));
    }

    static @Nullable Object invoke(Method method, Object target, @Nullable Object[] arguments) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            throw new SQLException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError("JDBC's methods are public", e);
        }
    }
}

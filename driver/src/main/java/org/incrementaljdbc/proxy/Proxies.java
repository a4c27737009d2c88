package org.incrementaljdbc.proxy;

import java.sql.Connection;
import java.util.Properties;

/** The way into this package. */
public final class Proxies {

    private static final boolean PGJDBC_IS_VISIBLE = isVisible("org.postgresql.core.BaseConnection");

    private Proxies() {}

    /** Wraps a connection, sending nothing over it. Closing the wrapper closes the connection. */
    public static Connection wrap(Connection real, Properties incrementalProperties) {
        return PGJDBC_IS_VISIBLE && Pgjdbc.made(real)
                ? Pgjdbc.wrap(real, incrementalProperties)
                : ProxyConnection.create(real, incrementalProperties);
    }

    private static boolean isVisible(String className) {
        try {
            Class.forName(className, false, Proxies.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}

package org.incrementaljdbc.proxy;

import java.sql.Connection;
import java.util.Arrays;
import java.util.Properties;
import org.incrementaljdbc.session.Opener;

/** The way into this package. */
public final class Proxies {

    private static final boolean PGJDBC_FITS = pgjdbcFits();

    private Proxies() {}

    /** Wraps a connection, sending nothing over it. Closing the wrapper closes the connection. */
    public static Connection wrap(Connection real, Properties incrementalProperties, Opener opener) {
        LazyInterpreter interpreter = new LazyInterpreter(real, incrementalProperties, opener);
        return PGJDBC_FITS && Pgjdbc.made(real)
                ? Pgjdbc.wrap(real, interpreter)
                : ProxyConnection.create(real, interpreter);
    }

    /** False without pgjdbc, or with a version that lacks a type our wrappers name: reflection on them would fail. */
    private static boolean pgjdbcFits() {
        try {
            return Arrays.stream(Pgjdbc.class.getDeclaredClasses())
                    .allMatch(wrapper -> wrapper.getDeclaredMethods().length > 0);
        } catch (NoClassDefFoundError e) {
            return false;
        }
    }
}

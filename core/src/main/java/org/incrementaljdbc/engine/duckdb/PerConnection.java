package org.incrementaljdbc.engine.duckdb;

import java.sql.Connection;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.incrementaljdbc.session.Session;

/** Something remembered for each connection, for as long as that is in use. */
final class PerConnection<T> {
    private final Map<Connection, T> values = Collections.synchronizedMap(new WeakHashMap<>());
    private final Supplier<T> initial;

    PerConnection(Supplier<T> initial) {
        this.initial = initial;
    }

    T of(Session session) {
        return session.ask(connection -> values.computeIfAbsent(connection, any -> initial.get()));
    }
}

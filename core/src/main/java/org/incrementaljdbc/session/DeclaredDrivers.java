package org.incrementaljdbc.session;

import java.sql.Driver;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The drivers that a class loader declares. Each is loaded only when a search gets that far, since some start slowly. */
final class DeclaredDrivers implements Iterable<Driver> {
    private static final int MOST_BROKEN = 100;

    private final Iterator<Driver> providers;
    private final List<Driver> loaded = new ArrayList<>();
    private int broken;

    DeclaredDrivers(@Nullable ClassLoader loader) {
        providers = ServiceLoader.load(Driver.class, loader).iterator();
    }

    @Override
    public Iterator<Driver> iterator() {
        return IntStream.iterate(0, this::has, index -> index + 1)
                .mapToObj(this::get)
                .iterator();
    }

    private synchronized Driver get(int index) {
        return loaded.get(index);
    }

    /** A broken driver for some other database must not hide the rest. */
    private synchronized boolean has(int index) {
        while (index >= loaded.size() && broken < MOST_BROKEN) {
            try {
                if (!providers.hasNext()) {
                    break;
                }
                loaded.add(providers.next());
            } catch (ServiceConfigurationError | LinkageError e) {
                broken++;
                System.getLogger(RealDrivers.class.getName())
                        .log(System.Logger.Level.WARNING, "A JDBC driver could not be loaded", e);
            }
        }
        return index < loaded.size();
    }
}

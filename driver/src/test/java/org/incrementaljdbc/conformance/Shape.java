package org.incrementaljdbc.conformance;

import java.util.Optional;
import org.incrementaljdbc.testing.Capability;

/**
 * A query over the shop that must refresh incrementally.
 *
 * @param key the output columns that identify a row, or nothing
 * @param stated whether the user has to state that key
 */
record Shape(String name, String key, boolean stated, Optional<Capability> needs, String query) {
    static Shape keyed(String name, String key, String query) {
        return new Shape(name, key, false, Optional.empty(), query);
    }

    static Shape keyless(String name, String query) {
        return keyed(name, "", query);
    }

    Shape withStatedKey() {
        return new Shape(name, key, true, needs, query);
    }

    Shape needing(Capability capability) {
        return new Shape(name, key, stated, Optional.of(capability), query);
    }

    @Override
    public String toString() {
        return name;
    }
}

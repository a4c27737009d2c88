package org.incrementaljdbc.testing;

import java.util.EnumSet;
import java.util.Set;

/** Embedded DuckDB. A sandbox is a database in memory, which goes with its last connection. */
public final class DuckdbFixture implements EngineFixture {
    @Override
    public Set<Capability> capabilities() {
        return EnumSet.complementOf(EnumSet.of(
                Capability.SAVEPOINTS,
                Capability.READ_COMMITTED,
                Capability.LATE_COMMITS,
                Capability.CHANGE_LOG,
                Capability.RUNS_ANY_MIGRATION));
    }

    @Override
    public Sandbox createSandbox() {
        return new Sandbox(this, "jdbc:duckdb::memory:" + Sandbox.uniqueName() + ";threads=1", "main");
    }
}

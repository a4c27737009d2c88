package org.incrementaljdbc.testing;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.Set;

/** The server that {@code scripts/with-trino} starts. A sandbox is a schema of its Iceberg catalog. */
public final class TrinoFixture implements EngineFixture {
    /** Tiny tables need neither statistics nor threads. */
    private static final String QUICKER =
            "&sessionProperties=iceberg.collect_extended_statistics_on_write:false;task_concurrency:1";

    @Override
    public Set<Capability> capabilities() {
        return EnumSet.of(
                Capability.TABLE_IDENTITY,
                Capability.STRICT_FILTERS,
                Capability.FULL_JOIN,
                Capability.LATERAL,
                Capability.GROUPING_SETS);
    }

    @Override
    public boolean isSlow() {
        return true;
    }

    @Override
    public Sandbox createSandbox() {
        String server = requireNonNull(
                System.getenv("INCREMENTAL_TRINO_URL"),
                "INCREMENTAL_TRINO_URL is not set: run the tests through scripts/with-trino");
        String schema = Sandbox.uniqueName();
        Sandbox sandbox = new Sandbox(this, server.replace("?", "/" + schema + "?") + QUICKER, schema);
        sandbox.createSchema(schema);
        return sandbox;
    }

    @Override
    public String createTable(String name, String columns) {
        return EngineFixture.super.createTable(name, EngineFixture.withoutKeys(columns));
    }

    @Override
    public String numbers(int count) {
        return "UNNEST(sequence(1, " + count + ")) AS numbers(n)";
    }

    @Override
    public String showTimeZone() {
        return "SELECT current_timezone()";
    }

    @Override
    public String useSchema(String schema) {
        return "USE " + schema;
    }
}

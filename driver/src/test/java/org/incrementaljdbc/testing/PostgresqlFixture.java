package org.incrementaljdbc.testing;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.Set;

/** The server that {@code scripts/with-postgres} starts. A sandbox is a schema. */
public final class PostgresqlFixture implements EngineFixture {
    @Override
    public Set<Capability> capabilities() {
        return EnumSet.complementOf(EnumSet.of(Capability.QUALIFY, Capability.RUNS_ANY_MIGRATION));
    }

    @Override
    public Sandbox createSandbox() {
        String schema = Sandbox.uniqueName();
        Sandbox sandbox = new Sandbox(this, serverUrl() + "&currentSchema=" + schema, schema);
        sandbox.createSchema(schema);
        return sandbox;
    }

    /** A whole database, for the tests that change what holds in every schema. */
    public Sandbox createDatabase() {
        String database = Sandbox.uniqueName();
        administer("CREATE DATABASE " + database);
        Sandbox sandbox = new Sandbox(this, serverUrl().replaceFirst("/\\w+\\?", "/" + database + "?"), "public");
        sandbox.onClose(() -> administer("DROP DATABASE " + database + " WITH (FORCE)"));
        return sandbox;
    }

    private static void administer(String sql) {
        try (Client admin = Client.of(serverUrl())) {
            admin.run(sql);
        }
    }

    private static String serverUrl() {
        return requireNonNull(
                System.getenv("INCREMENTAL_POSTGRES_URL"),
                "INCREMENTAL_POSTGRES_URL is not set: run the tests through scripts/test, or pass -Dengines=duckdb");
    }
}

package org.incrementaljdbc.testing;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The server that {@code scripts/with-spark} starts. A sandbox is a schema, whose tables are Delta's. */
public final class SparkFixture implements EngineFixture {
    @Override
    public Set<Capability> capabilities() {
        return EnumSet.of(
                Capability.TABLE_IDENTITY,
                Capability.CHANGE_LOG,
                Capability.COLUMN_LISTS,
                Capability.FULL_JOIN,
                Capability.LATERAL,
                Capability.GROUPING_SETS);
    }

    @Override
    public boolean isSlow() {
        return true;
    }

    /** No connection can be made to a schema before it exists. */
    @Override
    public Sandbox createSandbox() {
        String server = requireNonNull(
                System.getenv("INCREMENTAL_SPARK_URL"),
                "INCREMENTAL_SPARK_URL is not set: run the tests through scripts/with-spark");
        String schema = Sandbox.uniqueName();
        try (Client client = Client.of(server)) {
            client.run("CREATE SCHEMA " + schema);
        }
        Sandbox sandbox = new Sandbox(this, server.replace("/default", "/" + schema), schema);
        sandbox.dropOnClose(schema);
        return sandbox;
    }

    @Override
    public List<String> tables(Client client, String schema) {
        return client.rows("SHOW TABLES IN " + schema).stream()
                .map(row -> row.split(",", -1)[1])
                .toList();
    }

    @Override
    public String createTable(String name, String columns) {
        return EngineFixture.super.createTable(name, EngineFixture.withoutKeys(columns))
                + " USING delta TBLPROPERTIES (delta.enableChangeDataFeed = true)";
    }

    @Override
    public String quote(String identifier) {
        return '`' + identifier.replace("`", "``") + '`';
    }

    @Override
    public String numbers(int count) {
        return "range(1, " + (count + 1) + ") AS numbers(n)";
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

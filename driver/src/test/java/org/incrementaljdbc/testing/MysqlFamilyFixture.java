package org.incrementaljdbc.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What MariaDB and MySQL share. A sandbox is a database. */
abstract class MysqlFamilyFixture implements EngineFixture {
    /** A new server knows no zone by name. */
    private static final Map<String, String> OFFSETS =
            Map.of("Pacific/Auckland", "+13:00", "Pacific/Honolulu", "-10:00");

    private final String variable;
    private final Set<Capability> capabilities = EnumSet.of(
            Capability.TRANSACTIONS,
            Capability.SAVEPOINTS,
            Capability.PRIMARY_KEYS,
            Capability.TABLE_IDENTITY,
            Capability.READ_COMMITTED,
            Capability.CHANGE_LOG);

    MysqlFamilyFixture(String variable, Capability... more) {
        this.variable = variable;
        capabilities.addAll(List.of(more));
    }

    @Override
    public Set<Capability> capabilities() {
        return capabilities;
    }

    @Override
    public Sandbox createSandbox() {
        String server = requireNonNull(
                System.getenv(variable), variable + " is not set: run the tests through scripts/test --all");
        String database = Sandbox.uniqueName();
        Sandbox sandbox = new Sandbox(
                this,
                server.replace("/?", "/" + database + "?createDatabaseIfNotExist=true&allowMultiQueries=true&"),
                database);
        sandbox.dropOnClose(database);
        return sandbox;
    }

    @Override
    public String dropSchema(String name) {
        return "DROP SCHEMA IF EXISTS " + quote(name);
    }

    @Override
    public String createTable(String name, String columns) {
        return EngineFixture.super.createTable(
                name,
                columns.replaceAll("\\btimestamp\\b(?! with|\\()", "datetime(6)")
                        .replace("timestamp with time zone", "timestamp(6) NULL"));
    }

    @Override
    public String spell(String sql) {
        return sql.replaceAll(" AS int(eger)?\\)", " AS signed)")
                .replace(" AS timestamp)", " AS datetime(6))")
                .replace("(body text)", "(body longtext)")
                .replace("random()", "rand()")
                .replace("now()", "now(6)")
                .replaceAll("current_timestamp(?= AS)", "current_timestamp(6)")
                .replaceAll("ALTER COLUMN (\\w+) SET DATA TYPE", "MODIFY $1");
    }

    @Override
    public String quote(String identifier) {
        return '`' + identifier.replace("`", "``") + '`';
    }

    @Override
    public String numbers(int count) {
        return "JSON_TABLE(concat('[0', repeat(',0', %d), ']'), '$[*]' COLUMNS (n FOR ORDINALITY)) AS numbers"
                .formatted(count - 1);
    }

    @Override
    public String setTimeZone(String zone) {
        return "SET time_zone = '" + OFFSETS.get(zone) + "'";
    }

    @Override
    public String showTimeZone() {
        return OFFSETS.entrySet().stream()
                .map(zone -> " WHEN '" + zone.getValue() + "' THEN '" + zone.getKey() + "'")
                .collect(joining("", "SELECT CASE @@time_zone", " END"));
    }

    @Override
    public String useSchema(String schema) {
        return "USE " + schema;
    }
}

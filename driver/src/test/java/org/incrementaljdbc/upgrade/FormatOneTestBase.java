package org.incrementaljdbc.upgrade;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.Properties;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.PostgresqlFixture;
import org.incrementaljdbc.testing.Sandbox;

/**
 * The dumps in {@code format-1} come from the first release and never change. With {@code -Drelease.jar=FILE}, that jar
 * makes the tables in place instead, and their dump is left in {@code target}.
 */
abstract class FormatOneTestBase extends EngineTestBase {
    static final Path FIXTURE = Path.of("src/test/resources/format-1");

    /** A stored state names its schema, so a dump must go back into one of the same name. */
    private static final String SCHEMA = "format_one";

    @Override
    protected final Sandbox createSandbox() {
        if (engine instanceof PostgresqlFixture postgres) {
            return postgres.createDatabase();
        }
        Sandbox random = engine.createSandbox();
        if (engine.name().equals("duckdb")) {
            return random;
        }
        Sandbox fixed = new Sandbox(engine, random.url().replace(random.schema(), random.createSchema(SCHEMA)), SCHEMA);
        fixed.onClose(random::close);
        return fixed;
    }

    Path dumps() {
        return FIXTURE.resolve("released");
    }

    final Dump dump() {
        return switch (engine.name()) {
            case "postgresql" -> new PostgresDump();
            case "duckdb" -> new DuckDbDump();
            case "mariadb", "mysql" -> new MySqlDump();
            case "trino" -> new LakehouseDump.Trino();
            default -> new LakehouseDump.Spark();
        };
    }

    /** Fills the sandbox with what the first release made of the script. */
    final void open(String script) throws Exception {
        String jar = System.getProperty("release.jar");
        String file = engine.name() + ".sql";
        try (Client raw = Client.of(sandbox.url())) {
            if (jar == null) {
                dump().restore(raw, Files.readString(dumps().resolve(file)));
            } else {
                runWith(Path.of(jar), Files.readString(FIXTURE.resolve(script)));
                Files.writeString(Path.of("target", file), dump().write(raw, sandbox.tables()));
            }
        }
    }

    private void runWith(Path jar, String script) throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            Driver driver = loader.loadClass("org.incrementaljdbc.IncrementalDriver")
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
            try (Client released = new Client(driver.connect(Client.incremental(sandbox.url()), new Properties()))) {
                released.run(Dump.statements(script));
            }
        }
    }
}

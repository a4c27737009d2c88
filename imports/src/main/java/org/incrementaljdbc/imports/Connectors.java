package org.incrementaljdbc.imports;

import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.imports.duckdb.DuckDbExporter;
import org.incrementaljdbc.imports.duckdb.DuckDbLoader;
import org.incrementaljdbc.imports.mysql.MySqlExporter;
import org.incrementaljdbc.imports.mysql.MySqlLoader;
import org.incrementaljdbc.imports.postgresql.PostgresExporter;
import org.incrementaljdbc.imports.postgresql.PostgresLoader;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.transfer.Exporter;
import org.incrementaljdbc.transfer.Loader;

/** The engines that IMPORT reads from and writes to, by product name. */
final class Connectors {
    private Connectors() {}

    /** It works once a transaction has begun. */
    static Exporter exporter(Session session, Engine engine) {
        String product = product(session);
        return switch (product) {
            case "PostgreSQL" -> new PostgresExporter(session, engine.catalog());
            case "DuckDB" -> new DuckDbExporter(session, engine.catalog());
            case "MariaDB", "MySQL" -> new MySqlExporter(session, engine::catalog);
            default -> throw Problem.NO_IMPORT.with("read from", product);
        };
    }

    static Loader loader(Session session, Engine engine) {
        String product = product(session);
        return switch (product) {
            case "PostgreSQL" -> new PostgresLoader(session, engine.catalog());
            case "DuckDB" -> new DuckDbLoader(session, engine.catalog());
            case "MariaDB", "MySQL" ->
                new MySqlLoader(session, (MySqlDialect) engine.dialect(), product.equals("MariaDB"));
            default -> throw Problem.NO_IMPORT.with("write to", product);
        };
    }

    /** MySQL's driver calls any server MySQL. */
    static String product(Session session) {
        return session.ask(connection ->
                connection.getMetaData().getDatabaseProductVersion().contains("MariaDB")
                        ? "MariaDB"
                        : connection.getMetaData().getDatabaseProductName());
    }
}

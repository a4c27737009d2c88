package org.incrementaljdbc.flyway;

import java.sql.Connection;
import java.sql.Types;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.incrementaljdbc.IncrementalDriver;

/** Names the driver for our URLs. It claims no product, so once connected Flyway goes on with the real database's own plugin. */
public final class IncrementalUrlType extends BaseDatabaseType {
    @Override
    public String getName() {
        return "incremental-jdbc";
    }

    @Override
    public boolean handlesJDBCUrl(String url) {
        return new IncrementalDriver().acceptsURL(url);
    }

    @Override
    public String getDriverClass(String url, ClassLoader loader) {
        return IncrementalDriver.class.getName();
    }

    @Override
    public boolean handlesDatabaseProductNameAndVersion(String product, String version, Connection connection) {
        return false;
    }

    /** The real driver says if it lacks a login. */
    @Override
    public boolean detectUserRequiredByUrl(String url) {
        return false;
    }

    @Override
    public boolean detectPasswordRequiredByUrl(String url) {
        return false;
    }

    @Override
    public int getNullType() {
        return Types.NULL;
    }

    @Override
    public Database<?> createDatabase(
            Configuration configuration, JdbcConnectionFactory connections, StatementInterceptor interceptor) {
        throw noProduct();
    }

    @Override
    public Parser createParser(Configuration configuration, ResourceProvider resources, ParsingContext context) {
        throw noProduct();
    }

    private static IllegalStateException noProduct() {
        return new IllegalStateException("Flyway asks this only of the plugin that claims the product");
    }
}

package org.incrementaljdbc;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC driver that adds incremental tables to the real one, and hands it all other SQL unchanged.
 *
 * <p>Its URL is the real one with {@code incremental:} after {@code jdbc:}, and the real driver must be on the class
 * path too:
 *
 * <pre>{@code
 * Connection connection = DriverManager.getConnection("jdbc:incremental:postgresql://localhost/shop");
 * }</pre>
 *
 * <p>Properties whose names start with {@code incremental.} belong to this driver, whether they are in the URL or in
 * the {@link Properties}. The real driver gets the rest.
 */
public final class IncrementalDriver extends UrlConnector implements Driver {

    static {
        try {
            DriverManager.registerDriver(new IncrementalDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** For tools that load a driver by its class name. {@link DriverManager} needs no call of this. */
    public IncrementalDriver() {}

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && Target.hasPrefix(url);
    }

    /** The real driver's properties. */
    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) throws SQLException {
        return acceptsURL(url) ? Target.of(url, properties).propertyInfo() : new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 0;
    }

    @Override
    public int getMinorVersion() {
        return 1;
    }

    /** False, since that depends on the real driver. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getLogger(IncrementalDriver.class.getPackageName());
    }
}

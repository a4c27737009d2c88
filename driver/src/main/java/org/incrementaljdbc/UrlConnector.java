package org.incrementaljdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link IncrementalDriver} that connects. Tracing agents take a connection's database from the URL that a
 * {@link java.sql.Driver}'s own method was given, and do not know ours. This class is no driver, so they ask the connection.
 */
public abstract class UrlConnector {
    UrlConnector() {}

    /**
     * Connects through the real driver.
     *
     * @param url the real URL with {@code incremental:} after {@code jdbc:}
     * @param properties the real driver's and ours, or null for none
     * @return null if the URL is another driver's
     * @throws SQLException if a property of ours is wrong, or the real driver fails
     */
    public final @Nullable Connection connect(@Nullable String url, @Nullable Properties properties)
            throws SQLException {
        return url != null && Target.hasPrefix(url) ? Target.of(url, properties).connect() : null;
    }
}

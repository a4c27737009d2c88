package org.incrementaljdbc;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.incrementaljdbc.proxy.Proxies;
import org.incrementaljdbc.session.BadSettings;
import org.incrementaljdbc.session.Opener;
import org.incrementaljdbc.session.RefreshLogin;
import org.jspecify.annotations.Nullable;

/**
 * Gives connections that understand incremental tables, from a URL or from another data source, such as a pool. It
 * pools nothing itself.
 *
 * <pre>{@code
 * DataSource fromUrl = new IncrementalDataSource("jdbc:incremental:postgresql://localhost/shop");
 * DataSource fromPool = new IncrementalDataSource(pool);
 * }</pre>
 *
 * <p>Configure it before sharing it between threads.
 */
public final class IncrementalDataSource implements DataSource {

    private static final String LOGIN_TIMEOUT = "loginTimeout";

    private final @Nullable DataSource wrapped;
    private final Properties properties = new Properties();
    private @Nullable String url;
    private @Nullable PrintWriter logWriter;
    private int loginTimeout;

    /** For containers that configure a bean. They must call {@link #setUrl}. */
    public IncrementalDataSource() {
        this.wrapped = null;
    }

    /**
     * Connects to a URL.
     *
     * @param url the real JDBC URL, with or without {@code incremental:}
     */
    public IncrementalDataSource(String url) {
        this.wrapped = null;
        this.url = Objects.requireNonNull(url, "url");
    }

    /**
     * Wraps the connections of another data source.
     *
     * @param dataSource keeps its own URL, login and other settings
     */
    public IncrementalDataSource(DataSource dataSource) {
        this.wrapped = Objects.requireNonNull(dataSource, "dataSource");
    }

    /**
     * Sets where to connect.
     *
     * @param url the real JDBC URL, with or without {@code incremental:}
     */
    public void setUrl(String url) {
        requireOwnConnections("the URL");
        this.url = url;
    }

    /**
     * Sets the login's name.
     *
     * @param user the name, or null for none
     */
    public void setUser(@Nullable String user) {
        setProperty("user", user);
    }

    /**
     * Sets the login's password.
     *
     * @param password the password, or null for none
     */
    public void setPassword(@Nullable String password) {
        setProperty("password", password);
    }

    /**
     * Sets a connection property.
     *
     * @param name one that starts with {@code incremental.} or, when connecting to a URL, one of the real driver's
     * @param value the value, or null to remove the property
     */
    public void setProperty(String name, @Nullable String value) {
        if (!OwnProperties.includes(name)) {
            requireOwnConnections(name);
        }
        put(properties, name, value);
    }

    @Override
    public Connection getConnection() throws SQLException {
        Properties copy = copyOfProperties();
        return wrapped == null ? connect(copy) : wrap(wrapped, wrapped::getConnection, copy);
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        Properties copy = copyOfProperties();
        if (wrapped != null) {
            return wrap(wrapped, () -> wrapped.getConnection(user, password), copy);
        }
        put(copy, "user", user);
        put(copy, "password", password);
        return connect(copy);
    }

    @Override
    public int getLoginTimeout() throws SQLException {
        return wrapped == null ? loginTimeout : wrapped.getLoginTimeout();
    }

    /** With a URL, this takes effect if the real driver has a {@code loginTimeout} property, as pgjdbc does. */
    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        if (wrapped == null) {
            loginTimeout = seconds;
        } else {
            wrapped.setLoginTimeout(seconds);
        }
    }

    @Override
    public @Nullable PrintWriter getLogWriter() throws SQLException {
        return wrapped == null ? logWriter : wrapped.getLogWriter();
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) throws SQLException {
        if (wrapped == null) {
            logWriter = writer;
        } else {
            wrapped.setLogWriter(writer);
        }
    }

    @Override
    public Logger getParentLogger() {
        return new IncrementalDriver().getParentLogger();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (type.isInstance(this)) {
            return type.cast(this);
        }
        if (wrapped == null) {
            throw new SQLException("This data source connects to a URL and wraps no " + type.getName() + ".", "42809");
        }
        return type.isInstance(wrapped) ? type.cast(wrapped) : wrapped.unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) throws SQLException {
        return type.isInstance(this) || (wrapped != null && (type.isInstance(wrapped) || wrapped.isWrapperFor(type)));
    }

    private static Connection wrap(DataSource source, Opener opener, Properties own) throws SQLException {
        Opener forRefreshes = RefreshLogin.of(own)
                .<Opener>map(login -> () -> source.getConnection(login.user(), login.password()))
                .orElse(opener);
        return Proxies.wrap(opener.open(), own, forRefreshes);
    }

    private Connection connect(Properties login) throws SQLException {
        if (url == null) {
            throw new BadSettings("This IncrementalDataSource has no URL. Call setUrl first.");
        }
        Target target = Target.of(url, login);
        if (loginTimeout > 0 && Arrays.stream(target.propertyInfo()).anyMatch(it -> it.name.equals(LOGIN_TIMEOUT))) {
            target.realProperties.putIfAbsent(LOGIN_TIMEOUT, Integer.toString(loginTimeout));
        }
        return target.connect();
    }

    private Properties copyOfProperties() throws SQLException {
        OwnProperties.check(properties);
        return (Properties) properties.clone();
    }

    private void requireOwnConnections(String setting) {
        if (wrapped != null) {
            throw new IllegalStateException(
                    "Set " + setting + " on the wrapped DataSource, which makes the connections.");
        }
    }

    private static void put(Properties properties, String name, @Nullable String value) {
        if (value == null) {
            properties.remove(name);
        } else {
            properties.setProperty(name, value);
        }
    }
}

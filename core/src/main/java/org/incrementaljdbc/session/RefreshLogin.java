package org.incrementaljdbc.session;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The login for refreshes, where the connection's own may only read. */
public record RefreshLogin(String user, @Nullable String password) {
    public static final String USER = "incremental.refresh.user";
    public static final String PASSWORD = "incremental.refresh.password";

    private static final Pattern LOGIN_IN_URL =
            Pattern.compile("(?i)(?<=[?&])(user|password)=[^&]*&?|;(user|password)=[^;]*");

    public static Optional<RefreshLogin> of(Properties properties) {
        return Optional.ofNullable(properties.getProperty(USER))
                .map(user -> new RefreshLogin(user, properties.getProperty(PASSWORD)));
    }

    /** Connects with this login in place of the one that the URL or the properties give. */
    public Connection connect(String realUrl, Properties given) throws SQLException {
        Properties properties = new Properties();
        given.stringPropertyNames().forEach(name -> properties.setProperty(name, given.getProperty(name)));
        properties.setProperty("user", user);
        properties.compute("password", (same, old) -> password);
        return RealDrivers.connect(LOGIN_IN_URL.matcher(realUrl).replaceAll(""), properties);
    }

    @Override
    public String toString() {
        return user;
    }
}

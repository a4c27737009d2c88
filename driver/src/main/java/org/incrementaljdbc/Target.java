package org.incrementaljdbc;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.proxy.Proxies;
import org.incrementaljdbc.session.BadSettings;
import org.incrementaljdbc.session.Opener;
import org.incrementaljdbc.session.RealDrivers;
import org.incrementaljdbc.session.RefreshLogin;
import org.jspecify.annotations.Nullable;

/** A URL and properties, divided between the real driver and us. Both may hold passwords, so neither is ever shown. */
final class Target {

    private static final String URL_PREFIX = "jdbc:incremental:";

    /** Drivers write {@code ?a=1&b=2}, with percent-encoded values, or {@code ;a=1;b=2}, with plain ones. */
    private static final Pattern OWN_PARAMETER =
            Pattern.compile("(?i)(?<=[?&])(incremental\\.[^&]*)&?|;(incremental\\.[^;]*)");

    final String realUrl;
    final Properties realProperties;
    final Properties ownProperties = new Properties();

    private Target(String url, Properties given) throws SQLException {
        // What the caller gave as a default stays one: drivers that list their properties do not see defaults.
        Properties defaults = new Properties();
        realProperties = new Properties(defaults);
        for (String name : given.stringPropertyNames()) {
            if (!given.containsKey(name)) {
                (OwnProperties.includes(name) ? ownProperties : defaults).setProperty(name, given.getProperty(name));
            }
        }
        given.forEach((name, value) -> {
            if (OwnProperties.includes(name)) {
                ownProperties.put(name, value.toString());
            } else {
                realProperties.put(name, value);
            }
        });
        realUrl = takeOwnParameters(hasPrefix(url) ? "jdbc:" + url.substring(URL_PREFIX.length()) : url);
    }

    /** Takes our URL or the real one. The caller's properties are left as they are. */
    static Target of(String url, @Nullable Properties properties) throws SQLException {
        return new Target(url, properties == null ? new Properties() : properties);
    }

    static boolean hasPrefix(String url) {
        return url.regionMatches(true, 0, URL_PREFIX, 0, URL_PREFIX.length());
    }

    Connection connect() throws SQLException {
        OwnProperties.check(ownProperties);
        Opener opener = () -> RealDrivers.connect(realUrl, realProperties);
        Opener forRefreshes = RefreshLogin.of(ownProperties)
                .<Opener>map(login -> () -> login.connect(realUrl, realProperties))
                .orElse(opener);
        return Proxies.wrap(opener.open(), ownProperties, forRefreshes);
    }

    DriverPropertyInfo[] propertyInfo() throws SQLException {
        return RealDrivers.find(realUrl).getPropertyInfo(realUrl, realProperties);
    }

    private String takeOwnParameters(String url) throws SQLException {
        StringBuilder rest = new StringBuilder();
        boolean tookTheEnd = false;
        Matcher parameter = OWN_PARAMETER.matcher(url);
        while (parameter.find()) {
            boolean encoded = parameter.group(1) != null;
            String[] nameAndValue = parameter.group(encoded ? 1 : 2).split("=", 2);
            String value = nameAndValue.length > 1 ? nameAndValue[1] : "";
            ownProperties.setProperty(nameAndValue[0], encoded ? decode(nameAndValue[0], value) : value);
            parameter.appendReplacement(rest, "");
            tookTheEnd = encoded && parameter.end() == url.length();
        }
        parameter.appendTail(rest);
        return rest.substring(0, rest.length() - (tookTheEnd ? 1 : 0));
    }

    @SuppressWarnings("UnusedException") // The decoder's message quotes the value.
    private static String decode(String name, String value) throws SQLException {
        try {
            return URLDecoder.decode(value, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new BadSettings("The URL's value for " + name + " has a stray %. Write it as %25.");
        }
    }
}

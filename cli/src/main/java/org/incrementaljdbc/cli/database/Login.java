package org.incrementaljdbc.cli.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;

/** A URL with our prefix, and properties. Both may hold passwords, so neither is ever shown. */
public final class Login {
    private static final String PASSWORD = "password";
    private static final String OURS = "jdbc:incremental:";
    private static final Pattern PREFIX = Pattern.compile("^(jdbc:)?(incremental:)?", Pattern.CASE_INSENSITIVE);

    /** As in psql's URLs, which JDBC drivers would take for a host and a port and quote in their errors. */
    private static final Pattern USER_INFO = Pattern.compile("([\\w:-]+://)([^/?:@]+)(?::([^/?]*))?@(.*)");

    private static final Pattern DUCKDB_FILE =
            Pattern.compile(OURS + "duckdb:(?!memory:|:memory:|\\w{2,}:|~)([^;?]+)([;?].*)?");

    final String url;
    final Properties properties = new Properties();

    /** Takes the database's own URL or ours, with or without {@code jdbc:}. */
    public Login(String given, Properties others) throws Failure {
        String bare = PREFIX.matcher(given.strip()).replaceFirst("").replaceFirst("^postgres:", "postgresql:");
        if (bare.startsWith("postgresql:")) {
            properties.setProperty("ApplicationName", "incremental");
            properties.setProperty("tcpKeepAlive", "true");
        }
        properties.putAll(others);
        url = OURS + takeUserInfo(bare);
    }

    /** Takes psql's variables for what a PostgreSQL URL and its properties leave open. */
    public void fallBackOnPostgres(Optional<String> user, Optional<String> password) {
        if (url.startsWith(OURS + "postgresql:")) {
            user.ifPresent(name -> properties.putIfAbsent("user", name));
            password.filter(any -> !hasPassword()).ifPresent(this::setPassword);
        }
    }

    /** The file of a DuckDB database, which connecting would create. */
    Optional<Path> duckDbFile() {
        return Optional.of(DUCKDB_FILE.matcher(url)).filter(Matcher::matches).map(file -> Path.of(file.group(1)));
    }

    boolean hasPassword() {
        return properties.containsKey(PASSWORD) || url.toLowerCase(Locale.ROOT).contains(PASSWORD + "=");
    }

    void setPassword(String password) {
        properties.setProperty(PASSWORD, password);
    }

    private String takeUserInfo(String bare) throws Failure {
        Matcher parts = USER_INFO.matcher(bare);
        if (!parts.matches()) {
            return bare;
        }
        properties.setProperty("user", decode(parts.group(2)));
        if (parts.group(3) != null) {
            setPassword(decode(parts.group(3)));
        }
        return parts.group(1) + parts.group(4);
    }

    @SuppressWarnings("UnusedException") // The decoder's message quotes the value.
    private static String decode(String text) throws Failure {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Failure(Exit.MISUSED, "the URL's user or password has a stray %. Write it as %25");
        }
    }
}

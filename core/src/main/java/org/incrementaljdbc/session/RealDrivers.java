package org.incrementaljdbc.session;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the real driver for a URL. Desktop tools load drivers in a class loader of their own and never tell {@link
 * DriverManager}, so that is asked last.
 */
public final class RealDrivers {

    private static final Pattern SUBPROTOCOL = Pattern.compile("jdbc:([\\w-]+):");

    private static final Map<String, String> ARTIFACTS = Map.of(
            "postgresql",
            "org.postgresql:postgresql",
            "duckdb",
            "org.duckdb:duckdb_jdbc",
            "mariadb",
            "org.mariadb.jdbc:mariadb-java-client",
            "mysql",
            "com.mysql:mysql-connector-j",
            "h2",
            "com.h2database:h2",
            "trino",
            "io.trino:trino-jdbc",
            "hive2",
            "org.apache.hive:hive-jdbc");

    /** Only these are kept: a driver from a context loader would keep its application from being unloaded. */
    private static final Iterable<Driver> BESIDE_US = new DeclaredDrivers(RealDrivers.class.getClassLoader());

    private static final List<Supplier<Iterable<Driver>>> SEARCH_ORDER = List.of(
            () -> BESIDE_US,
            () -> new DeclaredDrivers(Thread.currentThread().getContextClassLoader()),
            () -> DriverManager.drivers().toList());

    private RealDrivers() {}

    public static Connection connect(String realUrl, Properties properties) throws SQLException {
        Connection real = find(realUrl).connect(realUrl, properties);
        if (real == null) {
            throw new BadSettings("The real driver accepted the URL but gave no connection.");
        }
        return real;
    }

    public static Driver find(String realUrl) throws SQLException {
        List<String> asked = new ArrayList<>();
        for (Supplier<Iterable<Driver>> place : SEARCH_ORDER) {
            for (Driver driver : place.get()) {
                // pgjdbc logs each URL that it turns down, with any password.
                boolean foreign = driver.getClass().getName().equals("org.postgresql.Driver")
                        && !realUrl.startsWith("jdbc:postgresql:");
                if (!foreign && driver.acceptsURL(realUrl)) {
                    return driver;
                }
                asked.add(driver.getClass().getName());
            }
        }
        throw new BadSettings(whyNot(realUrl, asked));
    }

    private static String whyNot(String realUrl, List<String> asked) {
        Matcher matcher = SUBPROTOCOL.matcher(realUrl);
        if (!matcher.lookingAt() || matcher.group(1).equalsIgnoreCase("jdbc")) {
            return "The URL must be jdbc:incremental: and then the real URL without its jdbc:, "
                    + "such as jdbc:incremental:postgresql://host/database.";
        }
        String subprotocol = matcher.group(1);
        return asked.stream()
                .filter(className -> className.contains("." + subprotocol + "."))
                .findFirst()
                .map(className -> className + " does not accept the rest of the URL. Check its host, port and "
                        + "parameters; it is not shown here because it may hold a password.")
                .orElse("No driver was found for jdbc:" + subprotocol + ": URLs. Put the jar of "
                        + ARTIFACTS.getOrDefault(subprotocol, "that database's JDBC driver")
                        + " on the class path, beside incremental-jdbc.");
    }
}

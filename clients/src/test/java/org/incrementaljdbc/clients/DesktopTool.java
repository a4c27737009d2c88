package org.incrementaljdbc.clients;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Uses the all-in-one jar as DBeaver and Tableau do: from a class loader of its own, by class name, with no
 * DriverManager and no slf4j. It runs in a JVM of its own and prints what it sees, a fact per line.
 */
final class DesktopTool {

    private static final String THREADS_OF_PGJDBC = "PostgreSQL-JDBC.*|Cleaner-0";

    private static final class JarLoader extends URLClassLoader {
        final Set<String> loaded = ConcurrentHashMap.newKeySet();

        JarLoader(URL... jars) {
            super(jars, ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
        }
    }

    private DesktopTool() {}

    /** Takes our jar, the real driver's jar and a URL. */
    public static void main(String[] arguments) throws Exception {
        URL ours = Path.of(arguments[0]).toUri().toURL();
        URL real = Path.of(arguments[1]).toUri().toURL();
        String url = arguments[2];
        Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();

        JarLoader loader = new JarLoader(ours, real);
        try (Connection connection = driver(loader).connect(url, new Properties());
                Statement statement = connection.createStatement()) {
            print("methods not forwarded", notForwarded(connection));
            print("parser loaded by other SQL", loader.loaded.stream().anyMatch(name -> name.contains("jsqlparser")));
            print("created", statement.executeUpdate(ShopTestBase.CREATE));
            statement.executeUpdate(ShopTestBase.ADD_ORDER);
            statement.setQueryTimeout(60);
            print("refreshed", statement.executeUpdate(ShopTestBase.REFRESH));
            print("metadata differences", metadataDifferences(connection));
        }
        print(
                "log goes to",
                loader.loadClass("org.incrementaljdbc.shaded.slf4j.LoggerFactory")
                        .getMethod("getILoggerFactory")
                        .invoke(null)
                        .getClass()
                        .getSimpleName());
        print(
                "threads left",
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> !threadsBefore.contains(thread))
                        .map(Thread::getName)
                        .filter(name -> !name.matches(THREADS_OF_PGJDBC))
                        .toList());

        Driver alone = driver(new JarLoader(ours));
        try {
            alone.connect(url, new Properties()).close();
        } catch (SQLException e) {
            print("without the real driver", e.getMessage());
        }
        Thread.currentThread().setContextClassLoader(new JarLoader(real));
        try (Connection connection = alone.connect(url, new Properties())) {
            print("through the context loader", connection.createStatement().executeUpdate(ShopTestBase.REFRESH));
        }
    }

    private static Driver driver(ClassLoader loader) throws ReflectiveOperationException {
        return loader.loadClass(ShopTestBase.DRIVER)
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
    }

    /** Any method that this JDK's JDBC has, and that a wrapper leaves abstract or to its default. */
    private static List<Method> notForwarded(Connection connection) throws SQLException {
        Statement statement = connection.createStatement();
        return Stream.of(
                        connection,
                        connection.getMetaData(),
                        statement,
                        statement.executeQuery("TABLE orders"),
                        connection.prepareStatement("SELECT 1"),
                        connection.prepareCall("SELECT 1"))
                .flatMap(wrapper -> Arrays.stream(wrapper.getClass().getMethods()))
                .filter(method -> method.getDeclaringClass().isInterface())
                .toList();
    }

    /** Browses as a navigator tree does, through the wrapper and through the real connection inside it. */
    private static List<String> metadataDifferences(Connection connection) throws Exception {
        Class<?> realClass = connection.getClass().getClassLoader().loadClass("org.postgresql.jdbc.PgConnection");
        connection.setReadOnly(true);
        List<String> differences = new ArrayList<>(browse(connection));
        List<String> real = browse((Connection) connection.unwrap(realClass));
        print("columns browsed", differences.stream().anyMatch(cell -> cell.equals("updated_at")));
        return differences.equals(real) ? List.of() : differences;
    }

    private static List<String> browse(Connection connection) throws SQLException {
        DatabaseMetaData metaData = connection.getMetaData();
        String schema = connection.getSchema();
        List<String> cells = new ArrayList<>(List.of(metaData.getURL(), String.valueOf(metaData.isReadOnly())));
        for (ResultSet rows : List.of(
                metaData.getCatalogs(),
                metaData.getSchemas(null, schema),
                metaData.getTables(null, schema, "%", null),
                metaData.getColumns(null, schema, "%", "%"),
                metaData.getPrimaryKeys(null, schema, "orders"),
                metaData.getIndexInfo(null, schema, "open_orders", false, true))) {
            while (rows.next()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    cells.add(String.valueOf(rows.getString(column)));
                }
            }
        }
        return cells;
    }

    private static void print(String fact, Object value) {
        System.out.println(fact + ": " + value);
    }
}

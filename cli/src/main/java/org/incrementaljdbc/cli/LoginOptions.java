package org.incrementaljdbc.cli;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Login;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the database is and how to log in: from options, then the environment, then a file. */
final class LoginOptions {
    private static final Pattern SOURCE_VARIABLE = Pattern.compile("INCREMENTAL_SOURCE_(.+)_(URL|USER|PASSWORD)");

    @Option(
            names = "--url",
            paramLabel = "URL",
            order = 50,
            description = "The JDBC URL, with or without incremental: in it. Default: INCREMENTAL_URL.")
    private @Nullable String url;

    @Option(
            names = {"-U", "--user"},
            paramLabel = "NAME",
            order = 51,
            description = "Default: INCREMENTAL_USER. The password comes from INCREMENTAL_PASSWORD, or is asked for.")
    private @Nullable String user;

    /** Known only so that its value is not echoed as an unknown argument. */
    @Option(
            names = {"-p", "--password"},
            arity = "0..1",
            hidden = true)
    private @Nullable String password;

    @Option(
            names = "--properties",
            paramLabel = "FILE",
            order = 52,
            description = "Connection properties: url, password, incremental.* and the real driver's.")
    private @Nullable Path file;

    @Option(
            names = "--driver",
            paramLabel = "JAR",
            order = 53,
            description = "Another database's JDBC driver. May be repeated. Default: INCREMENTAL_DRIVERS.")
    private List<Path> drivers = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            order = 54,
            converter = TimeConverter.class,
            description = "Cancel a statement that takes longer, such as 90s or 10m.")
    private Duration timeout = Duration.ZERO;

    Connector connector(Surroundings around, Screen screen) throws Failure {
        Login login = login(around);
        loadDrivers(around);
        return new Connector(login, timeout, around.terminal(), screen, around.stop());
    }

    private Login login(Surroundings around) throws Failure {
        if (password != null) {
            throw new Failure(
                    Exit.MISUSED, "other users can read a command line, so put the password in INCREMENTAL_PASSWORD");
        }
        Properties properties = file == null ? new Properties() : load(file);
        around.environment().keySet().stream()
                .map(SOURCE_VARIABLE::matcher)
                .filter(Matcher::matches)
                .forEach(source -> around.variable(source.group())
                        .ifPresent(value -> properties.setProperty(propertyFor(source), value)));
        around.variable("INCREMENTAL_PASSWORD").ifPresent(value -> properties.setProperty("password", value));
        Optional.ofNullable(user)
                .or(() -> around.variable("INCREMENTAL_USER"))
                .ifPresent(value -> properties.setProperty("user", value));
        Optional<String> inFile = Optional.ofNullable((String) properties.remove("url"));
        String chosen = Optional.ofNullable(url)
                .or(() -> around.variable("INCREMENTAL_URL"))
                .or(() -> inFile)
                .orElseThrow(() -> new Failure(
                        Exit.MISUSED,
                        "give the database as --url or INCREMENTAL_URL, such as jdbc:postgresql://host/shop"));
        if (chosen.strip().matches("[\"'].*")) {
            throw new Failure(
                    Exit.MISUSED,
                    "the URL has quotes around it, which a properties file or a variable takes as part of it. Remove them");
        }
        Login login = new Login(chosen, properties);
        login.fallBackOnPostgres(around.variable("PGUSER"), around.variable("PGPASSWORD"));
        return login;
    }

    private static String propertyFor(Matcher variable) {
        return ("incremental.source." + variable.group(1) + "." + variable.group(2)).toLowerCase(Locale.ROOT);
    }

    private static Properties load(Path file) throws Failure {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Files.readString(file).replaceFirst("^\\uFEFF", "")));
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        } catch (IllegalArgumentException e) {
            throw new Failure(Exit.MISUSED, "cannot read " + file + ": a backslash must be written twice", e);
        }
        return properties;
    }

    /** The driver looks for the real one in the context's class loader too. */
    private void loadDrivers(Surroundings around) throws Failure {
        List<Path> jars = drivers.isEmpty()
                ? around.variable("INCREMENTAL_DRIVERS").stream()
                        .flatMap(Pattern.compile(File.pathSeparator)::splitAsStream)
                        .filter(jar -> !jar.isEmpty())
                        .map(Path::of)
                        .toList()
                : drivers;
        List<URL> urls = new ArrayList<>();
        for (Path jar : jars) {
            // A class loader would pass over a missing or broken jar in silence.
            try {
                new JarFile(jar.toFile()).close();
                urls.add(jar.toUri().toURL());
            } catch (IOException e) {
                throw Failure.cannot("load the driver", jar, e);
            }
        }
        if (!urls.isEmpty()) {
            Thread.currentThread()
                    .setContextClassLoader(
                            new URLClassLoader(urls.toArray(URL[]::new), LoginOptions.class.getClassLoader()));
        }
    }
}

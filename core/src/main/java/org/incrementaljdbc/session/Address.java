package org.incrementaljdbc.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.incrementaljdbc.error.Problem;
import org.jspecify.annotations.Nullable;

/** Where a source database is, and its login. Nothing here is ever shown or stored. */
final class Address {
    private static final Pattern SECRET =
            Pattern.compile("(?i)[?&;,(]([\\w.]*(?:pass|pwd|secret|token|key)\\w*)=([^&;]*)");

    /** The drivers take {@code ann:secret@host} for a host and a port, and say so in their errors and logs. */
    private static final Pattern LOGIN_BEFORE_HOST =
            Pattern.compile("^[^?;]*?//(?:[^/?;]*@|[^/?;:\\[(]*:(?!\\d*(?:[/?;,]|$)))");

    private static final Pattern PGJDBC_PASSWORD = Pattern.compile("(?<=[?&])((?:ssl)?password)=([^&]*)&?");

    private final String name;
    private final String url;
    private final @Nullable String user;
    private final @Nullable String password;

    Address(String name, String url, @Nullable String user, @Nullable String password) {
        this.name = name;
        this.url = url.replaceFirst("(?i)^jdbc:incremental:", "jdbc:");
        this.user = user;
        this.password = password;
    }

    String name() {
        return name;
    }

    Connection connect() throws SQLException {
        if (!url.startsWith("jdbc:")) {
            throw Problem.BAD_SOURCE_URL.with(name, "is no JDBC URL, such as jdbc:postgresql://host/database");
        } else if (LOGIN_BEFORE_HOST.matcher(url).find()) {
            throw Problem.BAD_SOURCE_URL.with(
                    name,
                    "has a login before its host, or a port that is no number. The login goes in .user and .password");
        }
        Properties properties = new Properties();
        Optional.ofNullable(user).ifPresent(value -> properties.setProperty("user", value));
        Optional.ofNullable(password).ifPresent(value -> properties.setProperty("password", value));

        try {
            // pgjdbc logs its URL.
            return RealDrivers.connect(
                    url.startsWith("jdbc:postgresql:") ? takePasswords(properties) : url, properties);
        } catch (RuntimeException e) {
            throw new SQLException(e.toString(), "08001", e);
        }
    }

    private String takePasswords(Properties into) {
        return PGJDBC_PASSWORD.matcher(url).replaceAll(parameter -> {
            into.setProperty(parameter.group(1), decoded(parameter.group(2)));
            return "";
        });
    }

    /** A driver's message without the URL or any secret. */
    String censor(String message) {
        List<String> secrets = new ArrayList<>(List.of(url, requireNonNullElse(password, "")));
        SECRET.matcher(url)
                .results()
                .forEach(parameter -> Collections.addAll(secrets, parameter.group(2), decoded(parameter.group(2))));
        return message.replaceAll(
                secrets.stream()
                        .filter(secret -> !secret.isEmpty() && !secret.matches("true|false"))
                        .sorted(Comparator.comparing(String::length).reversed())
                        .map(Pattern::quote)
                        .collect(joining("|", "(?!)|", "")),
                "***");
    }

    /** A stray % stands for itself. */
    private static String decoded(String value) {
        return URLDecoder.decode(value.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}

package org.incrementaljdbc.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.incrementaljdbc.error.Problem;
import org.jspecify.annotations.Nullable;

/** The other databases that the {@code incremental.source.NAME.*} properties name. */
public final class Remotes {
    public static final Pattern PROPERTY = Pattern.compile("incremental\\.source\\.(.+)\\.(url|user|password)");

    static final Remotes NONE = new Remotes(new Properties());

    private final Properties properties;

    public Remotes(Properties properties) {
        this.properties = properties;
    }

    /** The name as the properties spell it. With none given, that of the only source. */
    public String resolve(@Nullable String name) {
        List<String> names = properties.stringPropertyNames().stream()
                .map(PROPERTY::matcher)
                .filter(property -> property.matches() && property.group(2).equals("url"))
                .map(property -> property.group(1))
                .sorted()
                .toList();
        String all = String.join(", ", names);
        // An engine may have folded the letter case of an unquoted name.
        List<String> meant = names.stream()
                .filter(other ->
                        name == null || (names.contains(name) ? other.equals(name) : other.equalsIgnoreCase(name)))
                .toList();
        if (meant.size() == 1) {
            return meant.get(0);
        }
        throw name != null || names.isEmpty()
                ? Problem.NO_CONNECTION.with(
                        requireNonNullElse(name, "NAME"), names.isEmpty() ? "" : ", or name one of " + all)
                : Problem.WHICH_CONNECTION.with(all);
    }

    Address address(String name) {
        String prefix = "incremental.source." + name;
        return new Address(
                name,
                requireNonNull(properties.getProperty(prefix + ".url")).strip(),
                properties.getProperty(prefix + ".user"),
                properties.getProperty(prefix + ".password"));
    }
}

package org.incrementaljdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.lag.LagWatch;
import org.incrementaljdbc.session.BadSettings;
import org.incrementaljdbc.session.RefreshLogin;
import org.incrementaljdbc.session.Remotes;
import org.incrementaljdbc.session.TableDefaults;
import org.incrementaljdbc.syntax.Spelling;

/** The {@code incremental.*} properties. One that would do nothing is refused. */
final class OwnProperties {
    private static final String PREFIX = "incremental.";
    private static final Map<String, List<String>> CHOICES = Map.of(
            LagWatch.PROPERTY, List.of("true", "false"),
            TableDefaults.REFRESH_MODE, List.of("auto", "incremental"),
            TableDefaults.TRACKING, List.of("compare"));
    private static final List<String> FREE_TEXT = List.of(RefreshLogin.USER, RefreshLogin.PASSWORD);
    private static final Pattern SOURCE_NAME = Pattern.compile("(?i)incremental\\.[^.]+\\.([^.]+).*");

    private OwnProperties() {}

    /** In any letter case, so that a misspelt one is refused here, and not passed on with its password. */
    static boolean includes(Object name) {
        return name instanceof String text && text.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    static void check(Properties properties) throws SQLException {
        for (String name : new TreeSet<>(properties.stringPropertyNames())) {
            List<String> choices = CHOICES.get(name);
            if (choices != null) {
                if (choices.stream().noneMatch(properties.getProperty(name)::equalsIgnoreCase)) {
                    // The value is not shown: with a wrong separator, the rest of the URL is part of it.
                    throw new BadSettings(Problem.BAD_VALUE.with(name, "that", String.join(" or ", choices)));
                }
            } else if (name.equals(LagWatch.WAIT)) {
                if (!properties.getProperty(name).matches("\\d{1,6}(\\.\\d{1,3})?")) {
                    throw new BadSettings(Problem.BAD_VALUE.with(name, "that", "a number of seconds"));
                }
            } else if (name.equals(RefreshLogin.PASSWORD)
                    && RefreshLogin.of(properties).isEmpty()) {
                throw new BadSettings(name + " needs " + RefreshLogin.USER + " beside it.");
            } else if (includes(name)
                    && !FREE_TEXT.contains(name)
                    && !Remotes.PROPERTY.matcher(name).matches()) {
                // Where the = is missing, the value is part of the name.
                String shown = name.replaceFirst("(?s)((?<=password)|(?<=url)|[^\\w.-]).*", "");
                throw new BadSettings(Problem.UNKNOWN_PROPERTY.with(shown, nearest(shown)));
            }
        }
    }

    private static String nearest(String name) {
        Matcher source = SOURCE_NAME.matcher(name);
        String prefix = "incremental.source."
                + (source.matches() && !source.group(1).matches("url|user|password") ? source.group(1) : "NAME");
        return Spelling.nearest(
                name,
                Stream.concat(
                                CHOICES.keySet().stream().sorted(),
                                Stream.of(
                                        LagWatch.WAIT,
                                        RefreshLogin.USER,
                                        RefreshLogin.PASSWORD,
                                        prefix + ".url",
                                        prefix + ".user",
                                        prefix + ".password"))
                        .toList());
    }
}

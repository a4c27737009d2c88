package org.incrementaljdbc.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.incrementaljdbc.benchmarks.race.Goal;
import org.incrementaljdbc.benchmarks.race.QueryRace;
import org.incrementaljdbc.benchmarks.race.Scenario;
import org.incrementaljdbc.benchmarks.race.Track;
import org.incrementaljdbc.workload.PublishedQuery;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Sources;

/**
 * The queries of a script beside this class, each as a table with no options beside its rebuild, on PostgreSQL. A section starts
 * with a line such as {@code -- query NAME}, {@code -- sources} or {@code -- change}. A query may have its own
 * {@code -- change NAME}. {@code :rows} stands for the size, {@code :step} for the distance between changed rows, and
 * {@code :round} for a number that grows with each change.
 */
final class Scripted {
    private final Course course;
    private final Map<String, String> sections = new LinkedHashMap<>();
    private long rounds;

    Scripted(Course course, String script) {
        this.course = course;
        try (InputStream file = requireNonNull(Scripted.class.getResourceAsStream(script))) {
            Pattern.compile("(?m)^-- (?=sources|change|query)")
                    .splitAsStream(new String(file.readAllBytes(), StandardCharsets.UTF_8))
                    .skip(1)
                    .map(section -> section.split("\\R", 2))
                    .forEach(parts -> sections.put(parts[0], parts[1].strip()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Scenario> scenarios(Goal goal) {
        return sections.keySet().stream()
                .filter(title -> title.startsWith("query ") && course.isPostgres())
                .map(title -> new PublishedQuery(
                        title.substring("query ".length()), statements(title).get(0)))
                .<Scenario>map(query -> new QueryRace(
                        query, course.orders(), track -> load(track, query.name()), course.driver(""), goal))
                .toList();
    }

    private QueryRace.Data load(Track track, String query) throws SQLException {
        Sandbox sandbox = track.scripted(statements("sources"));
        return new QueryRace.Data(new Sources(sandbox), () -> {
            rounds++;
            sandbox.transact(statements(sections.containsKey("change " + query) ? "change " + query : "change"));
        });
    }

    private List<String> statements(String section) {
        return List.of(requireNonNull(sections.get(section))
                .replace(":rows", Long.toString(course.orders()))
                .replace(":step", Long.toString(Math.round(3 / course.share())))
                .replace(":round", Long.toString(rounds))
                .split(";\\s*\\R"));
    }
}

package org.incrementaljdbc.engine.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Classifies DuckDB's functions. A macro is what its body makes it. */
record DuckDbRoutines(Session session) {
    private static final int MAX_MACRO_DEPTH = 8;

    /** A name that is also a table function, like range, is that only in FROM. */
    private static final String OVERLOADS = """
            SELECT DISTINCT lower(function_name), function_type, coalesce(stability, 'CONSISTENT') = 'CONSISTENT', internal, macro_definition, parameters::varchar
            FROM duckdb_functions() WHERE list_contains(string_split(?, chr(1)), lower(function_name)) AND function_type IN ('scalar', 'aggregate', 'window', 'macro')
            ORDER BY ALL""";

    /** The catalog calls these consistent, or does not list them. */
    private static final Pattern UNSTABLE =
            Pattern.compile("current_\\w+|localtime(stamp)?|session_user|user|get_current_\\w+");

    private static final Set<String> SET_RETURNING = Set.of("unnest", "unlist");

    private record Overload(
            String name,
            String type,
            boolean consistent,
            boolean builtIn,
            @Nullable String body,
            String parameters) {}

    Map<TableName, Routine> named(Set<TableName> names) {
        Function<TableName, String> bare = name -> LexicalRules.DUCKDB.canonical(name.name());
        Map<String, Routine> routines = named(
                names.stream()
                        .map(bare)
                        .filter(name -> name.matches("(?s).*\\w.*"))
                        .collect(toSet()),
                0);
        Map<TableName, Routine> found = new HashMap<>();
        // In x.lower(), what looks like a schema is the first argument.
        names.stream()
                .filter(name -> routines.containsKey(bare.apply(name)))
                .filter(name -> name.schema().isEmpty()
                        || name.schema().get().text().equals("main")
                        || !requireNonNull(routines.get(bare.apply(name)))
                                .version()
                                .isEmpty())
                .forEach(name -> found.put(name, routines.get(bare.apply(name))));
        return found;
    }

    private Map<String, Routine> named(Set<String> names, int depth) {
        Map<String, Routine> routines = new HashMap<>();
        if (names.isEmpty()) {
            return routines;
        }
        List<Overload> overloads = session.query(
                OVERLOADS,
                row -> new Overload(
                        row.getString(1),
                        row.getString(2),
                        row.getBoolean(3),
                        row.getBoolean(4),
                        row.getString(5),
                        row.getString(6)),
                String.join("\1", names));
        for (Overload overload : overloads) {
            boolean consistent =
                    overload.consistent() && !UNSTABLE.matcher(overload.name()).matches();
            Routine.Kind kind =
                    overload.type().matches("aggregate|window") ? Routine.Kind.AGGREGATE : Routine.Kind.SCALAR;
            Routine routine = new Routine(
                    kind,
                    consistent,
                    overload.builtIn()
                            ? ""
                            : Helpers.digest(overload.name() + overload.parameters() + overload.body()));
            routines.merge(
                    overload.name(),
                    overload.body() == null ? routine : macro(routine, overload.body(), depth),
                    Routine::with);
        }
        names.stream()
                .filter(SET_RETURNING::contains)
                .forEach(name -> routines.put(name, new Routine(Routine.Kind.SET_RETURNING, true, "")));
        return routines;
    }

    private Routine macro(Routine macro, String body, int depth) {
        Tokens tokens = Tokens.of(body, LexicalRules.DUCKDB);
        boolean opaque = tokens.stream()
                .anyMatch(token -> token.is("select")
                        || token.is("over")
                        || (token.isName() && UNSTABLE.matcher(token.lower()).matches()));
        if (opaque || depth > MAX_MACRO_DEPTH) {
            return new Routine(Routine.Kind.SCALAR, false, macro.version());
        }
        Set<String> calls = IntStream.range(0, tokens.size())
                .filter(i -> tokens.get(i).isName() && tokens.get(i + 1).is("("))
                .mapToObj(i -> LexicalRules.DUCKDB.canonical(tokens.name(i)))
                .collect(toSet());
        Collection<Routine> called = new TreeMap<>(named(calls, depth + 1)).values();
        return new Routine(
                called.stream()
                        .map(Routine::kind)
                        .filter(kind -> kind != Routine.Kind.SCALAR)
                        .reduce((one, other) -> one == other ? one : Routine.Kind.AMBIGUOUS)
                        .orElse(Routine.Kind.SCALAR),
                macro.immutable() && called.stream().allMatch(Routine::immutable),
                macro.version() + called.stream().map(Routine::version).collect(joining()));
    }
}

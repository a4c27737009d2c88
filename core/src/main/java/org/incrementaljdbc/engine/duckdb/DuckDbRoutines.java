package org.incrementaljdbc.engine.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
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

    private static final int MOST_ANSWERS = 500;

    /** For each connection, answers that held only built-in functions. */
    private static final PerConnection<Map<Question, Map<TableName, Routine>>> BUILT_IN =
            new PerConnection<>(ConcurrentHashMap::new);

    private record Question(String plan, Set<TableName> names) {}

    private record Overload(
            String name,
            String type,
            boolean consistent,
            boolean builtIn,
            @Nullable String body,
            String parameters) {}

    /** Listing the functions takes as long as the rest of a small refresh. While a SELECT's plan stays the same, no macro has taken their names. */
    Map<TableName, Routine> calledBy(String select, Set<TableName> names) {
        if (names.stream().map(DuckDbRoutines::bare).noneMatch(DuckDbRoutines::isWord)) {
            return Map.of();
        }
        Optional<Question> question =
                new DuckDbVersions(session).ofPlan(select).map(plan -> new Question(plan, Set.copyOf(names)));
        Map<Question, Map<TableName, Routine>> answers = BUILT_IN.of(session);
        Map<TableName, Routine> answer = question.map(answers::get).orElseGet(() -> named(names));
        if (answers.size() >= MOST_ANSWERS) {
            answers.clear();
        }
        if (answer.values().stream().allMatch(routine -> routine.version().isEmpty())) {
            question.ifPresent(asked -> answers.put(asked, answer));
        }
        return answer;
    }

    private static String bare(TableName name) {
        return LexicalRules.DUCKDB.canonical(name.name());
    }

    private static boolean isWord(String name) {
        return name.matches("(?s).*\\w.*");
    }

    Map<TableName, Routine> named(Set<TableName> names) {
        Map<String, Routine> routines = named(
                names.stream()
                        .map(DuckDbRoutines::bare)
                        .filter(DuckDbRoutines::isWord)
                        .collect(toSet()),
                0);
        Map<TableName, Routine> found = new HashMap<>();
        // In x.lower(), what looks like a schema is the first argument.
        names.stream()
                .filter(name -> routines.containsKey(bare(name)))
                .filter(name -> name.schema().isEmpty()
                        || name.schema().get().text().equals("main")
                        || !requireNonNull(routines.get(bare(name))).version().isEmpty())
                .forEach(name -> found.put(name, routines.get(bare(name))));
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
        // With one argument, age() counts from today.
        boolean readsClock = IntStream.range(0, tokens.size())
                .anyMatch(i -> tokens.hasAt(i, "age", "(")
                        && tokens.inside(i + 1).items().size() < 2);
        if (opaque || readsClock || depth > MAX_MACRO_DEPTH) {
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

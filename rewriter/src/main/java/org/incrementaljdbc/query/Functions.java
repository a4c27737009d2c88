package org.incrementaljdbc.query;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** The functions and operators that a query calls, and whether each gives the same result every time. */
final class Functions {
    private static final Set<String> CLOCKS =
            Set.of("current_timestamp", "current_date", "current_time", "localtimestamp", "localtime");
    private static final Set<String> SESSION = Set.of(
            "current_user", "session_user", "system_user", "current_role", "current_schema", "current_catalog", "user");
    private static final Set<String> NEVER_FUNCTIONS = Set.of(
            "and", "or", "not", "in", "as", "on", "from", "join", "using", "exists", "over", "where", "select", "by",
            "like", "then", "when", "else");
    private static final Pattern RELATIVE_TIME =
            Pattern.compile("(?i)\\s*(now|today|tomorrow|yesterday)\\b[\\s\\d:.]*");

    private final Catalog catalog;
    private final Map<TableName, Routine> known = new HashMap<>();
    private final Set<TableName> asked = new HashSet<>();

    Functions(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Asks about everything that the text may call, in one go. */
    void learn(Tokens text) {
        Set<TableName> names = new LinkedHashSet<>();
        for (int i = 0; i < text.size(); ) {
            Token token = text.get(i);
            int end = token.isName() ? Names.end(text, i) : i + 1;
            if (token.isName() && text.get(end).is("(") && !token.isAny(NEVER_FUNCTIONS)) {
                names.add(new TableName(Names.parts(text.slice(i, end))));
            } else if (token.kind() == Token.Kind.SYMBOL && !"()[]{},.::".contains(token.text())) {
                names.add(TableName.of(token.text()));
            }
            i = end;
        }
        names.removeAll(asked);
        if (asked.addAll(names)) {
            known.putAll(catalog.routines(names));
        }
    }

    Optional<Routine> named(TableName name) {
        return Optional.ofNullable(known.get(name));
    }

    boolean isFunction(Name name) {
        return known.containsKey(new TableName(List.of(name)));
    }

    /** Changes when one of the user's functions is redefined. */
    String version() {
        return known.values().stream()
                .map(Routine::version)
                .filter(version -> !version.isEmpty())
                .sorted()
                .collect(joining(","));
    }

    /** Whether the word reads the clock or the session though it has no parentheses. */
    static boolean isUnstableWord(Token word) {
        return word.isAny(CLOCKS) || word.isAny(SESSION);
    }

    /** Whether the string would read the clock if taken as a time. */
    static boolean isRelativeTime(Token token) {
        return token.kind() == Token.Kind.STRING
                && RELATIVE_TIME.matcher(token.unquoted()).matches();
    }

    /** Whether the expression is just {@code now()} or {@code current_timestamp}, cast or not. */
    static boolean isWriteTime(Tokens written) {
        Tokens tokens = Names.bare(written);
        int cast = tokens.find(i -> tokens.get(i).is("::") && Outline.typeEnd(tokens, i + 1) == tokens.size());
        if (cast < tokens.size()) {
            return isWriteTime(tokens.slice(0, cast));
        }
        if (tokens.hasAt(0, "cast", "(") && tokens.after(1) == tokens.size()) {
            Tokens inside = tokens.inside(1);
            return isWriteTime(inside.slice(0, inside.find(i -> inside.get(i).is("as"))));
        }
        return tokens.normalised().matches("now \\((?: \\d)? \\)|current_timestamp(?: \\((?: \\d)? \\))?");
    }
}

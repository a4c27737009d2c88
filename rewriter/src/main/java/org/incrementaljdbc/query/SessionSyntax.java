package org.incrementaljdbc.query;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Syntax that reads the clock, the session or the catalog, though it calls no function that the engine says does. */
final class SessionSyntax {
    private static final Set<String> CLOCKS =
            Set.of("current_timestamp", "current_date", "current_time", "localtimestamp", "localtime");
    private static final Set<String> SESSION = Set.of(
            "current_user", "session_user", "system_user", "current_role", "current_schema", "current_catalog", "user");

    /** The real driver rewrites these escapes, so the engine knows no function of their names. */
    private static final Set<String> ESCAPES = Set.of("curdate", "curtime", "database");

    /** A value of one shows as the present name of an object. */
    private static final Pattern OBJECT_TYPE =
            Pattern.compile("reg(class|collation|namespace|oper|operator|proc|procedure|role|type)");

    private static final Pattern RELATIVE = Pattern.compile("(?i)now|today|tomorrow|yesterday");
    private static final Pattern BESIDE_RELATIVE =
            Pattern.compile("(?i)|[ap]m|[tz]|utc|[a-z]{2,3}t|\\w+/[\\w/]+|infinity");
    private static final Pattern OF_TIME = Pattern.compile("(?i).*(date|time|ts(tz)?(multi)?range).*");

    private static final Set<String> CLOCK_CALLS = Set.of(
            "now",
            "transaction_timestamp",
            "statement_timestamp",
            "today",
            "get_current_timestamp",
            "get_current_time",
            "current_localtimestamp",
            "current_localtime",
            "curdate",
            "curtime",
            "utc_timestamp",
            "utc_date",
            "utc_time",
            "unix_timestamp");

    private SessionSyntax() {}

    /** The index after a reading of the clock that starts here and holds still for a statement, or {@code start}. */
    static int clockEnd(Tokens tokens, int start) {
        int name = tokens.hasAt(start, "pg_catalog", ".") ? start + 2 : start;
        Token word = tokens.get(name);
        if (tokens.get(start - 1).is(".") || tokens.get(name + 1).is(".") || tokens.hasAt(start - 2, "{", "fn")) {
            return start;
        } else if (!tokens.get(name + 1).is("(")) {
            return word.isAny(CLOCKS) ? name + 1 : start;
        }
        String arguments = word.isAny(CLOCKS) || word.isAny(CLOCK_CALLS)
                ? tokens.inside(name + 1).text()
                : "none";
        return arguments.matches(word.is("unix_timestamp") ? "" : "\\d?") ? tokens.after(name + 1) : start;
    }

    /** Whether the word reads the clock or the session though it has no parentheses. */
    static boolean isWord(Token word) {
        return word.isAny(CLOCKS) || word.isAny(SESSION);
    }

    /** Whether the call that starts here is unsteady, though others of its name are not or the catalog lacks it. */
    static boolean isCall(Tokens tokens, int name) {
        Token function = tokens.get(name);
        Tokens arguments = tokens.inside(name + 1);
        return (tokens.hasAt(name - 2, "{", "fn") && function.isAny(ESCAPES))
                || (function.is("unix_timestamp") && arguments.isEmpty())
                || (function.is("age") && arguments.items().size() == 1)
                // Only the enums of a source's columns are watched for new labels.
                || (function.lower().matches("enum_(first|last|range\\w*)")
                        && arguments.stream().anyMatch(token -> token.is("::") || token.is("cast")));
    }

    /** The first cast or string in an expression whose value can change while its columns do not. */
    static Optional<String> conversionIn(Tokens tokens, Expr expr) {
        boolean convertsObject = expr.column().isEmpty()
                && expr.refs().stream()
                        .anyMatch(ref -> OBJECT_TYPE
                                .matcher(ref.column().type().family())
                                .matches());
        if (convertsObject
                || anywhere(
                        tokens,
                        i -> isType(tokens, i)
                                && OBJECT_TYPE.matcher(tokens.get(i).lower()).matches())) {
            return Optional.of("a cast that reads the catalog, in " + tokens.text());
        }
        return mayReadClockThroughString(tokens, expr)
                ? Optional.of("a time literal that reads the clock, in " + tokens.text())
                : Optional.empty();
    }

    /** Only the engine knows a string's type, so anything near it that has to do with time counts. */
    private static boolean mayReadClockThroughString(Tokens tokens, Expr expr) {
        return tokens.stream().anyMatch(SessionSyntax::isRelativeTime)
                && (expr.refs().stream()
                                .anyMatch(ref -> OF_TIME.matcher(
                                                ref.column().type().family())
                                        .matches())
                        || anywhere(tokens, i -> speaksOfTime(tokens, i))
                        || (expr.has(Expr.Trait.SUBQUERY) && tokens.contains(i -> isRelativeTime(tokens.get(i)))));
    }

    private static boolean speaksOfTime(Tokens tokens, int index) {
        Token word = tokens.get(index);
        boolean isNoColumn = isType(tokens, index)
                || tokens.get(index + 1).is("(")
                || tokens.get(index + 1).kind() == Token.Kind.STRING;
        return word.kind() == Token.Kind.WORD
                && (word.lower().matches("date|time.*")
                        || (isNoColumn && OF_TIME.matcher(word.text()).matches()));
    }

    /** Such as {@code 'now'}, {@code '12:00 yesterday UTC'} or {@code '[today,)'}. */
    private static boolean isRelativeTime(Token token) {
        return token.kind() == Token.Kind.STRING && isRelativeTime(token.unquoted());
    }

    static boolean isRelativeTime(String text) {
        List<String> words = List.of(text.split("[^\\p{L}/_]+", -1));
        return words.stream().anyMatch(RELATIVE.asMatchPredicate())
                && words.stream().allMatch(RELATIVE.asMatchPredicate().or(BESIDE_RELATIVE.asMatchPredicate()));
    }

    private static boolean isType(Tokens tokens, int index) {
        int start = tokens.hasAt(index - 2, "pg_catalog", ".") ? index - 2 : index;
        return tokens.get(start - 1).is("::") || tokens.get(start - 1).is("as");
    }

    private static boolean anywhere(Tokens tokens, IntPredicate test) {
        return IntStream.range(0, tokens.size()).anyMatch(test);
    }

    /** Whether the expression is just {@code now()} or {@code current_timestamp}, cast or not. */
    static boolean isWriteTime(Tokens written) {
        Tokens tokens = Names.bare(written);
        int cast = tokens.find(i -> tokens.get(i).is("::") && ParsedExpression.typeEnd(tokens, i + 1) == tokens.size());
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

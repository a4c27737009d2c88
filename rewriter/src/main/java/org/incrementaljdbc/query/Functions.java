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
    private static final Set<String> NEVER_FUNCTIONS = Set.of(
            "and", "or", "not", "in", "as", "on", "from", "join", "using", "exists", "over", "where", "select", "by",
            "like", "then", "when", "else");

    /** Words before a parenthesis that a catalog may leave out, and that are known to work on one row at a time. */
    private static final Pattern SYNTAX = Pattern.compile(
            "(try_)?cast|coalesce|nullif|greatest|least|if|ifnull|nvl|try|extract|substr(ing)?|trim|position|overlay|convert|normalize|treat"
                    + "|array|row|struct|map|any|some|all|values|case|distinct|having|union|between|symmetric|is|to|for|at|zone|i?like|rlike|regexp|escape|div|mod|xor|glob"
                    + "|filter|group|rows|range|groups|overlaps|placing|both|leading|trailing|separator|interval|binary|(var)?char(acter)?|varying|decimal|numeric"
                    + "|date(time|_trunc)?|time(stamp)?|year|month|day|hour|minute|second|lower|upper|concat|length|abs|round|floor|ceil|current_timezone"
                    + "|json(_(array|object|exists|query|value|scalar|serialize))?|xml(concat|element|attributes|forest|parse|pi|root|serialize|exists)");

    private final Catalog catalog;
    private final String select;
    private final Map<TableName, Routine> known = new HashMap<>();
    private final Set<TableName> asked = new HashSet<>();

    Functions(Catalog catalog, String select) {
        this.select = select;
        this.catalog = catalog;
    }

    /** Asks about everything that the text may call, in one go. */
    void learn(Tokens text) {
        Set<TableName> names = new LinkedHashSet<>();
        for (int i = 0; i < text.size(); ) {
            Token token = text.get(i);
            int end = token.isName() ? Names.end(text, i) : i + 1;
            if (token.isName() && text.get(end).is("(") && !token.isAny(NEVER_FUNCTIONS)) {
                names.add(new TableName(text.slice(i, end).names()));
            } else if (Names.startsFields(text, i)) {
                text.slice(i, end).names().forEach(field -> names.add(TableName.of(field.text())));
            } else if (token.kind() == Token.Kind.SYMBOL && !"()[]{},.::".contains(token.text())) {
                names.add(TableName.of(token.text()));
            }
            i = end;
        }
        names.removeAll(asked);
        if (asked.addAll(names)) {
            known.putAll(catalog.routines(names, select));
        }
    }

    Optional<Routine> named(TableName name) {
        return Optional.ofNullable(known.get(name));
    }

    /** Whether a call that the catalog does not list is safe to take for scalar. Any other may be an aggregate. */
    static boolean isSyntax(Token word) {
        return word.isAny(NEVER_FUNCTIONS) || SYNTAX.matcher(word.lower()).matches();
    }

    boolean isFunction(Name name) {
        return known.containsKey(new TableName(List.of(name)));
    }

    boolean isUsers(Name name) {
        return named(TableName.of(name.text()))
                .filter(routine -> !routine.version().isEmpty())
                .isPresent();
    }

    /** Changes when one of the user's functions is redefined. */
    String version() {
        return known.values().stream()
                .map(Routine::version)
                .filter(version -> !version.isEmpty())
                .sorted()
                .collect(joining(","));
    }
}

package org.incrementaljdbc.query;

import java.util.Set;
import org.incrementaljdbc.syntax.Tokens;

/** Small questions about names and brackets in a run of tokens. */
final class Names {
    private static final Set<String> QUERY_STARTS = Set.of("select", "with", "values", "from", "table");
    private static final Set<String> AFTER_QUERY = Set.of("union", "intersect", "except", "order", "limit");

    private Names() {}

    /** The index after the dotted name that starts here. A closing {@code .*} is part of it. */
    static int end(Tokens tokens, int start) {
        int end = start + 1;
        while (tokens.get(end).is(".")
                && (tokens.get(end + 1).isName() || tokens.get(end + 1).is("*"))) {
            end += 2;
        }
        return end;
    }

    /** Whether fields of a value start here, as in {@code (address).city}. PostgreSQL also lets that call a function. */
    static boolean startsFields(Tokens tokens, int index) {
        return tokens.get(index).isName()
                && tokens.get(index - 1).is(".")
                && tokens.get(index - 2).closes();
    }

    /** Whether a parenthesised query starts here, as against a parenthesised expression or join. */
    static boolean isSubquery(Tokens tokens, int index) {
        if (!tokens.get(index).is("(")) {
            return false;
        }
        Tokens inside = tokens.inside(index);
        return (inside.get(0).isAny(QUERY_STARTS) && !tokens.get(index - 1).is("trim"))
                || (isSubquery(inside, 0)
                        && (inside.isParenthesised()
                                || inside.get(inside.after(0)).isAny(AFTER_QUERY)));
    }

    /** Whether the word at the index could be a keyword: not a column after its table, nor an alias after AS. */
    static boolean isKeyword(Tokens tokens, int index, Set<String> keywords) {
        return tokens.get(index).isAny(keywords)
                && !tokens.get(index - 1).is(".")
                && !tokens.get(index - 1).is("as");
    }

    /** The expression without parentheses around the whole of it. */
    static Tokens bare(Tokens tokens) {
        return tokens.isParenthesised()
                        && !isSubquery(tokens, 0)
                        && tokens.inside(0).items().size() == 1
                ? bare(tokens.inside(0))
                : tokens;
    }
}

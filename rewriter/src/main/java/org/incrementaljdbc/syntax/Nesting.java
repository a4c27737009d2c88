package org.incrementaljdbc.syntax;

import java.util.Set;

/** Follows brackets and CASE expressions, to find the END that belongs to DEFINE. */
final class Nesting {
    private static final Set<String> BEFORE_A_NAME = Set.of(".", "as");

    private final Branches branches = new Branches(true);
    private int brackets;
    private int cases;
    private boolean nameIsNext;

    /** Takes each token in turn. */
    boolean isClosedBy(Token token) {
        if (!branches.include(token)) {
            return false;
        }
        boolean isKeyword = brackets == 0 && !nameIsNext;
        nameIsNext = token.isAny(BEFORE_A_NAME);
        brackets += token.opens() ? 1 : token.closes() ? -1 : 0;
        if (isKeyword && token.is("case")) {
            cases++;
        }
        return isKeyword && token.is("end") && cases-- == 0;
    }
}

package org.incrementaljdbc.syntax;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows a dbt model's blocks, to tell which tokens are there when {@code is_incremental()} has one value. A bracket may
 * open in both branches of a block and close once after it. {@link Template} judges whether the tags are valid.
 */
final class Branches {
    private static final Pattern TAG = Pattern.compile("\\{%[-+]?\\s*+(if\\s++not|if|elif|else|endif)\\b");

    private final boolean incremental;
    private boolean taken = true;
    private boolean blockIsDone;

    Branches(boolean incremental) {
        this.incremental = incremental;
    }

    /** Takes each token in turn. */
    boolean include(Token token) {
        if (token.kind() == Token.Kind.TEMPLATE) {
            Matcher tag = TAG.matcher(token.lower());
            if (tag.lookingAt()) {
                follow(tag.group(1));
            }
        }
        return taken;
    }

    private void follow(String keyword) {
        if (keyword.startsWith("if")) {
            taken = incremental == keyword.equals("if");
            blockIsDone = taken;
        } else {
            taken = keyword.equals("endif") || !blockIsDone;
            blockIsDone = true;
        }
    }
}

package org.incrementaljdbc.syntax;

import java.util.Set;

/** A piece of SQL text, from {@code start} up to {@code end}. */
public record Token(Kind kind, String text, int start, int end) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        /** A dbt tag: an expression, a statement or a comment in braces. */
        TEMPLATE,
        /** A comment that the engine runs as code. */
        CODE_COMMENT,
        /** A string, name or comment that the text ends in the middle of. */
        UNCLOSED,
        END
    }

    /** Whether this is the keyword, in any letter case, or the symbol. */
    public boolean is(String keywordOrSymbol) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
    }

    /** Whether this is one of the lower-case keywords or symbols. */
    public boolean isAny(Set<String> keywordsOrSymbols) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && keywordsOrSymbols.contains(lower());
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    public boolean opens() {
        return kind == Kind.SYMBOL && (text.equals("(") || text.equals("[") || text.equals("{"));
    }

    public boolean closes() {
        return kind == Kind.SYMBOL && (text.equals(")") || text.equals("]") || text.equals("}"));
    }

    public String lower() {
        return LexicalRules.lowerAscii(text);
    }

    /** What stands between the quotes, with doubled quotes made single. */
    public String unquoted() {
        if (text.charAt(0) == '$') {
            int tag = text.indexOf('$', 1) + 1;
            return text.substring(tag, text.length() - tag);
        }
        String quote = text.substring(text.length() - 1);
        return text.substring(text.indexOf(quote) + 1, text.length() - 1).replace(quote + quote, quote);
    }
}

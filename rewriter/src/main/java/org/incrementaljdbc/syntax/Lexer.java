package org.incrementaljdbc.syntax;

import org.incrementaljdbc.syntax.LexicalRules.Habit;
import org.incrementaljdbc.syntax.Token.Kind;
import org.jspecify.annotations.Nullable;

/** Splits SQL into tokens in one pass, skipping white space and comments. It accepts any text. */
public final class Lexer {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final String WIDE_SPACES =
            "\u00A0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u200B\u202F\u205F\u2060\u3000";
    private static final long HASH_PRIME = 0x100000001b3L;
    private static final int LONGEST_OPERATOR = 63;
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|";

    private final String sql;
    private final LexicalRules rules;
    private int at;

    public Lexer(String sql, LexicalRules rules) {
        this(sql, rules, 0);
    }

    public Lexer(String sql, LexicalRules rules, int start) {
        this.sql = sql;
        this.rules = rules;
        this.at = start;
    }

    /** The next token, or one of kind {@code END}. */
    public Token next() {
        while (at < sql.length()) {
            int start = at;
            Kind kind = advance();
            if (kind != null) {
                return new Token(kind, sql.substring(start, at), start, at);
            }
        }
        return new Token(Kind.END, "", at, at);
    }

    /** A hash of the rest of the text, alike for texts that differ only in literals, comments and space. It makes no token. */
    public long shape() {
        long hash = 0;
        while (at < sql.length()) {
            int start = at;
            Kind kind = advance();
            if (kind != null) {
                for (int i = kind == Kind.STRING || kind == Kind.NUMBER ? at : start; i < at; i++) {
                    hash = (hash ^ sql.charAt(i)) * HASH_PRIME;
                }
                hash = (Long.rotateLeft(hash, 29) + 1) * HASH_PRIME;
            }
        }
        return hash;
    }

    /** Moves past one token, comment or space. Null stands for the last two. */
    private @Nullable Kind advance() {
        char first = sql.charAt(at);
        if (isSpace(first)) {
            at++;
            return null;
        }
        if (atLineComment()) {
            restOfLine();
            return null;
        }
        if (sql.startsWith("/*", at)) {
            return blockComment();
        }
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            return number();
        }
        if (isLetter(first)) {
            return word();
        }
        boolean backticks = rules.has(Habit.BACKTICKS);
        return switch (first) {
            case '\'' -> quoted(Kind.STRING, rules.has(Habit.BACKSLASHES));
            case '"' -> backticks ? quoted(Kind.STRING, rules.has(Habit.BACKSLASHES)) : quoted(Kind.QUOTED_NAME, false);
            case '`' -> backticks || rules.has(Habit.H2_SYNTAX) ? quoted(Kind.QUOTED_NAME, false) : symbol();
            case '$' -> rules.has(Habit.DOLLAR_QUOTES) ? dollarQuoted() : symbol();
            case '{' -> template();
            default -> symbol();
        };
    }

    private boolean atLineComment() {
        if (rules.has(Habit.MYSQL_COMMENTS)) {
            return peek(0) == '#' || (sql.startsWith("--", at) && peek(2) <= ' ');
        }
        return sql.startsWith("--", at) || (sql.startsWith("//", at) && rules.has(Habit.H2_SYNTAX));
    }

    private void restOfLine() {
        while (at < sql.length() && peek(0) != '\n' && peek(0) != '\r') {
            at += rules.has(Habit.CONTINUED_COMMENTS) && sql.startsWith("\\\n", at) ? 2 : 1;
        }
    }

    private @Nullable Kind blockComment() {
        boolean code = rules.has(Habit.MYSQL_COMMENTS) && (peek(2) == '!' || (peek(2) == 'M' && peek(3) == '!'));
        at += 2;
        for (int depth = 1; depth > 0; ) {
            if (at >= sql.length()) {
                return Kind.UNCLOSED;
            } else if (sql.startsWith("*/", at)) {
                depth--;
                at += 2;
            } else if (rules.has(Habit.NESTED_COMMENTS) && sql.startsWith("/*", at)) {
                depth++;
                at += 2;
            } else {
                at++;
            }
        }
        return code ? Kind.CODE_COMMENT : null;
    }

    /** Engines differ on the letters that touch a number. */
    private Kind number() {
        int start = at;
        digits();
        int letters = at;
        if (!isLetter(peek(0))) {
            return Kind.NUMBER;
        } else if (rules.has(Habit.SPARK_LITERALS)) {
            restOfWord();
            return sql.substring(letters, at).matches("(?i)[lsydf]|bd") ? Kind.NUMBER : Kind.WORD;
        } else if (rules.has(Habit.DIGITS_START_WORDS)
                && sql.substring(start, at).indexOf('.') < 0) {
            restOfWord();
            return sql.substring(start, at).matches("0x\\p{XDigit}+|0b[01]+") ? Kind.NUMBER : Kind.WORD;
        } else if (rules.has(Habit.RADIX_NUMBERS)) {
            restOfWord();
        }
        return Kind.NUMBER;
    }

    private void digits() {
        while (isDigit(peek(0)) || peek(0) == '.' || peek(0) == '_') {
            at++;
        }
        int sign = isSign(peek(1)) ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            while (isDigit(peek(0))) {
                at++;
            }
        }
    }

    private Kind word() {
        char prefix = Character.toLowerCase(peek(0));
        if (peek(1) == '\'' && "ebxn".indexOf(prefix) >= 0) {
            at++;
            return prefix == 'e' && rules.has(Habit.ESCAPE_STRINGS)
                    ? escapeString()
                    : quoted(Kind.STRING, rules.has(Habit.BACKSLASHES));
        }
        if (prefix == 'r' && (peek(1) == '\'' || peek(1) == '"') && rules.has(Habit.SPARK_LITERALS)) {
            at++;
            return quoted(Kind.STRING, false);
        }
        if (prefix == 'u' && peek(1) == '&' && peek(2) == '\'') {
            at += 2;
            return quoted(Kind.STRING, false);
        }
        restOfWord();
        return Kind.WORD;
    }

    /** A string on the next line continues it, and has its escapes. */
    private Kind escapeString() {
        Kind kind;
        do {
            kind = quoted(Kind.STRING, true);
        } while (kind == Kind.STRING && skipsToContinuation());
        return kind;
    }

    private boolean skipsToContinuation() {
        int end = at;
        boolean newLine = false;
        while (at < sql.length() && (peek(0) <= ' ' || atLineComment())) {
            if (atLineComment()) {
                restOfLine();
            } else {
                newLine |= peek(0) == '\n' || peek(0) == '\r';
                at++;
            }
        }
        boolean continues = newLine && peek(0) == '\'';
        at = continues ? at : end;
        return continues;
    }

    private void restOfWord() {
        while (isLetter(peek(0)) || isDigit(peek(0)) || peek(0) == '$') {
            at++;
        }
    }

    private Kind quoted(Kind kind, boolean backslashEscapes) {
        char quote = sql.charAt(at++);
        while (at < sql.length()) {
            char next = sql.charAt(at++);
            if ((next == '\\' && backslashEscapes) || (next == quote && peek(0) == quote)) {
                at++;
            } else if (next == quote) {
                return kind;
            }
        }
        at = sql.length();
        return Kind.UNCLOSED;
    }

    private Kind dollarQuoted() {
        int length = 1;
        while (isLetter(peek(length)) || (length > 1 && isDigit(peek(length)))) {
            length++;
        }
        return peek(length) == '$' ? upTo(sql.substring(at, at + length + 1), Kind.STRING) : symbol();
    }

    private Kind template() {
        return switch (peek(1)) {
            case '{' -> templateExpression();
            case '%' -> upTo("%}", Kind.TEMPLATE);
            case '#' -> upTo("#}", Kind.TEMPLATE);
            default -> symbol();
        };
    }

    /** Its dictionaries and strings may hold braces of their own. */
    private Kind templateExpression() {
        char quote = 0;
        int depth = 0;
        for (at += 2; at < sql.length(); at++) {
            char next = sql.charAt(at);
            if (quote != 0) {
                at += next == '\\' ? 1 : 0;
                quote = next == quote ? 0 : quote;
            } else if (next == '\'' || next == '"') {
                quote = next;
            } else if (depth <= 0 && sql.startsWith("}}", at)) {
                at += 2;
                return Kind.TEMPLATE;
            } else {
                depth += next == '{' ? 1 : next == '}' ? -1 : 0;
            }
        }
        at = sql.length();
        return Kind.UNCLOSED;
    }

    /** Moves past an opener as long as {@code closer}, and then past the closer. */
    private Kind upTo(String closer, Kind kind) {
        int found = sql.indexOf(closer, at + closer.length());
        at = found < 0 ? sql.length() : found + closer.length();
        return found < 0 ? Kind.UNCLOSED : kind;
    }

    private Kind symbol() {
        char first = sql.charAt(at++);
        if ((first == ':' || first == '?') && peek(0) == first) {
            at++;
        } else if (OPERATOR_CHARACTERS.indexOf(first) >= 0) {
            while (OPERATOR_CHARACTERS.indexOf(peek(0)) >= 0
                    && !atLineComment()
                    && !sql.startsWith("/*", at)
                    && !atSignOfOperand()) {
                at++;
            }
        }
        return Kind.SYMBOL;
    }

    /** A sign after a comparison or arithmetic belongs to the operand: a=-1. */
    private boolean atSignOfOperand() {
        return isSign(peek(0))
                && "+-*/<>=".indexOf(sql.charAt(at - 1)) >= 0
                && !(rules.has(Habit.SIGNS_IN_OPERATORS) && operatorGoesOnAfterSigns());
    }

    private boolean operatorGoesOnAfterSigns() {
        int signs = 0;
        while (signs < LONGEST_OPERATOR && isSign(peek(signs)) && !sql.startsWith("--", at + signs)) {
            signs++;
        }
        return !isSign(peek(signs))
                && OPERATOR_CHARACTERS.indexOf(peek(signs)) >= 0
                && !sql.startsWith("/*", at + signs);
    }

    private char peek(int ahead) {
        return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
    }

    private static boolean isSign(char character) {
        return character == '+' || character == '-';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private boolean isSpace(char character) {
        return character <= ' '
                || character == BYTE_ORDER_MARK
                || (character >= 0x80 && rules.has(Habit.UNICODE_SPACES) && WIDE_SPACES.indexOf(character) >= 0);
    }

    private boolean isLetter(char character) {
        return (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z')
                || character == '_'
                || (character >= 0x80 && !isSpace(character));
    }
}

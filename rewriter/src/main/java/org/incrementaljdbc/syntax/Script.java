package org.incrementaljdbc.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds our statements in a text that may hold several statements, most of them someone else's. */
public final class Script {
    private static final String MARK = "incremental";
    private static final int LONGEST_OPENING = 5;
    private static final Pattern OPENING = Pattern.compile("(explain )?"
            + "((create( or replace)?|refresh( all)?|alter|drop|verify) incremental"
            + "|show( create)? incremental (tables?|history)) .*");

    /**
     * One statement of ours, or a run of other statements.
     *
     * @param line where the text starts in the script, from 1
     * @param parameters how many {@code ?} markers it holds
     */
    public record Part(String text, boolean ours, int line, int column, int parameters) {}

    private Script() {}

    /**
     * A test that nearly all other SQL fails. Every query pays for it, so it looks at a letter or two after each
     * semicolon, and reads the whole text only if one of those could open a statement of ours.
     */
    public static boolean mayHoldOurs(String sql) {
        int start = 0;
        do {
            if (mayOpenOurs(sql, start)) {
                return holdsMark(sql, start);
            }
            start = sql.indexOf(';', start) + 1;
        } while (start > 0);
        return false;
    }

    /** The parts in order, or none if no statement is ours. */
    public static List<Part> split(String sql, LexicalRules rules) {
        List<Range> ranges = new ArrayList<>();
        Lexer lexer = new Lexer(sql, rules);
        int from = 0;
        for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
            if (token.is(";")) {
                from = token.end();
                continue;
            }
            Range range = statement(skipSpace(sql, from), token, lexer);
            from = range.next;
            int last = ranges.size() - 1;
            if (last >= 0 && !range.ours && !ranges.get(last).ours) {
                // The real driver splits these itself, and knows which semicolons are inside a function's body.
                Range before = ranges.get(last);
                ranges.set(
                        last,
                        new Range(before.start, range.end, range.next, false, before.parameters + range.parameters));
            } else {
                ranges.add(range);
            }
        }
        return ranges.stream().anyMatch(Range::ours) ? parts(sql, ranges) : List.of();
    }

    private static boolean mayOpenOurs(String sql, int start) {
        int at = skipSpace(sql, start);
        if (at + MARK.length() > sql.length()) {
            return false;
        }
        return switch (lowerCaseAt(sql, at)) {
            case 'i', 'm', 'u', 'w' -> false; // INSERT, MERGE, UPDATE, WITH
            case 's' -> lowerCaseAt(sql, at + 1) == 'h'; // SHOW, not SELECT or SET
            case 'd' -> lowerCaseAt(sql, at + 1) == 'r'; // DROP, not DELETE
            default -> true;
        };
    }

    private static boolean holdsMark(String sql, int start) {
        for (int at = start, last = sql.length() - MARK.length(); at <= last; at++) {
            if (lowerCaseAt(sql, at) == 'i' && sql.regionMatches(true, at, MARK, 0, MARK.length())) {
                return true;
            }
        }
        return false;
    }

    /** Right for ASCII letters, and never makes one of anything else. */
    private static int lowerCaseAt(String sql, int at) {
        return sql.charAt(at) | 0x20;
    }

    private static int skipSpace(String sql, int start) {
        int at = start;
        while (at < sql.length() && (sql.charAt(at) <= ' ' || sql.charAt(at) == '\uFEFF')) {
            at++;
        }
        return at;
    }

    /** The text from {@code start} up to {@code end}. What follows its semicolon begins at {@code next}. */
    private record Range(int start, int end, int next, boolean ours, int parameters) {}

    /** Other SQL keeps the comments around it, which may be hints. Ours runs from its first token to its last. */
    private static Range statement(int from, Token first, Lexer lexer) {
        StringBuilder opening = new StringBuilder();
        int count = 0;
        int parameters = 0;
        int end = first.end();
        Token token = first;
        for (; token.kind() != Token.Kind.END && !token.is(";"); token = lexer.next()) {
            if (count++ < LONGEST_OPENING) {
                opening.append(token.kind() == Token.Kind.WORD ? token.lower() : "?")
                        .append(' ');
            }
            parameters += token.is("?") ? 1 : 0;
            end = token.end();
        }
        boolean ours = OPENING.matcher(opening).matches();
        int next = token.end();
        return new Range(ours ? first.start() : from, ours ? end : token.start(), next, ours, parameters);
    }

    private static List<Part> parts(String sql, List<Range> ranges) {
        List<Part> parts = new ArrayList<>();
        Place place = Place.START;
        int at = 0;
        for (Range range : ranges) {
            place = place.after(sql.substring(at, range.start));
            at = range.start;
            parts.add(
                    new Part(sql.substring(at, range.end), range.ours, place.line(), place.column(), range.parameters));
        }
        return parts;
    }
}

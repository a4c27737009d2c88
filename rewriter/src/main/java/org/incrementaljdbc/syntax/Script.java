package org.incrementaljdbc.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds our statements in a text that may hold several statements, most of them someone else's. */
public final class Script {
    private static final String MARK = "incremental";
    private static final int LONGEST_OPENING = 6;
    private static final Pattern OPENING = Pattern.compile("(explain (analy[sz]e )?)?"
            + "((create( or replace)?|refresh( all)?|alter|drop|verify) incremental"
            + "|show( create)? incremental (tables?|history)"
            + "|(define|import)( updat\\w+| version\\w+)? (dataset|source)) .*");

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
        Lookahead tokens = new Lookahead(sql, rules);
        int from = 0;
        while (tokens.peek(0).kind() != Token.Kind.END) {
            if (tokens.peek(0).is(";")) {
                from = tokens.next().end();
                continue;
            }
            Range range = statement(skipSpace(sql, from), tokens);
            from = range.end;
            int last = ranges.size() - 1;
            if (last >= 0 && !range.ours && !ranges.get(last).ours) {
                // The real driver splits these itself, and knows which semicolons are inside a function's body.
                Range before = ranges.get(last);
                ranges.set(last, new Range(before.start, range.end, false, before.parameters + range.parameters));
            } else {
                ranges.add(range);
            }
            if (range.ours && range.end - range.start > Tokens.MAX_LENGTH) {
                break; // It will be refused, so nothing after it runs.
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
            case 'm', 'u', 'w' -> false; // MERGE, UPDATE, WITH
            case 'i' -> lowerCaseAt(sql, at + 1) == 'm'; // IMPORT, not INSERT
            case 's' -> lowerCaseAt(sql, at + 1) == 'h'; // SHOW, not SELECT or SET
            case 'd' ->
                lowerCaseAt(sql, at + 1) == 'r' || lowerCaseAt(sql, at + 2) == 'f'; // DROP or DEFINE, not DELETE
            default -> true;
        };
    }

    private static boolean holdsMark(String sql, int start) {
        for (int at = start, last = sql.length() - MARK.length(); at <= last; at++) {
            int letter = lowerCaseAt(sql, at);
            if (letter == 'i'
                    ? holdsAt(sql, at, MARK) || holdsAt(sql, at, "import")
                    : letter == 'd' && holdsAt(sql, at, "define")) {
                return true;
            }
        }
        return false;
    }

    private static boolean holdsAt(String sql, int at, String word) {
        return lowerCaseAt(sql, at + 2) == word.charAt(2) && sql.regionMatches(true, at, word, 0, word.length());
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

    /** The text from {@code start} up to {@code end}.  */
    private record Range(int start, int end, boolean ours, int parameters) {}

    /** Other SQL keeps the comments around it, which may be hints. Ours runs from its first token to its last. */
    private static Range statement(int from, Lookahead tokens) {
        boolean ours = opensOurs(tokens);
        int length = ours ? Unterminated.length(tokens) : 0;
        int start = tokens.peek(0).start();
        int end = start;
        int parameters = 0;
        for (int count = 0; length > 0 ? count < length : !Unterminated.isLast(tokens.peek(0)); count++) {
            Token token = tokens.next();
            parameters += token.is("?") ? 1 : 0;
            end = token.end();
            if (ours && end - start > Tokens.MAX_LENGTH) {
                break;
            }
        }
        return ours
                ? new Range(start, end, true, parameters)
                : new Range(from, tokens.peek(0).start(), false, parameters);
    }

    private static boolean opensOurs(Lookahead tokens) {
        StringBuilder opening = new StringBuilder();
        for (int i = 0; i < LONGEST_OPENING && !Unterminated.isLast(tokens.peek(i)); i++) {
            Token token = tokens.peek(i);
            opening.append(token.kind() == Token.Kind.WORD ? token.lower() : "?")
                    .append(' ');
        }
        return OPENING.matcher(opening).matches();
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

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

    /** A quick test that nearly all other SQL fails. */
    public static boolean mayHoldOurs(String sql) {
        for (int at = 0, last = sql.length() - MARK.length(); at <= last; at++) {
            if ((sql.charAt(at) | 0x20) == 'i' && sql.regionMatches(true, at, MARK, 0, MARK.length())) {
                return true;
            }
        }
        return false;
    }

    /** The parts in order, or none if no statement is ours. */
    public static List<Part> split(String sql, LexicalRules rules) {
        List<Range> ranges = new ArrayList<>();
        Lexer lexer = new Lexer(sql, rules);
        for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
            if (token.is(";")) {
                continue;
            }
            Range range = statement(token, lexer);
            int last = ranges.size() - 1;
            if (last >= 0 && !range.ours && !ranges.get(last).ours) {
                // The real driver splits these itself, and knows which semicolons are inside a function's body.
                Range before = ranges.get(last);
                ranges.set(last, new Range(before.start, range.end, false, before.parameters + range.parameters));
            } else {
                ranges.add(range);
            }
        }
        return ranges.stream().anyMatch(Range::ours) ? parts(sql, ranges) : List.of();
    }

    private record Range(int start, int end, boolean ours, int parameters) {}

    private static Range statement(Token first, Lexer lexer) {
        StringBuilder opening = new StringBuilder();
        int count = 0;
        int parameters = 0;
        int end = first.end();
        for (Token token = first; token.kind() != Token.Kind.END && !token.is(";"); token = lexer.next()) {
            if (count++ < LONGEST_OPENING) {
                opening.append(token.kind() == Token.Kind.WORD ? token.lower() : "?")
                        .append(' ');
            }
            parameters += token.is("?") ? 1 : 0;
            end = token.end();
        }
        return new Range(first.start(), end, OPENING.matcher(opening).matches(), parameters);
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

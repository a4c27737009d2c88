package org.incrementaljdbc.syntax;

import static java.util.stream.Collectors.joining;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;

/** A run of tokens whose brackets are matched. Slices share the whole, so errors can give a line and column. */
public final class Tokens {
    static final int MAX_LENGTH = 1 << 20;

    private static final int MAX_DEPTH = 200;

    private record Whole(
            String sql,
            Supplier<Place> origin,
            LexicalRules rules,
            List<Token> tokens,
            Map<Integer, Integer> closers) {}

    private final Whole whole;
    private final int from;
    private final int to;

    private Tokens(Whole whole, int from, int to) {
        this.whole = whole;
        this.from = from;
        this.to = to;
    }

    public static Tokens of(String sql, LexicalRules rules) {
        return of(sql, rules, Place.START);
    }

    public static Tokens of(String sql, LexicalRules rules, Place origin) {
        return of(sql, rules, () -> origin);
    }

    /** The tokens of text that stands inside one of these. Finding its place takes a pass, so that waits for an error. */
    Tokens within(int index, String sql, LexicalRules rules) {
        return of(sql, rules, () -> place(index));
    }

    private static Tokens of(String sql, LexicalRules rules, Supplier<Place> origin) {
        if (sql.length() > MAX_LENGTH || sql.getBytes(StandardCharsets.UTF_8).length > MAX_LENGTH) {
            throw Problem.TOO_LONG.with();
        }
        Whole whole = new Whole(sql, origin, rules, new ArrayList<>(), new HashMap<>());
        Brackets incremental = new Brackets(whole, true);
        Brackets full = new Brackets(whole, false);
        Lexer lexer = new Lexer(sql, rules);
        for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
            if (token.kind() == Token.Kind.UNCLOSED) {
                throw error(whole, token, "the quote, comment or tag that starts here is never closed");
            }
            incremental.take(token);
            full.take(token);
            whole.tokens.add(token);
        }
        incremental.requireClosed();
        full.requireClosed();
        return new Tokens(whole, 0, whole.tokens.size());
    }

    /** Matches the brackets that are there under one value of a dbt model's {@code is_incremental()}. */
    private record Brackets(Whole whole, Branches branches, Deque<Integer> open) {
        Brackets(Whole whole, boolean incremental) {
            this(whole, new Branches(incremental), new ArrayDeque<>());
        }

        void take(Token token) {
            if (!branches.include(token)) {
                return;
            }
            if (token.opens()) {
                open.push(whole.tokens.size());
                if (open.size() > MAX_DEPTH) {
                    throw Problem.TOO_DEEP.with();
                }
            } else if (token.closes()) {
                if (open.isEmpty()
                        || "([{".indexOf(whole.tokens.get(open.element()).text()) != ")]}".indexOf(token.text())) {
                    throw error(whole, token, "this " + token.text() + " closes nothing");
                }
                whole.closers.put(open.pop(), whole.tokens.size());
            }
        }

        void requireClosed() {
            if (!open.isEmpty()) {
                throw error(whole, whole.tokens.get(open.element()), "this bracket is never closed");
            }
        }
    }

    public LexicalRules rules() {
        return whole.rules;
    }

    public int size() {
        return to - from;
    }

    public boolean isEmpty() {
        return to == from;
    }

    /** The token at an index; outside the run, one of kind {@code END}. */
    public Token get(int index) {
        if (index >= 0 && index < size()) {
            return whole.tokens.get(from + index);
        }
        int end = to == 0 ? 0 : whole.tokens.get(to - 1).end();
        return new Token(Token.Kind.END, "", end, end);
    }

    public Stream<Token> stream() {
        return whole.tokens.subList(from, to).stream();
    }

    public Name name(int index) {
        return whole.rules.name(get(index));
    }

    /** Whether these keywords or symbols stand in a row from the index on. */
    public boolean hasAt(int index, String... words) {
        return IntStream.range(0, words.length).allMatch(i -> get(index + i).is(words[i]));
    }

    public Tokens slice(int start, int end) {
        return new Tokens(whole, from + Math.min(start, size()), from + Math.min(Math.max(start, end), size()));
    }

    public Tokens from(int start) {
        return slice(start, size());
    }

    /** The index after a token or, if it opens a bracket, after the closing one. */
    public int after(int index) {
        return whole.closers.getOrDefault(from + index, from + index) - from + 1;
    }

    /** What is inside the bracket that opens at the index. */
    public Tokens inside(int index) {
        return slice(index + 1, after(index) - 1);
    }

    /** Whether this is one string and nothing else. */
    boolean isString() {
        return size() == 1 && get(0).kind() == Token.Kind.STRING;
    }

    public boolean isParenthesised() {
        return get(0).is("(") && after(0) == size();
    }

    /** The first index outside brackets that passes the test, or {@link #size()}. */
    public int find(IntPredicate test) {
        int index = 0;
        while (index < size() && !test.test(index)) {
            index = after(index);
        }
        return index;
    }

    public boolean contains(IntPredicate test) {
        return find(test) < size();
    }

    /** The items between commas outside brackets. A trailing comma adds none. */
    public List<Tokens> items() {
        List<Tokens> items = new ArrayList<>();
        int start = 0;
        for (int index = 0; index < size(); index = after(index)) {
            if (get(index).is(",")) {
                items.add(slice(start, index));
                start = index + 1;
            }
        }
        if (start < size()) {
            items.add(from(start));
        }
        return items;
    }

    /** The white space before a token, without comments. A line break stays, since it can join two strings. */
    public String gapBefore(int index) {
        if (index == 0 || index >= size()) {
            return "";
        }
        String gap = whole.sql.substring(get(index - 1).end(), get(index).start());
        if (gap.isEmpty()
                && get(index).text().startsWith("-")
                && get(index - 1).text().endsWith("-")) {
            return " "; // In MySQL, a space in place of a comment after them would make these two a comment.
        }
        return gap.isEmpty() ? "" : gap.indexOf('\n') >= 0 || gap.indexOf('\r') >= 0 ? "\n" : " ";
    }

    /** The text without comments, safe to put inside other SQL. */
    public String text() {
        return IntStream.range(0, size())
                .mapToObj(i -> gapBefore(i) + get(i).text())
                .collect(joining());
    }

    /** The text as the user wrote it, from the first token to the last. */
    public String written() {
        return isEmpty()
                ? ""
                : whole.sql.substring(get(0).start(), get(size() - 1).end());
    }

    /** A spelling that comments, white space and the letter case of keywords do not change. */
    public String normalised() {
        return stream()
                .map(token -> token.kind() == Token.Kind.WORD ? token.lower() : token.text())
                .collect(joining(" "));
    }

    public Place place(int index) {
        return place(whole, get(index));
    }

    /** Where the token stands that holds an offset into {@link #text()}. */
    public Place placeInText(int offset) {
        int index = 0;
        for (int end = get(0).text().length();
                end <= offset && index < size();
                end += gapBefore(index).length() + get(index).text().length()) {
            index++;
        }
        return place(index);
    }

    public Refusal error(int index, String what) {
        return error(whole, get(index), what);
    }

    private static Place place(Whole whole, Token token) {
        return whole.origin.get().after(whole.sql.substring(0, token.start()));
    }

    private static Refusal error(Whole whole, Token token, String what) {
        Place place = place(whole, token);
        return Problem.SYNTAX.with(place.line(), place.column(), what);
    }

    /** The names among them, such as the parts of a qualified one. */
    public List<Name> names() {
        return stream().filter(Token::isName).map(rules()::name).toList();
    }
}

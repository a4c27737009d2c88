package org.incrementaljdbc.syntax;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.error.Refusal;

/** Reads tokens from left to right. */
public final class Cursor {
    private final Tokens tokens;
    private int at;

    public Cursor(Tokens tokens) {
        this.tokens = tokens;
    }

    public Token peek() {
        return tokens.get(at);
    }

    public Token next() {
        return tokens.get(at++);
    }

    public boolean atEnd() {
        return at >= tokens.size();
    }

    public boolean sees(String... words) {
        return tokens.hasAt(at, words);
    }

    public boolean accept(String... words) {
        boolean found = sees(words);
        at += found ? words.length : 0;
        return found;
    }

    public void expect(String... words) {
        for (String word : words) {
            if (!accept(word)) {
                throw expected(word);
            }
        }
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw expected("nothing more");
        }
    }

    public Name name() {
        if (!peek().isName()) {
            throw expected("a name");
        }
        Name name = tokens.rules().name(peek());
        if (name.text().isEmpty()) {
            throw expected("a name");
        }
        at++;
        return name;
    }

    public TableName tableName() {
        List<Name> parts = new ArrayList<>(List.of(name()));
        while (parts.size() < 3 && accept(".")) {
            parts.add(name());
        }
        return new TableName(parts);
    }

    /** A parenthesised list of names. */
    public List<Name> names() {
        return parenthesised().items().stream()
                .map(item -> {
                    Cursor cursor = new Cursor(item);
                    Name name = cursor.name();
                    cursor.expectEnd();
                    return name;
                })
                .toList();
    }

    /** What is inside the parentheses that come next. */
    public Tokens parenthesised() {
        if (!sees("(")) {
            throw expected("(");
        }
        Tokens inside = tokens.inside(at);
        at = tokens.after(at);
        return inside;
    }

    /** What is left, without moving. */
    public Tokens rest() {
        return tokens.from(at);
    }

    public Tokens take(int count) {
        Tokens taken = tokens.slice(at, at + count);
        at += count;
        return taken;
    }

    public Refusal expected(String what) {
        return tokens.error(at, "expected " + what + " but found " + (atEnd() ? "the end" : peek().text()));
    }
}

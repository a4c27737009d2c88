package org.incrementaljdbc.syntax;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.error.Problem;
import org.jspecify.annotations.Nullable;

/** Reads IMPORT, which is a CREATE OR REPLACE of the mirror. */
final class ImportParser {
    /** The others would shape or track the rows of a SELECT, and a mirror has none. */
    private static final List<Option> OF_AN_IMPORT = List.of(
            Option.UNIQUE_KEY,
            Option.LOOKBACK,
            Option.ON_SCHEMA_CHANGE,
            Option.FULL_REFRESH,
            Option.TARGET_LAG,
            Option.OWNER);

    private static final Pattern PART =
            Pattern.compile("\\G(\\s*+\\.\\s*+)?(`(?:[^`]|``)++`|\"(?:[^\"]|\"\")++\"|([\\w$\\P{ASCII}]++))");

    private final Cursor cursor;
    private Origin.@Nullable Lud lud;
    private boolean trackDeletes;
    private Options options = Options.NONE;

    ImportParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Command.Create parse() {
        LexicalRules rules = cursor.rest().rules();
        cursor.expect("IMPORT");
        boolean versioned = DatasetParser.readVersioned(cursor, "SOURCE");
        String select = cursor.sees("(") ? query() : null;
        List<Token> parts = select == null ? foreignName(cursor) : List.of();
        if (select == null && parts.isEmpty()) {
            throw cursor.expected("a name or (SELECT …)");
        }
        if ((cursor.sees("FROM") && !cursor.rest().get(1).isName())
                || cursor.rest().hasAt(0, "FROM", "jdbc", ":")) {
            // What stands there may be a URL with a password, so it is not repeated.
            throw cursor.rest()
                    .error(1, "expected the NAME of the property incremental.source.NAME.url. SQL never carries a URL");
        }
        Name connection = cursor.accept("FROM") ? cursor.name() : null;
        while (cursor.accept("WITH")) {
            clause();
        }
        if (select != null && !cursor.sees("AS")) {
            throw cursor.expected("AS and a name for the SELECT's table");
        }
        TableName name = cursor.accept("AS")
                ? cursor.tableName()
                : new TableName(List.of(rules.name(parts.get(parts.size() - 1))));
        Origin.Import origin = new Origin.Import(versioned, parts, select, connection, lud, trackDeletes);
        Definition definition = new Definition(name, options, List.of(), Tokens.of("SELECT 1", rules), origin);
        return new Command.Create(definition, Command.IfExists.REPLACE, true);
    }

    private void clause() {
        if (lud == null && cursor.accept("LUD")) {
            lud = lud();
        } else if (!trackDeletes && cursor.accept("TRACKDELETES")) {
            trackDeletes = true;
        } else if (options.isEmpty() && cursor.sees("(")) {
            options = Options.ofTable(cursor.parenthesised());
        } else {
            throw cursor.expected("LUD[column], TRACKDELETES or (options), each at most once,");
        }
    }

    private Origin.Lud lud() {
        if (!cursor.sees("[") && !cursor.sees("(")) {
            throw cursor.expected("[column] after LUD");
        }
        Tokens written = sql(cursor.take(cursor.rest().after(0)).inside(0), "a column or an expression");
        Cursor inside = new Cursor(written);
        List<Token> name = foreignName(inside);
        return new Origin.Lud(written.text(), name.size() == 1 && inside.atEnd() ? name.get(0) : null);
    }

    private String query() {
        return sql(cursor.parenthesised(), "a SELECT").text();
    }

    private static Tokens sql(Tokens tokens, String what) {
        if (tokens.isEmpty() || tokens.stream().anyMatch(token -> token.is(";"))) {
            throw tokens.error(0, "expected " + what);
        }
        return tokens;
    }

    /** Takes the parts of a name, each bare or in either engine's quotes. It goes by the text, as these tokens know only one kind. */
    private static List<Token> foreignName(Cursor cursor) {
        Tokens rest = cursor.rest();
        Matcher part = PART.matcher(rest.text());
        List<Token> parts = new ArrayList<>();
        while (parts.size() < 3 && part.find() && parts.isEmpty() == (part.group(1) == null)) {
            parts.add(new Token(
                    part.group(3) == null ? Token.Kind.QUOTED_NAME : Token.Kind.WORD,
                    part.group(2),
                    part.start(2),
                    part.end()));
        }
        int left = parts.isEmpty() ? 0 : parts.get(parts.size() - 1).end();
        for (int i = 0; left > 0; i++) {
            left -= rest.gapBefore(i).length() + cursor.next().text().length();
        }
        return parts;
    }

    static void checkOptions(Origin.Import origin, Options options) {
        for (Option option : Option.values()) {
            if (options.has(option) && !OF_AN_IMPORT.contains(option)) {
                throw Problem.NOT_FOR_IMPORT.with(
                        option, OF_AN_IMPORT.stream().map(Option::toString).collect(joining(", ")));
            }
        }
        if (options.has(Option.LOOKBACK) && origin.lud() == null) {
            throw Problem.NEEDS_OPTION.with(Option.LOOKBACK, "WITH LUD[column]");
        }
    }
}

package org.incrementaljdbc.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How one engine's SQL splits into tokens, and how it compares names. */
public enum LexicalRules {
    STANDARD,
    POSTGRESQL(
            Habit.DOLLAR_QUOTES,
            Habit.ESCAPE_STRINGS,
            Habit.NESTED_COMMENTS,
            Habit.FOLDS_TO_LOWER_CASE,
            Habit.RADIX_NUMBERS,
            Habit.SIGNS_IN_OPERATORS),
    /** With {@code standard_conforming_strings} off. */
    POSTGRESQL_WITH_BACKSLASHES(
            Habit.DOLLAR_QUOTES,
            Habit.ESCAPE_STRINGS,
            Habit.NESTED_COMMENTS,
            Habit.FOLDS_TO_LOWER_CASE,
            Habit.RADIX_NUMBERS,
            Habit.SIGNS_IN_OPERATORS,
            Habit.BACKSLASHES),
    DUCKDB(Habit.DOLLAR_QUOTES, Habit.ESCAPE_STRINGS, Habit.NESTED_COMMENTS, Habit.UNICODE_SPACES),
    MYSQL(
            Habit.BACKTICKS,
            Habit.BACKSLASHES,
            Habit.MYSQL_COMMENTS,
            Habit.LOGICAL_SYMBOLS,
            Habit.DIGITS_START_WORDS,
            Habit.NO_COLUMN_LISTS),
    SPARK(Habit.BACKTICKS, Habit.BACKSLASHES, Habit.NESTED_COMMENTS, Habit.CONTINUED_COMMENTS, Habit.SPARK_LITERALS),
    H2(Habit.DOLLAR_QUOTES, Habit.NESTED_COMMENTS, Habit.H2_SYNTAX, Habit.FOLDS_TO_UPPER_CASE),
    /** With {@code DATABASE_TO_LOWER=TRUE}. */
    H2_LOWER_CASE(Habit.DOLLAR_QUOTES, Habit.NESTED_COMMENTS, Habit.H2_SYNTAX, Habit.FOLDS_TO_LOWER_CASE),
    /** With {@code DATABASE_TO_UPPER=FALSE}. */
    H2_EXACT_CASE(Habit.DOLLAR_QUOTES, Habit.NESTED_COMMENTS, Habit.H2_SYNTAX, Habit.KEEPS_CASE),
    /** With {@code CASE_INSENSITIVE_IDENTIFIERS=TRUE}. */
    H2_ANY_CASE(Habit.DOLLAR_QUOTES, Habit.NESTED_COMMENTS, Habit.H2_SYNTAX);

    /** MySQL does not give a list's names to the aggregates of such a block. */
    private static final Pattern ROLLUP = Pattern.compile("(?i)with\\s+rollup");

    enum Habit {
        DOLLAR_QUOTES,
        /** Backslashes escape in {@code E'…'} only. */
        ESCAPE_STRINGS,
        NESTED_COMMENTS,
        /** A line comment that ends in a backslash goes on in the next line. */
        CONTINUED_COMMENTS,
        /** Unquoted names fold and all names then compare exactly. With none of these three, letter case never counts. */
        FOLDS_TO_LOWER_CASE,
        /** See {@link #inCatalog}. */
        FOLDS_TO_UPPER_CASE,
        KEEPS_CASE,
        /** {@code //} starts a comment, a name in backticks folds as if it had none, and so do letters outside ASCII. */
        H2_SYNTAX,
        /** Backticks quote names, and double quotes make strings. */
        BACKTICKS,
        BACKSLASHES,
        /** {@code #} starts a comment, {@code --} needs a space after it, and {@code /*!} is code. */
        MYSQL_COMMENTS,
        /** {@code &&} means AND, and {@code ||} may mean OR. */
        LOGICAL_SYMBOLS,
        /** {@code 0x1F} is one number and {@code 2nd} one name. */
        DIGITS_START_WORDS,
        /** {@code 0x1F} is one number, and no name may touch a number. */
        RADIX_NUMBERS,
        /** {@code <->} is one operator: only the signs that end one belong to the operand. */
        SIGNS_IN_OPERATORS,
        /** A no-break space and its like are spaces, and not letters. */
        UNICODE_SPACES,
        /** Only a CTE can name its columns by position. */
        NO_COLUMN_LISTS,
        /** {@code 1L} is a number and {@code r'\'} a raw string. Not every version reads a doubled quote as one. */
        SPARK_LITERALS
    }

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
    private final Set<Habit> habits;

    LexicalRules(Habit... habits) {
        this.habits = Set.of(habits);
    }

    boolean has(Habit habit) {
        return habits.contains(habit);
    }

    /** The rules of a session that is set to treat backslashes in strings the other way, if one can be. */
    public Optional<LexicalRules> otherBackslashes() {
        return this == POSTGRESQL ? Optional.of(POSTGRESQL_WITH_BACKSLASHES) : Optional.empty();
    }

    /** The name that a word or a quoted name stands for. */
    public Name name(Token token) {
        boolean isWord = token.kind() == Token.Kind.WORD;
        String text = isWord ? token.text() : token.unquoted();
        return fromCatalog(isWord || (has(Habit.H2_SYNTAX) && token.text().startsWith("`")) ? folded(text) : text);
    }

    private String folded(String word) {
        if (has(Habit.FOLDS_TO_LOWER_CASE)) {
            return has(Habit.H2_SYNTAX) ? word.toLowerCase(Locale.ENGLISH) : lowerAscii(word);
        }
        return has(Habit.FOLDS_TO_UPPER_CASE) ? word.toUpperCase(Locale.ENGLISH) : word;
    }

    /**
     * How the catalog spells a name. Where names fold to upper case, a {@link Name} holds ORDERS as orders, and the reverse. Our own
     * lower-case names then mean the same with quotes and without.
     */
    public String inCatalog(Name name) {
        String text = name.text();
        if (!has(Habit.FOLDS_TO_UPPER_CASE)) {
            return text;
        }
        String lower = lowerAscii(text);
        String upper = shift(text, 'a', 'A');
        return text.equals(lower) ? upper : text.equals(upper) ? lower : text;
    }

    /** The reverse of {@link #inCatalog}. */
    public Name fromCatalog(String spelling) {
        return new Name(inCatalog(new Name(spelling)));
    }

    public boolean same(Name one, Name other) {
        return canonical(one).equals(canonical(other));
    }

    /** A spelling that is equal for all names that the engine takes to be the same. */
    public String canonical(Name name) {
        boolean caseCounts = has(Habit.FOLDS_TO_LOWER_CASE) || has(Habit.FOLDS_TO_UPPER_CASE) || has(Habit.KEEPS_CASE);
        return caseCounts ? name.text() : lowerAscii(name.text());
    }

    /** The position of a name in a list, or -1. */
    public int indexOf(List<Name> names, Name name) {
        return IntStream.range(0, names.size())
                .filter(i -> same(names.get(i), name))
                .findFirst()
                .orElse(-1);
    }

    public String quote(Name name) {
        String quote = has(Habit.BACKTICKS) ? "`" : "\"";
        return quote + inCatalog(name).replace(quote, quote + quote) + quote;
    }

    public String quote(TableName table) {
        return table.isFiles()
                ? table.name().text()
                : table.parts().stream().map(this::quote).collect(joining("."));
    }

    /** Whether the token may be an AND or an OR that is not spelled as one. */
    public boolean isLogicalSymbol(Token token) {
        return has(Habit.LOGICAL_SYMBOLS)
                && token.kind() == Token.Kind.SYMBOL
                && token.text().matches(".*(&&|\\|\\|).*");
    }

    /** A table or parenthesised query as a FROM item, with its columns named by position. */
    public String derivedTable(String relation, String alias, List<Name> columns) {
        String list = columns.stream().map(this::quote).collect(joining(", ", "(", ")"));
        return has(Habit.NO_COLUMN_LISTS)
                ? "(WITH _named " + list + " AS "
                        + (relation.startsWith("(") && !ROLLUP.matcher(relation).find()
                                ? relation
                                : "(SELECT * FROM " + relation + " AS _unnamed)")
                        + " SELECT * FROM _named) AS " + alias
                : relation + " AS " + alias + " " + list;
    }

    /** A string literal. */
    public String literal(String value) {
        if (has(Habit.SPARK_LITERALS)) {
            // The server puts a variable in place of ${name}, even in a string.
            return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{") + "'";
        }
        String quoted = "'" + value.replace("'", "''") + "'";
        if (value.indexOf('\\') < 0 || !(has(Habit.ESCAPE_STRINGS) || has(Habit.BACKSLASHES))) {
            return quoted;
        }
        // The E form means the same whatever standard_conforming_strings says.
        return (has(Habit.ESCAPE_STRINGS) ? "E" : "") + quoted.replace("\\", "\\\\");
    }

    static String lowerAscii(String text) {
        return shift(text, 'A', 'a');
    }

    /** Changes the ASCII letters of one case, given by its A, to the other. */
    private static String shift(String text, char from, char to) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= from && letters[i] <= from + ('z' - 'a')) {
                letters[i] = (char) (letters[i] + (to - from));
            }
        }
        return new String(letters);
    }
}

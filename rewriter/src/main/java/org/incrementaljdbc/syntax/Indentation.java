package org.incrementaljdbc.syntax;

/** Makes generated SQL easier to read. Only the white space between tokens changes. */
public final class Indentation {
    private Indentation() {}

    /** Indents each line by how many parentheses are open, and a line that goes on with AND by one more. */
    public static String of(String sql, LexicalRules rules) {
        StringBuilder indented = new StringBuilder();
        Lexer lexer = new Lexer(sql, rules);
        int depth = 0;
        int end = 0;
        for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
            depth -= token.closes() ? 1 : 0;
            String gap = sql.substring(end, token.start());
            indented.append(
                            gap.contains("\n")
                                    ? "\n" + "  ".repeat(Math.max(0, depth) + (token.is("and") ? 1 : 0))
                                    : gap)
                    .append(token.text());
            depth += token.opens() ? 1 : 0;
            end = token.end();
        }
        return indented.toString();
    }
}

package org.incrementaljdbc.lag;

import java.util.regex.Pattern;
import org.incrementaljdbc.syntax.Lexer;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Token;

/** What a statement that is not ours means for refresh on read, as far as its first word tells. */
enum StatementKind {
    QUERY,
    /** It may change what the session's names mean. */
    MOVE,
    /** It may make a view lead to other tables, or bring a database into sight, for every connection. */
    NEWS,
    /** It may drop or rename what a name stood for. */
    RESHAPE,
    /** A commit, or the rollback of a whole transaction. */
    END,
    OTHER;

    private static final Pattern MOVES = Pattern.compile("(?i)search_path|schema|role|authorization|catalog|\\ball\\b");
    private static final Pattern VIEWS = Pattern.compile("(?i)\\bview\\b");

    private static final Pattern TO_SAVEPOINT = Pattern.compile("(?i)\\bto\\b");
    private static final Pattern SETS_PATH =
            Pattern.compile("(?i)\\s*(pg_catalog\\.)?set_config\\s*\\(\\s*'(search_path|role)'");
    private static final String SELECT = "SELECT ";

    /** Enough for MySQL's ALGORITHM, DEFINER and SQL SECURITY, and for a comment. */
    private static final int HEAD = 400;

    static StatementKind of(String sql, LexicalRules rules) {
        if (sql.startsWith(SELECT) || sql.startsWith("select ")) {
            return ofSelect(sql, SELECT.length());
        }
        Token first = new Lexer(sql, rules).next();
        return switch (first.lower()) {
            case "select" -> ofSelect(sql, first.end());
            case "with", "(", "table", "from", "values", "pivot", "unpivot" -> QUERY;
            case "use", "discard" -> MOVE;
            case "set", "reset" -> holds(MOVES, sql, first) ? MOVE : OTHER;
            case "attach", "detach" -> NEWS;
            case "create" -> holds(VIEWS, sql, first) ? NEWS : OTHER;
            case "alter", "drop", "rename" -> holds(VIEWS, sql, first) ? NEWS : RESHAPE;
            case "commit", "end", "abort" -> END;
            case "rollback" -> holds(TO_SAVEPOINT, sql, first) ? MOVE : END;
            default -> OTHER;
        };
    }

    /** Every query comes here, so the pattern is tried on few. */
    private static StatementKind ofSelect(String sql, int start) {
        boolean mayMove = (sql.contains("set_config") || sql.contains("SET_CONFIG"))
                && SETS_PATH.matcher(sql).region(start, sql.length()).lookingAt();
        return mayMove ? MOVE : QUERY;
    }

    private static boolean holds(Pattern words, String sql, Token first) {
        return words.matcher(sql)
                .region(first.end(), Math.min(sql.length(), first.end() + HEAD))
                .find();
    }
}

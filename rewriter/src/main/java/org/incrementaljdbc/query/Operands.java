package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The pieces of an expression, without white space, and how tightly its operators bind. Where engines differ on that, no
 * stretch is claimed to be an operand.
 */
public final class Operands {
    private static final int DELIMITER = 0;
    private static final int LOGICAL = 1;
    private static final int COMPARISON = 2;
    private static final int SUM = 3;
    private static final int PRODUCT = 4;
    private static final int POSTFIX = 5;
    private static final int NO_OPERATOR = 6;
    private static final int UNKNOWN = -1;

    private static final Set<String> OPENERS = Set.of("(", "[", "{", "case");
    private static final Set<String> CLOSERS = Set.of(")", "]", "}", "end");
    private static final Set<String> DELIMITERS = Set.of(
            "", ",", "when", "then", "else", "as", "by", "asc", "desc", "nulls", "order", "rows", "range", "groups",
            "where");
    private static final Set<String> COMPARISONS =
            Set.of("=", "<", ">", "<=", ">=", "<>", "!=", "is", "in", "between", "like", "ilike");

    private final List<Expr.Piece> all;
    private final List<Integer> indexes = new ArrayList<>();
    private final List<String> words = new ArrayList<>();

    public Operands(List<Expr.Piece> pieces) {
        all = pieces;
        for (int i = 0; i < pieces.size(); i++) {
            String word = word(pieces.get(i));
            if (!word.isEmpty()) {
                indexes.add(i);
                words.add(word);
            }
        }
    }

    private static String word(Expr.Piece piece) {
        if (piece instanceof Expr.Verbatim verbatim) {
            String text = verbatim.text().strip();
            return text.matches("(?s).*['\"`$].*")
                    ? text
                    : text.toLowerCase(Locale.ROOT).replaceAll("(?<=\\W)\\s+|\\s+(?=\\W)", "");
        } else if (piece instanceof Expr.Reference reference) {
            return "#" + reference.ref().item().id() + "." + reference.ref().index();
        } else if (piece instanceof Expr.Shorthand shorthand) {
            return "#(" + shorthand.meaning().shape() + ")";
        }
        return piece instanceof Expr.Clock clock ? "#" + clock.text().toLowerCase(Locale.ROOT) : "#";
    }

    public int size() {
        return words.size();
    }

    /** A token in lower case, something that starts with {@code #} for any other piece, or nothing outside the expression. */
    public String word(int index) {
        return index < 0 || index >= size() ? "" : words.get(index);
    }

    /** All its words, with a space between them. */
    public String text() {
        return String.join(" ", words);
    }

    public Expr.Piece piece(int index) {
        return all.get(indexes.get(index));
    }

    /** The pieces of a stretch that is not empty, with the white space inside it. */
    public List<Expr.Piece> pieces(int start, int end) {
        return all.subList(indexes.get(start), indexes.get(end - 1) + 1);
    }

    /** The index after a piece or, if it opens a bracket or a CASE, after the piece that closes it. */
    public int after(int index) {
        int depth = 0;
        int at = index;
        do {
            depth += OPENERS.contains(word(at)) ? 1 : CLOSERS.contains(word(at)) ? -1 : 0;
            at++;
        } while (depth > 0 && at < size());
        return at;
    }

    /** The bracket or CASE that is open at the index, or -1. */
    public int enclosing(int index) {
        int depth = 0;
        for (int at = index - 1; at >= 0; at--) {
            depth += OPENERS.contains(word(at)) ? -1 : CLOSERS.contains(word(at)) ? 1 : 0;
            if (depth < 0) {
                return at;
            }
        }
        return -1;
    }

    /** The pieces with each occurrence of another expression replaced, where it is a whole operand. */
    List<Expr.Piece> replace(Operands other, String sql) {
        if (other.words.contains("#")) {
            return all;
        }
        List<Expr.Piece> replaced = new ArrayList<>();
        int copied = 0;
        for (int start = 0; start + other.size() <= size(); start++) {
            int end = start + other.size();
            if (indexes.get(start) >= copied
                    && words.subList(start, end).equals(other.words)
                    && isOperand(start, end)) {
                replaced.addAll(all.subList(copied, indexes.get(start)));
                replaced.add(new Expr.Verbatim(" " + sql + " "));
                copied = indexes.get(end - 1) + 1;
            }
        }
        replaced.addAll(all.subList(copied, all.size()));
        return replaced;
    }

    /** Whether the stretch is computed as one value: {@code a + b} is in {@code a + b - c}, but not in {@code a + b * c}. */
    private boolean isOperand(int start, int end) {
        int own = NO_OPERATOR;
        for (int i = start; i < end; i = after(i)) {
            boolean isName = word(i + 1).equals("(") && word(i).matches("[\\w.]+") && binding(i) == UNKNOWN;
            if (!isName && !word(i).matches("(?s)[#'\\d(].*|case")) {
                own = Math.min(own, word(i).equals("[") ? POSTFIX : binding(i));
            }
        }
        int left = OPENERS.contains(word(start - 1))
                        || word(start - 1).endsWith("(")
                        || word(start - 1).endsWith(" by")
                ? DELIMITER
                : binding(start - 1);
        int right = CLOSERS.contains(word(end)) ? DELIMITER : binding(end);
        if (own == NO_OPERATOR) {
            return !word(start - 1).equals(".") && !word(end).matches("over|filter|within");
        } else if (own == POSTFIX) {
            return !word(start - 1).equals(".");
        } else if (own <= COMPARISON) {
            // An unknown operator may bind in any way.
            return left == DELIMITER && right == DELIMITER;
        }
        return left != UNKNOWN && left < own && right != UNKNOWN && right <= own;
    }

    private int binding(int index) {
        String word = word(index);
        if (DELIMITERS.contains(word)) {
            return DELIMITER;
        } else if (word.matches("and|or|not")) {
            return LOGICAL;
        } else if (COMPARISONS.contains(word)) {
            return COMPARISON;
        } else if (word.matches("[-+]")) {
            return word(index - 1).matches("(?s)[#'\\d].*|.*[.)].*|end") ? SUM : UNKNOWN;
        }
        return word.matches("[*/%]") ? PRODUCT : word.startsWith("::") ? POSTFIX : UNKNOWN;
    }
}

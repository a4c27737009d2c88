package org.incrementaljdbc.plan.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.incrementaljdbc.query.Expr;

/** Finds the plain columns in the PARTITION BY and ORDER BY of a call. A key that is an expression is left out. */
final class OrderedCalls {
    private static final Set<String> AFTER_KEY =
            Set.of(",", ")", "asc", "desc", "nulls", "order", "rows", "range", "groups", "separator");

    /** {@code countsRows} says that its frame is in ROWS, which tells tied rows apart. */
    record Window(String function, List<Expr> keys, boolean countsRows) {}

    private final List<Expr.Piece> pieces;

    private OrderedCalls(List<Expr.Piece> all) {
        pieces = all.stream()
                .filter(piece -> !(piece instanceof Expr.Verbatim verbatim
                        && verbatim.text().isBlank()))
                .toList();
    }

    static List<Expr> orderOf(Expr.Aggregate call) {
        OrderedCalls text = new OrderedCalls(call.pieces());
        return text.keys(0, text.pieces.size());
    }

    /** The window calls in an expression. {@code windowing} holds the block's WINDOW clause. */
    static List<Window> windows(Expr expr, Expr windowing) {
        OrderedCalls text = new OrderedCalls(expr.pieces());
        List<Window> found = new ArrayList<>();
        for (int i = 0; i < text.pieces.size(); i++) {
            if (text.word(i).equals("over") && text.word(i - 1).equals(")")) {
                String function = text.functionEndingAt(i - 1);
                found.add(
                        text.word(i + 1).equals("(")
                                ? text.window(function, i + 1)
                                : new OrderedCalls(windowing.pieces()).named(function, text.word(i + 1)));
            }
        }
        return found;
    }

    private String functionEndingAt(int close) {
        int name = partner(close, -1) - 1;
        return word(name).equals("filter") ? functionEndingAt(name - 1) : word(name);
    }

    private Window named(String function, String name) {
        for (int i = 0; i < pieces.size(); i++) {
            if (word(i).endsWith(" " + name + " as") && word(i + 1).equals("(")) {
                return window(function, i + 1);
            }
        }
        return new Window(function, List.of(), false);
    }

    private Window window(String function, int open) {
        int close = partner(open, 1);
        boolean countsRows = false;
        for (int i = open; i < close; i++) {
            countsRows |= word(i).equals("rows");
        }
        return new Window(function, keys(open, close), countsRows);
    }

    private List<Expr> keys(int start, int end) {
        List<Expr> keys = new ArrayList<>();
        boolean inList = false;
        for (int i = start; i < end; i++) {
            inList |= word(i).equals("by");
            if (inList && word(i).equals("(")) {
                i = partner(i, 1);
            } else if (inList
                    && (word(i - 1).equals("by") || word(i - 1).equals(","))
                    && AFTER_KEY.contains(word(i + 1))) {
                if (pieces.get(i) instanceof Expr.Reference reference) {
                    keys.add(Expr.of(reference.ref()));
                }
            }
        }
        return keys;
    }

    /** The bracket that matches this one, looking forwards (1) or backwards (-1). */
    private int partner(int bracket, int step) {
        int depth = 0;
        int at = bracket;
        for (; at >= 0 && at < pieces.size(); at += step) {
            depth += word(at).equals("(") ? 1 : word(at).equals(")") ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        return at;
    }

    private String word(int index) {
        return index >= 0 && index < pieces.size() && pieces.get(index) instanceof Expr.Verbatim verbatim
                ? verbatim.text().strip().toLowerCase(Locale.ROOT)
                : "";
    }
}

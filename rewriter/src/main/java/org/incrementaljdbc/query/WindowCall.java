package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A call of a window function that has no PARTITION BY.
 *
 * @param pieces the whole call, with its window
 * @param call the function with its arguments and any FILTER
 * @param window what stands in the window's parentheses, also if the call only names it
 */
public record WindowCall(String function, List<Expr.Piece> pieces, List<Expr.Piece> call, List<Expr.Piece> window) {
    /** Those of a block that have one of the plain forms {@code f(…) [FILTER (…)] OVER …}. */
    public static List<WindowCall> in(Select block) {
        Operands definitions = new Operands(block.clauses().windowing().pieces());
        return Stream.concat(block.outputs().stream(), block.having().stream().map(Condition::expr))
                .map(expr -> new Operands(expr.pieces()))
                .flatMap(text ->
                        IntStream.range(0, text.size()).boxed().flatMap(i -> startingAt(text, i, definitions).stream()))
                .toList();
    }

    private static Optional<WindowCall> startingAt(Operands text, int start, Operands definitions) {
        if (!text.word(start).matches("\\w+")
                || text.word(start).equals("filter")
                || !text.word(start + 1).equals("(")) {
            return Optional.empty();
        }
        int close = text.after(start + 1);
        int over = text.word(close).equals("filter") ? text.after(close + 1) : close;
        if (!text.word(over).equals("over")) {
            return Optional.empty();
        }
        Optional<List<Expr.Piece>> window = text.word(over + 1).equals("(")
                ? inside(text, over + 1)
                : IntStream.range(0, definitions.size())
                        .filter(i -> List.of("window %s as", ",%s as").stream()
                                .anyMatch(form ->
                                        form.formatted(text.word(over + 1)).equals(definitions.word(i))))
                        .boxed()
                        .findFirst()
                        .flatMap(i -> inside(definitions, i + 1));
        return window.map(pieces -> new WindowCall(
                text.word(start), text.pieces(start, text.after(over + 1)), text.pieces(start, over), pieces));
    }

    private static Optional<List<Expr.Piece>> inside(Operands text, int open) {
        int close = text.after(open) - 1;
        return close == open + 1
                ? Optional.of(List.of())
                : Optional.of(text.pieces(open + 1, close))
                        .filter(any -> text.word(open + 1).equals("order"));
    }

    /** The writer, with other SQL in place of this very call. It goes by the call's ends, since an alias between them may have been written out. */
    @SuppressWarnings("ReferenceEquality") // two pieces can be alike and still stand in different places
    public SqlWriter replacedIn(SqlWriter writer, String sql) {
        return writer.editing(all -> {
            List<Expr.Piece> edited = new ArrayList<>();
            boolean isInCall = false;
            for (Expr.Piece piece : all) {
                if (!isInCall) {
                    isInCall = piece == pieces.get(0);
                    edited.add(isInCall ? new Expr.Verbatim(sql) : piece);
                } else if (piece == pieces.get(pieces.size() - 1)) {
                    isInCall = false;
                }
            }
            return edited;
        });
    }
}

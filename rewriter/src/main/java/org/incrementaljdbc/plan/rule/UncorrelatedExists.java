package org.incrementaljdbc.plan.rule;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/** Writes an uncorrelated {@code EXISTS (SELECT … FROM s)} as {@code (SELECT count(*) FROM s) > 0}, whose count is then kept. */
final class UncorrelatedExists implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        return block.expressions().stream()
                .flatMap(expr -> in(expr.pieces(), stages))
                .findFirst();
    }

    private static Stream<SqlWriter> in(List<Expr.Piece> pieces, Stages stages) {
        Operands text = new Operands(pieces);
        return IntStream.range(0, text.size()).boxed().flatMap(i -> {
            if (text.piece(i) instanceof Expr.Aggregate call) {
                return in(call.pieces(), stages);
            }
            return text.piece(i) instanceof Expr.Subquery subquery
                            && text.word(i - 1).equals("exists")
                            && stages.canCut(subquery.rel())
                    ? Stream.of(stages.writer()
                            .replacing(text.piece(i - 1), "")
                            .replacing(subquery, "((SELECT count(*)" + body(subquery.rel(), stages) + ") > 0)"))
                    : Stream.empty();
        });
    }

    private static String body(Rel rel, Stages stages) {
        return rel instanceof Select block && block.isRowByRow() && !block.returnsSets()
                ? stages.writer().writingAliasesOut().body(block)
                : " FROM "
                        + stages.lists()
                                .numbered(
                                        stages.writer().query(rel),
                                        rel.columns().size());
    }
}

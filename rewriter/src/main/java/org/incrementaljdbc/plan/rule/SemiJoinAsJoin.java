package org.incrementaljdbc.plan.rule;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;

/**
 * Writes IN or EXISTS as a join where at most one row can match. The subquery's changes can then be passed through the block.
 *
 * <pre>SELECT sum(n) FROM sales WHERE shop IN (SELECT id FROM shops WHERE open)
 *
 * rest: SELECT sum(n) FROM sales, (SELECT id FROM shops WHERE open) v WHERE v.id = shop</pre>
 */
final class SemiJoinAsJoin implements Rule {
    /** A subquery as an item of FROM, and the conditions that join it. */
    private record Partner(String item, List<String> matches) {}

    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (!stages.cutsForSpeed() || block.from() == null || !stages.canCut(block)) {
            return Optional.empty();
        }
        return block.where().stream()
                .flatMap(condition ->
                        partner(condition, block, stages)
                                .map(partner -> joined(block, condition, partner, stages))
                                .stream())
                .findFirst();
    }

    private static Optional<Partner> partner(Condition condition, Select block, Stages stages) {
        int place = block.items().size();
        String alias = Helpers.PREFIX + "values_" + place;
        if (condition instanceof Condition.Membership in) {
            Rel inner = in.subquery();
            boolean suits = !in.negated()
                    && stages.canCut(inner)
                    && inner.columns().size() == 1
                    && Lineage.type(in.value())
                            .comparesLike(inner.columns().get(0).type())
                    && stages.keys().isKey(inner, Set.of(0));
            Column value = inner.columns().get(0).named(new Name(Helpers.PREFIX + place + "_value"));
            return !suits
                    ? Optional.empty()
                    : Optional.of(new Partner(
                            stages.dialect().derivedTable(stages.writer().query(inner), alias, List.of(value)),
                            List.of(stages.writer().qualified(in.value()) + " = " + alias + "."
                                    + stages.dialect().quote(value.name()))));
        }
        Operands words = new Operands(condition.expr().pieces());
        return words.size() == 2
                        && words.word(0).equals("exists")
                        && words.piece(1) instanceof Expr.Subquery subquery
                        && subquery.rel() instanceof Select inner
                ? Correlation.of(inner, stages)
                        .filter(links -> stages.keys()
                                .determinesRowsOf(
                                        links.alone().items(),
                                        links.alone(),
                                        links.inner().stream().map(Expr::of).toList()))
                        .map(links -> {
                            StageColumns columns = StageColumns.joined(stages.dialect(), alias, place);
                            List<String> matches = links.matches(columns, stages.writer());
                            return new Partner(
                                    SqlWriter.nested(columns.over(links.alone(), 0)) + " AS " + alias, matches);
                        })
                : Optional.empty();
    }

    @SuppressWarnings("ReferenceEquality") // two conditions can be alike
    private static SqlWriter joined(Select block, Condition condition, Partner partner, Stages stages) {
        SqlWriter writer = stages.writer();
        Stream<String> others = block.where().stream()
                .filter(other -> other != condition)
                .map(other -> SqlWriter.nested(writer.text(other.expr())));
        return writer.substituting(
                block,
                stages.lists().of(block, writer::text)
                        + "\nFROM " + writer.from(requireNonNull(block.from())) + ", " + partner.item()
                        + SqlWriter.where(Stream.concat(others, partner.matches().stream())
                                .toList())
                        + writer.text(block.tail()));
    }
}

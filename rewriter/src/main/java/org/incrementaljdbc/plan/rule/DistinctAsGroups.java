package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/** Writes {@code SELECT DISTINCT a, b} as {@code GROUP BY a, b}, so that a count tells when a value's last row has left. */
final class DistinctAsGroups implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        boolean suits = block.distinct()
                && block.groupKeys() == null
                && block.windows().isEmpty()
                && !block.returnsSets()
                && block.outputs().stream()
                        .allMatch(output -> output.isScalar() && !output.refs().isEmpty())
                && block.columns().stream()
                        .allMatch(column -> column.type().hasOneSpelling()
                                && !column.name().text().isEmpty())
                && stages.canCut(block)
                && stages.cutsForSpeed();
        if (!suits) {
            return Optional.empty();
        }
        SqlWriter writer = stages.writer().writingAliasesOut();
        List<Integer> all = IntStream.range(0, block.outputs().size()).boxed().toList();
        return Optional.of(stages.writer()
                .substituting(
                        block,
                        all.stream()
                                        .map(i -> writer.text(block.outputs().get(i)) + " AS "
                                                + stages.dialect()
                                                        .quote(block.columns()
                                                                .get(i)
                                                                .name()))
                                        .collect(joining(", ", "SELECT ", ""))
                                + writer.body(block)
                                + stages.dialect()
                                        .groupByFirst(block.outputs().stream()
                                                .map(writer::text)
                                                .toList())
                                + stages.writer().text(block.clauses().order())));
    }
}

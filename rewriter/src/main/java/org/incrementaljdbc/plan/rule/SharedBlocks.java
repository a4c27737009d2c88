package org.incrementaljdbc.plan.rule;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Makes a stage of a join that the query reads in many places, as it does a CTE that is used twice at each of several levels.
 * Following a change through every copy would take exponential time.
 */
final class SharedBlocks {
    /** With fewer reads of tables in all its copies, a block is cheaper to follow than to store. */
    private static final int FEWEST_READS = 8;

    private SharedBlocks() {}

    static Query cutFrom(Query query, Stages stages) {
        Query current = query;
        while (current.root().scans().size() >= FEWEST_READS && stages.hasRoom()) {
            Rel root = current.root();
            Optional<Query> next = smallest(root, stages)
                    .flatMap(copies -> cut(copies, stages))
                    .map(writer -> stages.read(writer.query(root)));
            if (next.isEmpty() || next.get().unprovable() != null) {
                break;
            }
            current = next.get();
        }
        return current;
    }

    private static Optional<List<Select>> smallest(Rel root, Stages stages) {
        return Lineage.blocks(root).stream()
                .filter(block -> block.items().size() > 1 && block.starred().isEmpty())
                .collect(Collectors.groupingBy(stages.writer()::query, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(copies -> copies.size() > 1
                        && copies.size() * copies.get(0).scans().size() >= FEWEST_READS
                        && copies.stream().allMatch(stages::canCut))
                .min(Comparator.comparing(copies -> copies.get(0).scans().size()));
    }

    private static Optional<SqlWriter> cut(List<Select> copies, Stages stages) {
        return stages.cutOut(copies.get(0))
                .map(rest -> copies.stream()
                        .reduce(
                                stages.writer(),
                                (writer, copy) -> writer.substituting(copy, rest),
                                (one, other) -> other));
    }
}

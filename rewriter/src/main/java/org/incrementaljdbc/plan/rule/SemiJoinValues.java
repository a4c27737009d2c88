package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Makes the values that IN or EXISTS looks for a stage, where many rows on both sides may share one. A change then reaches the
 * outer rows only when a value's first row comes or its last one goes.
 *
 * <pre>SELECT id FROM staff WHERE shop IN (SELECT shop FROM sales)
 *
 * stage: SELECT DISTINCT shop FROM sales
 * rest:  SELECT id FROM staff WHERE shop IN (SELECT shop FROM stage)</pre>
 */
final class SemiJoinValues implements Rule {
    private static final String ALIAS = "_values";

    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (!stages.cutsForSpeed()) {
            return Optional.empty();
        }
        Stream<SqlWriter> ins = block.where().stream()
                .flatMap(condition ->
                        condition instanceof Condition.Membership in ? ofIn(in, stages).stream() : Stream.empty());
        return ins.findFirst()
                .or(() -> block.subqueries().stream()
                        .flatMap(subquery -> subquery.isExists() && subquery.rel() instanceof Select inner
                                ? ofExists(inner, stages).stream()
                                : Stream.empty())
                        .findFirst());
    }

    private static Optional<SqlWriter> ofIn(Condition.Membership in, Stages stages) {
        Rel inner = in.subquery();
        boolean isKey = stages.keys().isKey(inner, Set.of(0));
        // A stage's rows may change while the values that a filter lets through do not.
        boolean changesLess = stages.readsSource(inner)
                ? !isKey
                : Lineage.blocks(inner).stream()
                        .anyMatch(block -> !block.where().isEmpty());
        boolean pays = stages.canCut(inner)
                && changesLess
                && inner.columns().size() == 1
                && inner.columns().get(0).type().hasOneSpelling()
                && !isKey(in.value().column().stream().toList(), stages);
        String column = stages.dialect().quote(SelectLists.column(0));
        return !pays
                ? Optional.empty()
                : stages.cut((isKey ? "SELECT " : "SELECT DISTINCT ") + column + " FROM "
                                + stages.lists().numbered(stages.writer().query(inner), 1))
                        .map(stage -> stages.writer()
                                .substituting(inner, "SELECT " + Stages.ALIAS + "." + column + " FROM " + stage));
    }

    private static Optional<SqlWriter> ofExists(Select inner, Stages stages) {
        return Correlation.of(inner, stages)
                .filter(links -> stages.readsSource(links.alone())
                        && !isKey(links.inner(), stages)
                        && !isKey(links.outer(), stages))
                .flatMap(links -> {
                    SqlWriter writer = stages.writer();
                    StageColumns columns = new StageColumns(stages.dialect(), ALIAS);
                    List<String> matches = links.matches(columns, writer);
                    return stages.cut(columns.over(links.alone(), 0).replaceFirst("SELECT", "SELECT DISTINCT"))
                            .map(stage -> writer.substituting(
                                    inner, "SELECT 1 FROM " + Stages.renamed(stage, ALIAS) + SqlWriter.where(matches)));
                });
    }

    /** Whether the columns hold a key of one of their items. */
    private static boolean isKey(List<Ref> columns, Stages stages) {
        return columns.stream()
                .map(Ref::item)
                .anyMatch(item -> stages.keys()
                        .isKey(
                                item.rel(),
                                columns.stream()
                                        .filter(ref -> ref.item().equals(item))
                                        .map(Ref::index)
                                        .collect(toSet())));
    }
}

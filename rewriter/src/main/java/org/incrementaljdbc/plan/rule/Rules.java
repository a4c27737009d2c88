package org.incrementaljdbc.plan.rule;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.design.Specification;
import org.incrementaljdbc.plan.design.Target;
import org.incrementaljdbc.plan.stage.AffectedKeyOutput;
import org.incrementaljdbc.plan.stage.AffectedKeys;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/** Compiles a query to a {@link StageGraph}, by applying rules from the inside out until none applies. */
public final class Rules {
    /** For one block, the first that applies is taken. */
    private static final List<Rule> ALL = List.of(
            new UncorrelatedExists(),
            new ScalarSubquery(),
            new GeneratedRows(),
            new OneRowJoin(),
            new DistinctAsGroups(),
            new DependentGroupKeys(),
            new RowsBelowAggregate(),
            new FinestGroups(),
            new SplitAggregate(),
            new SortedLimit(),
            new WindowOverAllRows(),
            new RunningTotal(),
            new RowsBelowOneRow(),
            new NestedBlock());

    private Rules() {}

    /** {@code ignored} are the output columns that the table lacks. */
    public static StageGraph compile(
            Specification specification, Catalog catalog, Helpers helpers, List<Integer> ignored) {
        Target uncut = specification.target();
        Stages stages = new Stages(specification, catalog, helpers);
        Query rewritten = apply(ClockInput.replaceIn(uncut.query(), stages), stages);
        Target last = new Target(
                uncut.dialect(), uncut.table(), stages.withColumnsOf(uncut.query(), rewritten), uncut.policy());
        return new StageGraph(
                stages.all(), new AffectedKeyOutput(AffectedKeys.choose(last, stages.inputsOf(last.root()), ignored)));
    }

    static Query apply(Query query, Stages stages) {
        Query current = query;
        while (stages.hasRoom()) {
            Rel root = current.root();
            Optional<Query> next = firstRewrite(root, true, stages).map(writer -> stages.read(writer.query(root)));
            if (next.isEmpty() || next.get().unprovable() != null) {
                break;
            }
            current = next.get();
        }
        return current;
    }

    private static Optional<SqlWriter> firstRewrite(Rel rel, boolean isOnTop, Stages stages) {
        boolean passesOn = rel instanceof Select block
                && block.isRowByRow()
                && rel.children().size() == 1
                && block.items().size() == 1;
        return rel.children().stream()
                .flatMap(child -> firstRewrite(child, isOnTop && passesOn, stages).stream())
                .findFirst()
                .or(() -> rel instanceof Select block
                        ? ALL.stream()
                                .flatMap(rule -> rule.apply(block, isOnTop, stages).stream())
                                .findFirst()
                        : Optional.empty());
    }
}

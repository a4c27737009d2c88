package org.incrementaljdbc.plan.rule;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.AsOf;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.stage.AffectedKeyOutput;
import org.incrementaljdbc.plan.stage.AffectedKeys;
import org.incrementaljdbc.plan.stage.OwnTotals;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Option;

/** Compiles a query to a {@link StageGraph}, by applying rules from the inside out until none applies. */
public final class Rules {
    /** For one block, the first that applies is taken. */
    private static final List<Rule> ALL = List.of(
            new UnusedColumns(),
            new FilteredLookup(),
            new SubqueryBesideWindow(),
            new UncorrelatedExists(),
            new ScalarSubquery(),
            new GeneratedRows(),
            new OneRowJoin(),
            new SemiJoinValues(),
            new SemiJoinAsJoin(),
            new DistinctAsGroups(),
            new DependentGroupKeys(),
            new TotalsBelowOuterJoin(),
            new DerivedTableKeys(),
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
        Query timeless = ClockInput.replaceIn(uncut.query(), stages);
        if (AsOf.mattersTo(timeless.root())) {
            // No stage would notice the time passing.
            return new StageGraph(
                    new AffectedKeyOutput(AffectedKeys.choose(uncut, stages.inputsOf(uncut.root()), ignored)));
        }
        Query rewritten = apply(SharedBlocks.cutFrom(EarlyFilters.addTo(timeless, stages), stages), stages);
        Target last = new Target(
                uncut.dialect(),
                uncut.table(),
                stages.withColumnsOf(uncut.query(), rewritten),
                uncut.policy(),
                uncut.keys());
        StageGraph graph = new StageGraph(
                stages.all(), new AffectedKeyOutput(AffectedKeys.choose(last, stages.inputsOf(last.root()), ignored)));
        return OwnTotals.inPlaceOf(graph, uncut, stages.inputsOf(uncut.root()))
                .filter(any -> holdsJustItsRows(specification))
                .orElse(graph);
    }

    /** Whether the table is sure to hold its query's values, and no others, whenever a refresh builds on them. */
    private static boolean holdsJustItsRows(Specification specification) {
        Definition definition = specification.definition();
        return specification.target().dialect().noticesEdits()
                && specification.sources().stream().allMatch(Source::isExact)
                && !definition.isOverOlderRows()
                && Stream.of(
                                Option.ADOPT,
                                Option.ON_SCHEMA_CHANGE,
                                Option.MERGE_UPDATE_COLUMNS,
                                Option.MERGE_EXCLUDE_COLUMNS)
                        .noneMatch(definition.options()::has);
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
                        : rel instanceof Rel.Union union ? DistinctBranches.apply(union, stages) : Optional.empty());
    }
}

package org.incrementaljdbc.plan.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.rule.Rules;
import org.incrementaljdbc.plan.spec.Resolver;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.stage.AffectedKeyOutput;
import org.incrementaljdbc.plan.stage.AffectedKeys;
import org.incrementaljdbc.plan.stage.AppendOutput;
import org.incrementaljdbc.plan.stage.ModelBatchOutput;
import org.incrementaljdbc.plan.stage.OutputStage;
import org.incrementaljdbc.plan.stage.RowByRowOutput;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.plan.stage.WholeOutput;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.TableName;

/** Compiles a definition to a {@link TablePlan}, with the quickest last stage that is right for it. */
public record Planner(Catalog catalog, Dialect dialect, Helpers helpers) {
    /** The definition's name must be fully qualified. */
    public TablePlan plan(Definition definition) {
        return compile(Resolver.resolve(definition, catalog, dialect));
    }

    /** The plan with a stage for each of these filters, and for no other. */
    public TablePlan withSelectiveFilters(TablePlan plan, List<String> ids) {
        return compile(plan.specification().of(plan.definition().withSelectiveFilters(ids)));
    }

    private TablePlan compile(Specification specification) {
        return new TablePlan(
                specification,
                alone(specification)
                        .map(StageGraph::new)
                        .orElseGet(() -> simplest(
                                specification,
                                Rules.compile(specification, catalog, helpers, ignored(specification)))));
    }

    /** The plan with no hidden stage. A stage may compute an expression, and fail in it, for rows that the SELECT passes over. */
    public TablePlan withoutStages(TablePlan plan) {
        if (plan.graph().hidden().isEmpty()) {
            return plan;
        }
        Specification specification = plan.specification();
        List<TableName> inputs =
                specification.sources().stream().map(Source::name).toList();
        AffectedKeys keys = AffectedKeys.choose(specification.target(), inputs, ignored(specification));
        return new TablePlan(specification, simplest(specification, new StageGraph(new AffectedKeyOutput(keys))));
    }

    /** The last stages that need no other before them. */
    private static Optional<OutputStage> alone(Specification specification) {
        Target target = specification.target();
        List<Source> sources = specification.sources();
        if (specification.untracked() != null) {
            return Optional.of(new WholeOutput(target, List.of(), specification.untracked()));
        } else if (specification.periods() != null) {
            return Optional.of(new WholeOutput(target, List.of(), "it is a microbatch"));
        } else if (specification.batch() != null) {
            return Optional.of(new ModelBatchOutput(target, specification.batch()));
        } else if (target.query().obstacle() != null) {
            return Optional.empty();
        }
        boolean showsWhatWasRead = !specification.definition().isOverOlderRows()
                || !sources.get(0).isExact()
                || target.policy().appends();
        return RowByRowOutput.of(target, sources)
                .filter(any -> showsWhatWasRead)
                .or(() -> AppendOutput.of(target, sources));
    }

    /** Where every change means a recompute and no rows are kept, mirrors and stages are of no use. */
    private static StageGraph simplest(Specification specification, StageGraph graph) {
        Map<TableName, String> unsplittable = graph.output().unsplittable();
        boolean isWhole = specification.sources().stream()
                        .allMatch(source -> source.isExact() && unsplittable.containsKey(source.name()))
                && graph.output().target().root().scans().stream()
                        .allMatch(scan -> unsplittable.containsKey(scan.name()));
        return isWhole
                ? new StageGraph(new WholeOutput(
                        specification.target(),
                        List.of(),
                        "the SELECT has " + unsplittable.values().iterator().next()))
                : graph;
    }

    /** The output columns that {@code on_schema_change} keeps out of the table. */
    private List<Integer> ignored(Specification specification) {
        Definition definition = specification.definition();
        List<Name> outputs = Column.names(specification.target().query().columns());
        return Optional.of(definition.name())
                .filter(any -> definition.options().is(Option.ON_SCHEMA_CHANGE, "ignore"))
                .flatMap(catalog::relation)
                .map(table -> IntStream.range(0, outputs.size())
                        .filter(i -> dialect.rules().indexOf(Column.names(table.columns()), outputs.get(i)) < 0)
                        .boxed()
                        .toList())
                .orElse(List.of());
    }
}

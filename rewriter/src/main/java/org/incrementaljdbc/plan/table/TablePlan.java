package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.input.Inputs;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.stage.OutputStage;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.plan.stage.WholeOutput;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/** All that is decided about a table before a run. It is worked out anew from the definition and the catalog, and never stored. */
public record TablePlan(Specification specification, StageGraph graph, Inputs inputs) {
    /** With a mirror of each source whose old rows the stages need, as if no source had a log of row images. */
    public TablePlan(Specification specification, StageGraph graph) {
        this(
                specification,
                graph,
                new Inputs(
                        specification.sources(),
                        mirrors(specification, graph.output()),
                        graph.hiddenColumns(),
                        graph.filteredSources()));
    }

    private static Set<TableName> mirrors(Specification specification, OutputStage output) {
        return specification.sources().stream()
                .filter(source -> output.memory() != OutputStage.Memory.NONE)
                .map(Source::name)
                .collect(toSet());
    }

    /** The plan for when some sources have logs of row images. Kept rows need their mirror all the same. */
    public TablePlan logging(Predicate<Source> hasImages) {
        Set<TableName> mirrored = mirrors(specification, graph.output()).stream()
                .filter(name -> sources().stream()
                        .noneMatch(source -> source.name().equals(name) && source.isExact() && hasImages.test(source)))
                .collect(toSet());
        return new TablePlan(specification, graph, new Inputs(sources(), mirrored, inputs.stages(), inputs.filtered()));
    }

    /** The plan that keeps no helpers and runs the whole SELECT each time. It is right only if every source is exact. */
    public TablePlan recomputing(String reason) {
        return new TablePlan(specification, new StageGraph(new WholeOutput(target(), scope(), reason)));
    }

    /** The sources whose logged changes are joined to live tables. A gap in the log of one costs a recompute. */
    public List<Source> liveSources() {
        return graph.output().memory() == OutputStage.Memory.NONE
                ? List.of()
                : sources().stream()
                        .filter(source -> !inputs.isMirrored(source))
                        .toList();
    }

    public Definition definition() {
        return specification.definition();
    }

    /** The table with its query as the user wrote it. */
    public Target target() {
        return specification.target();
    }

    /** The tracked ones. */
    public List<Source> sources() {
        return specification.sources();
    }

    /** Present for a microbatch. */
    public Optional<Batches> batches() {
        return Optional.ofNullable(specification.periods()).map(periods -> new Batches(target(), periods));
    }

    /** The output columns by whose values rows are recomputed. */
    public List<Integer> scope() {
        return graph.output().scope();
    }

    /** Why each refresh runs the whole SELECT, if it does. */
    public Optional<String> whyWhole() {
        return graph.output() instanceof WholeOutput whole && specification.periods() == null
                ? Optional.of(whole.reason())
                : Optional.empty();
    }

    /** Whether the table may hold rows that its sources no longer give. */
    public boolean mayKeepRows() {
        return graph.output().keepsRows() || specification.periods() != null || !inputs.areExact() || isHistory();
    }

    public boolean isHistory() {
        return policy().versioning() != null;
    }

    public Dialect dialect() {
        return target().dialect();
    }

    public TableName table() {
        return target().table();
    }

    public Query query() {
        return target().query();
    }

    public Rel root() {
        return target().root();
    }

    public Policy policy() {
        return target().policy();
    }

    /** The output columns at these positions. */
    public List<Column> columns(List<Integer> positions) {
        return target().columns(positions);
    }

    /** What the rows depend on besides the sources' rows. It changes when a view, a function, a type or a key does. */
    public String logic() {
        Stream<String> ofQuery = Stream.of(
                Tokens.of(
                                SqlWriter.plain(dialect().rules()).query(root()),
                                dialect().rules())
                        .normalised(),
                query().functionVersion(),
                String.join(", ", Layout.spelled(query().columns())),
                policy().key() == null ? "no key" : dialect().list(columns(target().key())));
        Stream<String> ofSources = sources().stream()
                .map(source -> String.join(
                                "; ",
                                dialect().quote(source.name()),
                                source.identity().kind().name(),
                                dialect().list(source.identity().columns()),
                                String.join(", ", Layout.spelled(source.columns())),
                                String.join(", ", source.derived().values()),
                                source.relation().types())
                        + source.keys().stream()
                                .filter(key -> !key.equals(source.identity().columns()))
                                .map(key -> "; unique " + dialect().list(key))
                                .collect(joining()));
        return Stream.concat(ofQuery, ofSources).collect(joining("\n"));
    }
}

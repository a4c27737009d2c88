package org.incrementaljdbc.plan.stage;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.input.Inputs;
import org.incrementaljdbc.plan.program.Executor;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Netting;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** Passes the sources' changes on through the mirrors and the hidden stages. Each stage's program is written for the inputs that did change. */
public final class Propagation {
    private final ProgramBuilder program;
    private final Executor executor;
    private final StageGraph graph;
    private final SqlWriter inputs;
    private Optional<String> whyFull = Optional.empty();

    public Propagation(ProgramBuilder program, Executor executor, StageGraph graph, Inputs inputs) {
        this.program = program;
        this.executor = executor;
        this.graph = graph;
        this.inputs = inputs.writer(program);
    }

    /** Writes the changes to the mirrors alone. */
    void apply(Map<TableName, Changes> found) {
        found.values().forEach(changes -> changes.apply().forEach(program::add));
        executor.run(program.build("the mirrors"));
    }

    /** Brings the mirrors and the hidden stages up to date, and returns the changes of the last stage's inputs. */
    Map<TableName, Delta> propagate(Map<TableName, Changes> found) {
        apply(found);
        Map<TableName, Delta> deltas = new LinkedHashMap<>();
        found.forEach((source, changes) -> deltas.put(source, changes.delta()));
        for (HiddenStage stage : graph.hidden()) {
            Map<TableName, Delta> changed = readBy(stage, deltas);
            // A stage with no inputs reads the clock, so it always runs.
            if (changed.isEmpty() && !stage.target().root().scans().isEmpty()) {
                continue;
            }
            whyFull = whyFull.or(() -> graph.whyFull(stage, changed.keySet()));
            Changes changes = stage.refresh(program, inputs, changed);
            Delta seen = seenByReaders(stage, changes.delta());
            program.ifAny(changes.delta().probe(), () -> changes.apply().forEach(program::add));
            executor.run(program.build(name(stage), List.of(changes.delta().all())));
            if (executor.hasRows(seen.probe())) {
                deltas.put(stage.target().table(), seen);
            }
        }
        return readBy(graph.output(), deltas);
    }

    /** A group's count changes far more often than its key or its maximum does, and a join would multiply each such change. */
    private Delta seenByReaders(HiddenStage stage, Delta all) {
        List<Rel> readers = graph.all().stream()
                .map(each -> each.target().root())
                .filter(root -> root.reads(stage.target().table()))
                .toList();
        if (!(stage instanceof TotalsStage totals)
                || readers.stream().allMatch(root -> root.scans().size() == 1)) {
            return all;
        }
        List<Column> steady = totals.totals().keysAndExtremes();
        Netting netting = new Netting(program.dialect(), steady);
        boolean seeOnlyThose = readers.stream()
                .flatMap(root -> Lineage.columnsRead(root).stream())
                .filter(column -> column.source().equals(stage.target().table()))
                .allMatch(
                        column -> Column.names(steady).contains(column.column().name()));
        return seeOnlyThose && !steady.isEmpty() && netting.isPossible()
                ? new Delta(
                        program.dialect(),
                        program.filled(
                                "keep the changes that its readers see",
                                "seen",
                                netting.of("SELECT * FROM " + all.all() + " AS _all"),
                                totals.totals().keys()),
                        steady)
                : all;
    }

    /** Computes every hidden stage again from its inputs. */
    public void reload() {
        Dialect dialect = program.dialect();
        for (HiddenStage stage : graph.hidden()) {
            TableName table = stage.target().table();
            program.add(dialect.clear(table));
            program.add("fill it again", dialect.insert(table, new Recompute(stage.target(), inputs).whole()));
            program.add(dialect.analyze(table));
            executor.run(program.build(name(stage)));
        }
    }

    /** Why a stage ran its query again over whole sources, if one did. */
    Optional<String> whyFull() {
        return whyFull;
    }

    private String name(HiddenStage stage) {
        return graph.name(stage.target().table());
    }

    private static Map<TableName, Delta> readBy(Stage stage, Map<TableName, Delta> deltas) {
        Map<TableName, Delta> read = new LinkedHashMap<>(deltas);
        read.keySet().removeIf(input -> !stage.target().root().reads(input));
        return read;
    }
}

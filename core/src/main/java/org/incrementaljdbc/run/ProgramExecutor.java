package org.incrementaljdbc.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.program.Executor;
import org.incrementaljdbc.plan.program.Guard;
import org.incrementaljdbc.plan.program.Instruction;
import org.incrementaljdbc.plan.program.Program;
import org.incrementaljdbc.syntax.TableName;

/** Runs programs as {@link Steps}, and remembers the work tables that they make. For EXPLAIN every guard is taken to pass. */
public final class ProgramExecutor implements Executor {
    private final Steps steps;
    private final Dialect dialect;
    private final List<TableName> workTables = new ArrayList<>();

    /** How many rows a table has, where filling it told. */
    private final Map<String, Long> sizes = new HashMap<>();

    private final Map<TableName, Long> sourceSizes = new HashMap<>();
    private final List<Timed> runs = new ArrayList<>();
    private final Set<String> counted = new HashSet<>();

    private long growthAtStart;
    private boolean countsResults;

    /**
     * One program that has run.
     *
     * @param rows the row images that it found, if they were counted, or the rows that it wrote to the table
     */
    public record Timed(String name, long rows, Duration time) {}

    ProgramExecutor(Steps steps, Dialect dialect) {
        this.steps = steps;
        this.dialect = dialect;
    }

    @Override
    public void run(Program program) {
        if (program.instructions().isEmpty()) {
            return;
        }
        long start = System.nanoTime();
        Counts before = steps.counts();
        growthAtStart = before.growth();

        program.instructions().forEach(this::run);
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        long found = countsResults
                ? program.results().stream()
                        .mapToLong(table -> count(table).orElse(0))
                        .sum()
                : 0;
        runs.add(new Timed(program.name(), found + steps.counts().minus(before).total(), time));
    }

    /** For EXPLAIN ANALYZE. On some engines it takes a statement for each program. */
    public void countResults() {
        countsResults = true;
    }

    /** Runs work that sends programs, in as few round trips as it can unless each is to be timed. */
    public <T> T batching(Supplier<T> work) {
        return countsResults ? work.get() : steps.batching(work);
    }

    public List<Timed> runs() {
        return List.copyOf(runs);
    }

    private void run(Instruction instruction) {
        if (instruction instanceof Instruction.IfAny guarded) {
            guarded.then().forEach(passes(guarded.guard()) ? this::run : this::skip);
        } else if (instruction instanceof Instruction.FillWorkTable fill) {
            workTables.add(fill.table());
            fill(fill.table(), fill.steps(dialect), true);
        } else if (instruction instanceof Instruction.FindViolations find) {
            find.steps(dialect).forEach(step -> steps.findViolations(find.check(), step));
        } else if (instruction instanceof Instruction.CreateTable create) {
            fill(create.table(), create.steps(dialect), false);
        } else if (instruction instanceof Instruction.ExtendWorkTable extend) {
            extend.steps(dialect)
                    .forEach(step -> steps.fill(
                            step,
                            more -> sizes.computeIfPresent(
                                    dialect.quote(extend.table()), (same, rows) -> rows + more)));
        } else {
            ((Instruction.Statements) instruction).steps(dialect).forEach(steps::accept);
        }
    }

    /** An empty work table needs no statistics. */
    private void fill(TableName table, List<Step> making, boolean stopsIfEmpty) {
        String name = dialect.quote(table);
        sizes.remove(name);
        for (Step step : making) {
            if (stopsIfEmpty && Long.valueOf(0).equals(sizes.get(name))) {
                return;
            } else if (step.effect() == Step.Effect.FILLS) {
                counted.add(name);
                steps.fill(step, rows -> sizes.put(name, rows));
            } else {
                steps.accept(step);
            }
        }
    }

    private OptionalLong knownSize(String relation) {
        if (counted.contains(relation)) {
            steps.await();
        }
        Long known = sizes.get(relation);
        return known == null ? OptionalLong.empty() : OptionalLong.of(known);
    }

    private void skip(Instruction instruction) {
        if (instruction instanceof Instruction.IfAny guarded) {
            guarded.then().forEach(this::skip);
        } else if (instruction instanceof Instruction.FillWorkTable fill) {
            sizes.put(dialect.quote(fill.table()), 0L);
        }
    }

    private boolean passes(Guard guard) {
        if (guard instanceof Guard.Rows rows) {
            return hasRows(rows.relation());
        } else if (guard instanceof Guard.Writes writes) {
            return steps.accept(new Step("count them", writes.counts(), Step.Effect.COUNTS));
        }
        Guard.Deletes deletes = (Guard.Deletes) guard;
        dialect.prefer(Access.WHOLE, true).forEach(steps::accept);
        Optional<List<OptionalLong>> counts =
                steps.numbers(Step.of("count the rows, to see if any were deleted", deletes.counts()));
        dialect.prefer(Access.WHOLE, false).forEach(steps::accept);
        if (counts.isEmpty()) {
            return true;
        }
        long rows = counts.get().get(0).orElseThrow();
        sourceSizes.put(deletes.source(), rows);
        return !counts.get()
                .get(1)
                .equals(OptionalLong.of(rows - (steps.counts().growth() - growthAtStart)));
    }

    @Override
    public boolean hasRows(String relation) {
        OptionalLong known = knownSize(relation);
        return known.isPresent()
                ? known.getAsLong() > 0
                : steps.accept(new Step(
                        "stop here if there are none",
                        "SELECT 1 FROM " + relation + " AS _any LIMIT 1",
                        Step.Effect.FINDS_CHANGES));
    }

    @Override
    public OptionalLong count(String relation) {
        OptionalLong known = knownSize(relation);
        return known.isPresent()
                ? known
                : steps.number(Step.of("count the rows", "SELECT count(*) FROM " + relation + " AS _counted"));
    }

    /** How many rows this run found for each source that it counted. */
    public Map<TableName, Long> sourceSizes() {
        return sourceSizes;
    }

    public void dropWorkTables() {
        dialect.discard(List.copyOf(workTables)).forEach(steps::accept);
        workTables.clear();
        sizes.clear();
        counted.clear();
    }
}

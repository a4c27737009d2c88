package org.incrementaljdbc.statement;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.report.Report;
import org.incrementaljdbc.run.ProgramExecutor;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command;
import org.jspecify.annotations.Nullable;

/** EXPLAIN ANALYZE: runs a refresh, and shows where its time went. */
final class TimedRefresh {
    private final long start = System.nanoTime();
    private List<ProgramExecutor.Timed> programs = List.of();
    private Duration planning = Duration.ZERO;

    /** Refreshes the table. If this is a second try, only this one counts. */
    Result refresh(Run run, Command.Extent extent) {
        run.executor().countResults();
        State state = run.open();
        long begun = System.nanoTime();
        Result result = Execution.refresh(run, state, extent);
        programs = run.executor().runs();
        planning = programs.stream()
                .map(ProgramExecutor.Timed::time)
                .reduce(Duration.ofNanos(System.nanoTime() - begun), Duration::minus);
        return result;
    }

    Report report(Result result) {
        Map<String, ProgramExecutor.Timed> byName = new LinkedHashMap<>();
        programs.forEach(program -> byName.merge(
                program.name(),
                program,
                (one, other) -> new ProgramExecutor.Timed(
                        one.name(), one.rows() + other.rows(), one.time().plus(other.time()))));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        rows.add(List.of("mode", result.modeName() + (result.reason() == null ? "" : ": " + result.reason())));
        rows.add(List.of("planning", millis(planning)));
        byName.values()
                .forEach(program ->
                        rows.add(List.of(program.name(), program.rows() + " rows, " + millis(program.time()))));
        rows.add(List.of("total", result.counts() + ", " + millis(Duration.ofNanos(System.nanoTime() - start))));
        return new Report(Explanation.COLUMNS, rows);
    }

    private static String millis(Duration time) {
        return String.format(Locale.ROOT, "%.1f ms", time.toNanos() / 1e6);
    }
}

package org.incrementaljdbc.refresh;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.report.Report;
import org.incrementaljdbc.run.Counts;
import org.incrementaljdbc.state.State;
import org.jspecify.annotations.Nullable;

/**
 * What a statement did to a table.
 *
 * @param batches the periods of a microbatch that are still to be written, each in a transaction of its own
 */
public record Result(
        @Nullable TablePlan plan,
        Mode mode,
        Counts counts,
        @Nullable String watermark,
        @Nullable String reason,
        List<String> warnings,
        @Nullable Microbatch batches) {
    public enum Mode {
        /** No row was computed. */
        NOTHING,
        INCREMENTAL,
        /** Everything was recomputed, and kept rows stayed. */
        WHOLE,
        REBUILT
    }

    public static final List<Report.Column> COLUMNS = List.of(
            Report.Column.text("table_name"),
            Report.Column.text("mode"),
            Report.Column.number("rows_inserted"),
            Report.Column.number("rows_updated"),
            Report.Column.number("rows_deleted"),
            Report.Column.text("watermark"),
            Report.Column.number("millis"),
            Report.Column.text("reason"));

    public static Result nothing(@Nullable TablePlan plan, String reason) {
        return new Result(plan, Mode.NOTHING, Counts.NONE, null, reason, List.of(), null);
    }

    /** Of a refresh that was settled without a plan. */
    static Result unchanged(State state) {
        return new Result(
                null, Mode.INCREMENTAL, Counts.NONE, SourceReads.watermark(state.positions()), null, List.of(), null);
    }

    public Result warning(List<String> warnings) {
        return new Result(plan, mode, counts, watermark, reason, warnings, batches);
    }

    /** The same with more said in its reason. */
    public Result noting(String note) {
        return new Result(
                plan, mode, counts, watermark, reason == null ? note : reason + "; " + note, warnings, batches);
    }

    Result then(Microbatch batches) {
        return new Result(plan, mode, counts, watermark, reason, warnings, batches);
    }

    public Result after(Counts more, @Nullable String watermark) {
        return new Result(plan, mode, counts.plus(more), watermark, reason, warnings, null);
    }

    /** The reason, and what the checks counted. */
    public @Nullable String note() {
        String note = Stream.concat(Stream.ofNullable(reason), counts.warnings().stream())
                .collect(joining("; "));
        return note.isEmpty() ? null : note;
    }

    public List<String> allWarnings() {
        return Stream.concat(warnings.stream(), counts.warnings().stream()).toList();
    }

    public boolean computed() {
        return mode != Mode.NOTHING;
    }

    public String modeName() {
        return mode == Mode.NOTHING || mode == Mode.INCREMENTAL ? "incremental" : "full";
    }

    /** The report's row for a table that was passed over. */
    public static List<@Nullable Object> untouched(String table, String reason) {
        return Arrays.asList(table, null, 0L, 0L, 0L, null, 0L, reason);
    }

    public Report report(String table, long millis) {
        return new Report(
                COLUMNS,
                List.of(Arrays.<@Nullable Object>asList(
                        table,
                        modeName(),
                        counts.inserted(),
                        counts.updated(),
                        counts.deleted(),
                        watermark,
                        millis,
                        note())));
    }
}

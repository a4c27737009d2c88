package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.program.Executor;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.scope.Filter;
import org.incrementaljdbc.plan.spec.Periods;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Lookback;
import org.jspecify.annotations.Nullable;

/** The steps of microbatch: one period of the event time at a time, each a backfill from the live sources. */
public record Batches(Target target, Periods periods) {
    private static final String TIME = "_time";

    public Column eventTime() {
        return target.query().columns().get(periods.eventTime());
    }

    /**
     * A query for the periods that hold a row, so that empty ones cost nothing. Each row has, as text and in order, a
     * period's start, its end, and its start again if the watermark may move there.
     *
     * <p>Where clocks change, an engine may truncate a time to a later one, or step past the next period's start. So a
     * period is stretched to hold its rows, and stops at its neighbour. The last may have no end, as infinity has none.
     *
     * @param times queries from {@link #timesInQuery}, {@link #timesInSources} and {@link #timesInTable}
     */
    public String list(List<String> times, @Nullable String watermark) {
        Dialect dialect = target.dialect();
        SqlType type = eventTime().type();
        String next = dialect.next("_nominal", type, periods.unit(), 1);
        return """
                SELECT %1$s, %2$s, CASE WHEN %3$s THEN %1$s END
                FROM (
                  SELECT _nominal, least(_nominal, min(_time)) AS _start, max(_time) AS _last FROM (SELECT %4$s AS _nominal, _time FROM (
                %5$s
                ) AS _times) AS _truncated GROUP BY _nominal
                ) AS _periods
                WINDOW _in_order AS (ORDER BY _periods._start IS NULL, _periods._start)
                ORDER BY _periods._start IS NULL, _periods._start""".formatted(
                dialect.literalText("_start", type),
                dialect.literalText(
                        "CASE WHEN _last < %1$s THEN least(%1$s, coalesce(%2$s, %1$s)) ELSE %2$s END"
                                .formatted(next, "lead(_start) OVER _in_order"),
                        type),
                dialect.isPlausible("_start", type) + (watermark == null ? "" : " AND _start >= " + literal(watermark)),
                startOf(TIME),
                String.join("\nUNION ALL\n", times));
    }

    public String timesInQuery(Filter range) {
        return "SELECT %s AS %s FROM (%s) AS _new"
                .formatted(column(), TIME, Recompute.live(target).filtered(List.of(periods.eventTime()), range));
    }

    public String timesInTable(Filter range) {
        return "SELECT %s AS %s FROM %s WHERE %s"
                .formatted(column(), TIME, target.dialect().quote(target.table()), on(range, column()));
    }

    /** Those of the times whose period has no row in the table. Under NOT IN, PostgreSQL might compare every pair of rows. */
    public String timesInGaps(String times) {
        return """
                SELECT %1$s FROM (%2$s) AS _all
                LEFT JOIN (SELECT DISTINCT %3$s AS _period FROM (%4$s) AS _held) AS _loaded ON _period = %3$s
                WHERE _period IS NULL AND %1$s IS NOT NULL""".formatted(TIME, times, startOf(TIME), timesInTable(since(null)));
    }

    /** At least those of the query, found without evaluating the rest of it. */
    public Optional<String> timesInSources(Filter range) {
        Dialect dialect = target.dialect();
        SqlType type = eventTime().type();
        return origins(target.root(), periods.eventTime())
                .map(times ->
                        "SELECT %1$s FROM (SELECT %2$s AS %1$s FROM (%3$s UNION ALL SELECT %4$s) AS _origins) AS _typed WHERE %5$s"
                                .formatted(
                                        TIME,
                                        dialect.cast(TIME, type),
                                        times,
                                        dialect.cast("NULL", type),
                                        on(range, TIME)));
    }

    private Optional<String> origins(Rel rel, int column) {
        SqlWriter writer = SqlWriter.plain(target.dialect().rules());
        if (rel instanceof Rel.Union union) {
            List<String> branches = union.branches().stream()
                    .flatMap(branch -> origins(branch, column).stream())
                    .toList();
            return Optional.of(String.join(" UNION ALL ", branches))
                    .filter(all -> branches.size() == union.branches().size());
        }
        if (!(rel instanceof Select block) || !Lineage.isTraceable(block, column)) {
            return Optional.empty();
        }
        Expr time = block.outputs().get(column);
        Optional<Ref> copied = time.column();
        if (copied.isPresent() && !(copied.get().item().rel() instanceof Rel.Scan)) {
            return origins(copied.get().item().rel(), copied.get().index());
        }
        return time.items().stream()
                .findFirst()
                .filter(item -> time.items().size() == 1 && (copied.isPresent() || !block.mayLack(item)))
                .filter(item -> Lineage.blocks(item.rel()).isEmpty() || !Lineage.isCorrelated(item.rel()))
                .map(item -> "SELECT " + writer.qualified(time) + " AS " + TIME + " FROM " + writer.from(item));
    }

    /** Recomputes one period and writes the difference. */
    public void write(ProgramBuilder program, List<Column> tableColumns, Filter period) {
        TableWriter writer = new TableWriter(program, target, tableColumns);
        Part part = Part.where(on(period, Merge.OLD + "." + column()));
        Recompute live = Recompute.live(target);
        String fresh = writer.ready(live.filtered(List.of(periods.eventTime()), period), part);
        List<Integer> key = target.policy().key();
        if (key != null && !target.policy().keyIsProven()) {
            // A key that another period holds belongs to a row that moved here, or it repeats.
            String elsewhere = Part.valuesIn(
                    target.dialect(),
                    target.columns(key),
                    SqlWriter.nested(writer.duplicates().outside(fresh, part, target.columns(key))));
            String keys = program.filled(
                    "find keys that other periods hold",
                    "scope",
                    elsewhere,
                    AffectedValues.renamed(target.columns(key)));
            program.ifAny(
                    keys, () -> writer.duplicates().refuseAmong(SqlWriter.nested(sinceBegin(live.within(key, keys)))));
        }
        writer.write(fresh, part, List.of());
    }

    /** Whether the table has a row in the period. */
    public boolean isLoaded(Executor executor, Filter period) {
        return executor.hasRows(SqlWriter.nested(timesInTable(period)));
    }

    /** The rows from the lookback before a period on, and those with no time. With no period, all from {@code begin} on. */
    public Filter since(@Nullable String period) {
        List<String> starts = starts(period == null ? null : lookbackBefore(literal(period)));
        return Filter.of(
                time -> starts.isEmpty() ? "1 = 1" : "(" + atLeast(time, starts) + " OR " + time + " IS NULL)", false);
    }

    /** A query for every row from {@code begin} on. */
    String allRows() {
        return Recompute.live(target).filtered(List.of(periods.eventTime()), since(null));
    }

    /** A query's rows without those from before {@code begin}. */
    String sinceBegin(String query) {
        return "SELECT * FROM (" + query + ") AS _begun WHERE " + on(since(null), column());
    }

    public Filter range(String start, @Nullable String end) {
        List<String> starts = starts(literal(start));
        return Filter.of(
                time -> atLeast(time, starts) + (end == null ? "" : " AND " + time + " < " + literal(end)), true);
    }

    public static Filter withoutTime() {
        return Filter.of(time -> time + " IS NULL", false);
    }

    public static Filter both(Filter one, Filter other) {
        return Filter.of(time -> on(one, time) + " AND " + on(other, time), one.rejectsNulls() || other.rejectsNulls());
    }

    /** A query for two times as text, and 1 if the first is the earlier. */
    public String bounds(String start, String end) {
        Dialect dialect = target.dialect();
        String from = dialect.cast("(" + start + ")", eventTime().type());
        String to = dialect.cast("(" + end + ")", eventTime().type());
        return "SELECT %s, %s, CASE WHEN %s < %s THEN 1 ELSE 0 END"
                .formatted(
                        dialect.literalText(from, eventTime().type()),
                        dialect.literalText(to, eventTime().type()),
                        from,
                        to);
    }

    static String on(Filter filter, String time) {
        return filter.on(List.of(0), List.of(time));
    }

    String column() {
        return target.dialect().quote(eventTime().name());
    }

    private String lookbackBefore(String start) {
        Dialect dialect = target.dialect();
        SqlType type = eventTime().type();
        String earlier = periods.lookback() instanceof Lookback.Amount batches
                ? dialect.next(start, type, periods.unit(), -batches.value().intValueExact())
                : dialect.minus(start, type, periods.lookback());
        return "least(" + start + ", " + startOf(earlier) + ")";
    }

    private String startOf(String time) {
        return target.dialect().truncate(time, eventTime().type(), periods.unit());
    }

    private String literal(String time) {
        return ReadRange.literal(time, eventTime().type(), target.dialect());
    }

    private List<String> starts(@Nullable String from) {
        return Stream.concat(
                        Stream.ofNullable(from),
                        Stream.ofNullable(periods.begin()).map(this::literal))
                .toList();
    }

    private static String atLeast(String time, List<String> starts) {
        return starts.stream().map(start -> time + " >= " + start).collect(joining(" AND "));
    }
}

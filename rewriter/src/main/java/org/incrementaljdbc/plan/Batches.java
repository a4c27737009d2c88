package org.incrementaljdbc.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.scope.Filter;
import org.incrementaljdbc.plan.scope.Touched;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Lookback;
import org.jspecify.annotations.Nullable;

/** The steps of microbatch: one period of the event time at a time, each a backfill from the live sources. */
public record Batches(Blueprint blueprint, Route.Periods route) {

    private Column eventTime() {
        return blueprint.query().columns().get(route.eventTime());
    }

    public SqlType type() {
        return eventTime().type();
    }

    /**
     * A query for the periods that hold a row, in the query or in the table, so that empty ones cost nothing. Each row
     * has a period's start, its end, and where a later refresh may start once it is written, if anywhere; all as text, in order.
     *
     * @param from the least event time as SQL, if there is one; likewise {@code to}, which is left out
     */
    public String list(@Nullable String from, @Nullable String to, boolean ofQuery, boolean ofTable) {
        Dialect dialect = blueprint.dialect();
        Filter range = to == null ? since(from) : range(from, to);
        String column = dialect.quote(eventTime().name());
        String start = dialect.truncate(column, type(), route.unit());
        String resumeFrom = route.lookback() instanceof Lookback.Amount batches
                ? dialect.next("_start", type(), route.unit(), -batches.value().intValueExact())
                : dialect.truncate(dialect.minus("_start", type(), route.lookback()), type(), route.unit());
        List<String> starts = new ArrayList<>();
        if (ofQuery) {
            starts.add("(" + Recompute.live(blueprint).filtered(List.of(route.eventTime()), range) + ") AS _new");
        }
        if (ofTable) {
            starts.add(dialect.quote(blueprint.table()) + " WHERE " + range.on(List.of(0), List.of(column)));
        }
        return """
                SELECT %s, %s, CASE WHEN %s THEN %s END
                FROM (%s) AS _periods
                ORDER BY _periods._start IS NULL, _periods._start""".formatted(
                dialect.toText("_start"),
                dialect.toText(dialect.next("_start", type(), route.unit(), 1)),
                dialect.isPlausible("_start", type()) + (from == null ? "" : " AND " + resumeFrom + " >= " + from),
                dialect.toText(resumeFrom),
                starts.stream()
                        .map(rows -> "SELECT DISTINCT " + start + " AS _start FROM " + rows)
                        .collect(joining("\nUNION\n")));
    }

    /** Recomputes one period and writes the difference. */
    public void write(Plan plan, List<Column> tableColumns, Filter period) {
        Writer writer = new Writer(plan, blueprint, blueprint.policy(), tableColumns);
        Part part = Part.where(period.on(List.of(0), blueprint.dialect().qualify(Merge.OLD, List.of(eventTime()))));
        Recompute live = Recompute.live(blueprint);
        String fresh = writer.stage(live.filtered(List.of(route.eventTime()), period));
        List<Integer> key = blueprint.policy().key();
        if (key != null && !blueprint.policy().keyIsProven()) {
            // A key that another period holds belongs to a row that moved here, or it repeats.
            String elsewhere = Part.valuesIn(
                    blueprint.dialect(),
                    blueprint.columns(key),
                    SqlWriter.nested(writer.sharingKeyOutside(fresh, part)));
            String keys = plan.staged(
                    "find keys that other periods hold", "scope", elsewhere, Touched.renamed(blueprint.columns(key)));
            if (plan.hasRows(keys)) {
                writer.checkKey(SqlWriter.nested(live.within(key, keys)));
            }
        }
        writer.write(fresh, part, List.of());
    }

    /** The rows from a time on and those with no time, but none before {@code begin}. */
    public Filter since(@Nullable String from) {
        List<String> starts = starts(from);
        return Filter.of(
                time -> starts.isEmpty() ? "1 = 1" : "(" + atLeast(time, starts) + " OR " + time + " IS NULL)", false);
    }

    public Filter range(@Nullable String from, String to) {
        List<String> starts = starts(from);
        // Infinity has no period after it, so it is a period of its own.
        String upTo = to.equals(from) ? " <= " : " < ";
        return Filter.of(time -> (starts.isEmpty() ? "" : atLeast(time, starts) + " AND ") + time + upTo + to, true);
    }

    public static Filter withoutTime() {
        return Filter.of(time -> time + " IS NULL", false);
    }

    public static Filter both(Filter one, Filter other) {
        return Filter.of(
                time -> one.on(List.of(0), List.of(time)) + " AND " + other.on(List.of(0), List.of(time)), true);
    }

    public String literal(String time) {
        return Window.literal(time, type(), blueprint.dialect());
    }

    private List<String> starts(@Nullable String from) {
        return Stream.concat(
                        Stream.ofNullable(from),
                        Stream.ofNullable(route.begin()).map(this::literal))
                .toList();
    }

    private static String atLeast(String time, List<String> starts) {
        return starts.stream().map(start -> time + " >= " + start).collect(joining(" AND "));
    }
}

package org.incrementaljdbc.refresh;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.scope.Filter;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.table.Batches;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.run.Remedy;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command.Extent;
import org.jspecify.annotations.Nullable;

/**
 * The periods that a microbatch writes, in order, and the position that they lead to. The position holds the start of
 * the latest period loaded; the lookback is taken off when it is used, so a new one holds at once.
 *
 * @param others as of just after the periods were listed
 */
public record Schedule(Batches batches, List<Period> periods, Position before, Transaction.Others others) {
    /** The name under which the position is stored, since it belongs to no one source. */
    private static final String POSITION = "event_time";

    /**
     * One batch.
     *
     * @param start null for the rows that have no event time
     * @param watermark null if loading it leaves the watermark alone
     */
    record Period(
            @Nullable String start, Filter rows, @Nullable String watermark) {
        @Override
        public String toString() {
            return start == null ? "the batch of rows with no event time" : "the batch that starts at " + start;
        }
    }

    /** Every period of the query. Like all of these, call it before anything is written. */
    static Schedule ofQuery(Run run, Batches batches) {
        List<Period> periods = list(run, batches, List.of(freshTimes(run, batches, batches.since(null))), null);
        return new Schedule(
                batches, periods, position(batches, Map.of()), run.transaction().others());
    }

    /** The position of a table that is about to be computed whole. */
    static Map<String, Position> ofWhole(Run run, Batches batches) {
        List<Period> periods = list(run, batches, List.of(batches.timesInQuery(batches.since(null))), null);
        return new Schedule(
                        batches,
                        periods,
                        position(batches, Map.of()),
                        run.transaction().others())
                .afterAll();
    }

    /**
     * The periods from the lookback on, or from further back while a late transaction holds the position. A recreated
     * source adds those that the table lacks, and no others: a restore looks the same, and must not cost kept rows.
     */
    static Schedule recent(Run run, Batches batches, State state) {
        Position before = position(batches, state.positions());
        boolean interrupted = before.resume() != null;
        List<String> times = new ArrayList<>(List.of(
                freshTimes(run, batches, batches.since(interrupted ? before.resume() : before.bound())),
                batches.timesInTable(batches.since(before.latest()))));
        if (hasRecreatedSource(batches, before)) {
            times.add(batches.timesInGaps(freshTimes(run, batches, batches.since(null))));
        }
        return new Schedule(
                batches,
                list(run, batches, times, before.high()),
                before,
                run.transaction().others());
    }

    /** The periods of a backfill, cut to its range. */
    static Schedule between(Run run, Batches batches, State state, Extent.Between between) {
        Filter range = run.session()
                .first(batches.bounds(between.start(), between.end()), row -> {
                    if (row.getInt(3) == 0) {
                        throw Problem.EMPTY_RANGE.with(row.getString(1), row.getString(2));
                    }
                    return batches.range(row.getString(1), row.getString(2));
                })
                .orElseThrow();
        List<Period> periods =
                list(run, batches, List.of(freshTimes(run, batches, range), batches.timesInTable(range)), null).stream()
                        .map(period -> new Period(period.start(), Batches.both(period.rows(), range), null))
                        .toList();
        return new Schedule(batches, periods, position(batches, state.positions()), Transaction.Others.NONE);
    }

    /** The stored position if it still applies, and otherwise that of the rows that are in the table. */
    public static Map<String, Position> ofTable(Run run, Batches batches, Map<String, Position> stored) {
        Position before = position(batches, stored);
        if (before.equals(stored.get(POSITION))) {
            return stored;
        }
        List<Period> periods = list(run, batches, List.of(batches.timesInTable(batches.since(null))), null);
        return new Schedule(batches, periods, before, Transaction.Others.NONE).afterAll();
    }

    /** The position of a table that holds a row in each period. */
    private Map<String, Position> afterAll() {
        return after(
                periods.stream()
                        .map(Period::watermark)
                        .filter(Objects::nonNull)
                        .reduce((first, second) -> second)
                        .orElse(null),
                true);
    }

    /** The position once every period up to a watermark is written. */
    Map<String, Position> after(@Nullable String watermark, boolean finished) {
        Position next = before.after(
                watermark,
                watermark,
                others,
                finished ? String.join(" ", identities(batches).values()) : before.storage());
        // A run that went on from an interrupted one has not looked at the earlier periods that are held open.
        String bound = before.resume() == null ? next.bound() : before.bound();
        return Map.of(POSITION, next.from(bound, finished || Objects.equals(bound, watermark) ? null : watermark));
    }

    private static boolean hasRecreatedSource(Batches batches, Position before) {
        return identities(batches).entrySet().stream()
                .anyMatch(source -> before.storage().contains(source.getKey())
                        && !before.storage().contains(source.getValue()));
    }

    /** By a digest of each source's name, that digest and one of the object that has the name now. */
    private static Map<String, String> identities(Batches batches) {
        Map<String, String> identities = new TreeMap<>();
        Target target = batches.target();
        Helpers helpers = new Helpers(target.table(), target.dialect().rules());
        for (Rel.Scan scan : target.root().scans()) {
            String name = Helpers.digest(helpers.label(scan.name())) + ":";
            identities.put(name, name + Helpers.digest(scan.relation().identity()));
        }
        return identities;
    }

    private static Position position(Batches batches, Map<String, Position> stored) {
        String tracker = Helpers.digest(batches.eventTime().name().text());
        return Optional.ofNullable(stored.get(POSITION))
                .filter(position -> position.tracker().equals(tracker))
                .orElse(Position.start(tracker));
    }

    /**
     * An expression that fails should do so in its own batch, and a function of the user's should run once for a row.
     * The price of asking the sources is some empty batches.
     */
    private static String freshTimes(Run run, Batches batches, Filter range) {
        boolean avoidQuery = run.remedies().offer(Remedy.RECOMPUTE_EVERYTHING)
                || batches.target().query().obstacle() != null;
        return batches.timesInSources(range).filter(any -> avoidQuery).orElseGet(() -> batches.timesInQuery(range));
    }

    private static List<Period> list(Run run, Batches batches, List<String> times, @Nullable String watermark) {
        return run.session().query(batches.list(times, watermark), row -> {
            String start = row.getString(1);
            return new Period(
                    start,
                    start == null ? Batches.withoutTime() : batches.range(start, row.getString(2)),
                    row.getString(3));
        });
    }
}

package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.table.Probes;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.run.Logs;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of each source a run reads, and where that leaves the source's position.
 *
 * @param next the positions after the run
 */
public record SourceReads(Map<TableName, ReadRange> ranges, Map<String, Position> next, Optional<String> whyCompared) {
    /** Half of what a 32-bit transaction id can tell apart. */
    private static final long FARTHEST_HORIZON = 1L << 30;

    /** Marks a log's position when the table already has some of the changes after it. */
    private static final String OVERLAPS = "overlaps ";

    private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+([eE][-+]?\\d+)?");

    /** Call it before anything is read or written: a late commit is caught only if the watermarks were read first. */
    public static SourceReads of(Run run, TablePlan plan, Map<String, Position> stored) {
        requireSteadyRows(run, plan);
        UnchangedVersions.noteSources(run, plan);
        List<Seen> seen = plan.sources().stream()
                .map(source -> look(run, source, plan.policy().appends(), stored))
                .toList();
        Supplier<Transaction.Others> asksForOthers =
                plan.sources().stream().anyMatch(source -> source.tracker() instanceof Tracker.Watermark)
                        ? run.transaction()::others
                        : run.transaction()::horizon;
        if (!seen.isEmpty()) {
            run.transaction().readAhead(() -> {
                Transaction.Others unused = asksForOthers.get();
            });
            if (run.foundState() && run.writes() && !stored.isEmpty()) {
                run.transaction().readAhead(run.helperStore()::list);
                run.transaction().readAhead(run.tables().editWatch(run.helpers())::look);
            }
        }
        Map<TableName, Logs.Entry> logs = run.logs()
                .follow(
                        plan.sources(),
                        source -> Optional.ofNullable(stored.get(run.helpers().label(source.name())))
                                .map(Position::log)
                                .map(log -> log.replace(OVERLAPS, ""))
                                .orElse(null));
        Transaction.Others others = seen.isEmpty() ? Transaction.Others.NONE : asksForOthers.get();
        run.logs().noteIfEmpty(logs.values());
        Optional<String> whyCompared = plan.sources().stream()
                .map(Source::name)
                .flatMap(name ->
                        requireNonNull(logs.get(name))
                                .whyCompared()
                                .map(why -> name + " was compared, since " + why)
                                .stream())
                .findFirst();
        SourceReads reading = new SourceReads(new HashMap<>(), new TreeMap<>(), whyCompared);
        for (Seen each : seen) {
            Relation relation = each.source().relation();
            Transaction.Others relevant = each.source().tracker() instanceof Tracker.Watermark
                    ? others
                    : new Transaction.Others(others.horizon(), Set.of(), true);
            Logs.Entry log = requireNonNull(logs.get(relation.name()));
            Position after = each.before()
                    .after(each.high(), each.latest(), relevant, each.storage())
                    .logged(log.position());
            boolean versionsHold = relation.rowVersions()
                    && relation.storage().equals(each.before().storage())
                    && isRecent(each.before().horizon(), others.horizon());
            reading.ranges.put(
                    relation.name(),
                    new ReadRange(
                            each.before().bound(),
                            versionsHold ? each.before().horizon() : null,
                            after.bound(),
                            run.transaction().hasOneSnapshot(),
                            feed(log, each.before()),
                            each.before().rows()));
            reading.next.put(run.helpers().label(relation.name()), after);
        }
        return reading;
    }

    private static Feed feed(Logs.Entry log, Position before) {
        return log.feed() instanceof Feed.Images images
                        && String.valueOf(before.log()).startsWith(OVERLAPS)
                ? new Feed.Overlapping(images)
                : log.feed();
    }

    /** A source that shows its row versions is a table with no row security. */
    private static void requireSteadyRows(Run run, TablePlan plan) {
        List<TableName> sources = plan.root() instanceof Rel.Opaque opaque
                ? TableReferences.in(opaque.text(), run.dialect().rules())
                : plan.root().scans().stream()
                        .filter(scan -> !scan.relation().rowVersions())
                        .map(Rel.Scan::name)
                        .toList();
        if (!sources.isEmpty()) {
            run.tables().requireSteadyRows(sources);
        }
    }

    private record Seen(
            Source source,
            Position before,
            String storage,
            @Nullable String high,
            @Nullable String latest) {}

    private static Seen look(Run run, Source source, boolean appends, Map<String, Position> stored) {
        String tracker = signature(source, appends);
        Position before = Optional.ofNullable(stored.get(run.helpers().label(source.name())))
                .filter(position -> position.tracker().equals(tracker))
                .orElse(Position.start(tracker));
        if (!(source.tracker() instanceof Tracker.Watermark watermark)) {
            return new Seen(source, before, source.relation().storage(), reported(run, source), null);
        }
        if (appends
                && before.high() != null
                && watermark.type().isNumber() != NUMBER.matcher(before.high()).matches()) {
            // Only append keeps its position when the watermark's type changes.
            throw Problem.KEPT_ROWS_AT_RISK.with(source.name());
        }
        Optional<String> fingerprint =
                appends ? Optional.empty() : run.tables().fingerprint(source.relation(), before.storage());
        String storage = fingerprint.orElse(source.relation().storage());
        boolean reloaded = fingerprint.isPresent()
                ? !storage.equals(before.storage())
                : !appends && source.relation().hasNewFileSince(before.storage());
        if (reloaded && before.high() != null) {
            return look(run, source, false, Map.of());
        }
        Optional<Seen> probed = run.session()
                .first(
                        Probes.watermark(run.dialect(), source, watermark, before.high(), before.latest()),
                        row -> new Seen(source, before, storage, row.getString(1), row.getString(2)));
        // Where the catalog may not show that a source was recreated, a watermark that no row reaches any more is the
        // sign.
        boolean maybeRecreated = probed.isEmpty()
                && before.high() != null
                && !appends
                && !source.relation().rowVersions();
        return maybeRecreated
                ? look(run, source, false, Map.of())
                : probed.orElse(new Seen(source, before, storage, null, null));
    }

    /** The watermark of a source that is tracked by other means. It bounds nothing. */
    private static @Nullable String reported(Run run, Source source) {
        return Optional.ofNullable(source.watermark())
                .flatMap(watermark ->
                        run.session().first(Probes.greatest(run.dialect(), source, watermark), row -> row.getString(1)))
                .orElse(null);
    }

    /**
     * A recreated source or a new lookback means reading it all again. Under append that would add rows twice, and the
     * bound only ever moves on.
     */
    private static String signature(Source source, boolean appends) {
        if (!(source.tracker() instanceof Tracker.Watermark watermark)) {
            return source.watermark() == null ? "compare" : "compare, with a watermark";
        }
        return appends ? "append" : Helpers.digest(watermark + source.relation().identity());
    }

    private static boolean isRecent(@Nullable String horizon, @Nullable String now) {
        long distance = horizon == null || now == null ? -1 : Long.parseLong(now) - Long.parseLong(horizon);
        return distance >= 0 && distance < FARTHEST_HORIZON;
    }

    boolean hasGap(Source source) {
        return requireNonNull(ranges.get(source.name())).feed() instanceof Feed.Incomplete;
    }

    /** Whether a source is compared for the last time, since its log was installed after the stored position. */
    boolean startsLog(Map<String, Position> stored) {
        return stored.entrySet().stream()
                .anyMatch(before -> Logs.UNREAD.equals(before.getValue().log())
                        && Optional.ofNullable(next.get(before.getKey()))
                                .map(Position::log)
                                .filter(log -> !log.equals(Logs.UNREAD))
                                .isPresent());
    }

    /**
     * The positions to store. If a source was read live and written meanwhile, the rows match no position of its log. A table that
     * is its own mirror can still read the logged keys again.
     */
    Map<String, Position> reached(Run run, TablePlan plan) {
        boolean readsLive = plan.sources().stream()
                .anyMatch(source ->
                        !plan.inputs().isMirrored(source) && run.logs().givesImages(source));
        if (!readsLive || !run.writes() || !run.logs().sourcesMoved()) {
            return next;
        } else if (!plan.graph().output().isOwnMirror()) {
            return disturbed(next);
        }
        Map<String, Position> overlapping = new TreeMap<>(next);
        overlapping.replaceAll((source, position) -> position.logged(OVERLAPS + position.log()));
        return overlapping;
    }

    /** Some positions, with those of the sources that are read live moved on. */
    public Map<String, Position> reachedByLiveSources(Run run, TablePlan plan, Map<String, Position> others) {
        Map<String, Position> reached = reached(run, plan);
        Map<String, Position> positions = new TreeMap<>(others);
        plan.liveSources().stream()
                .map(source -> run.helpers().label(source.name()))
                .forEach(label -> positions.put(label, requireNonNull(reached.get(label))));
        return positions;
    }

    /** The positions of this reading, reached by reading every row. */
    SourceReads ofEverything() {
        Map<TableName, ReadRange> all = new HashMap<>();
        ranges.forEach((source, range) -> all.put(source, range.widened()));
        return new SourceReads(all, next, whyCompared);
    }

    /** The positions after a run that counted some sources' rows. */
    static Map<String, Position> counted(
            Map<String, Position> uncounted, Helpers helpers, Map<TableName, Long> counted) {
        Map<String, Position> positions = new TreeMap<>(uncounted);
        counted.forEach((source, rows) ->
                positions.computeIfPresent(helpers.label(source), (same, position) -> position.counted(rows)));
        return positions;
    }

    /** For a table or helpers that were changed otherwise than by a refresh: no log or count says what they lack. */
    public static Map<String, Position> disturbed(Map<String, Position> positions) {
        Map<String, Position> disturbed = new TreeMap<>(positions);
        disturbed.replaceAll((source, position) ->
                position.logged(position.log() == null ? null : Logs.UNREAD).counted(null));
        return disturbed;
    }

    /** For the report: one source's watermark, or each of several under its name. */
    public static @Nullable String watermark(Map<String, Position> positions) {
        List<Map.Entry<String, Position>> stamped = positions.entrySet().stream()
                .filter(entry -> entry.getValue().high() != null)
                .toList();
        return stamped.isEmpty()
                ? null
                : stamped.stream()
                        .map(entry -> (stamped.size() == 1 ? "" : entry.getKey() + ": ")
                                + entry.getValue().high())
                        .collect(joining(", "));
    }

    /** Why more rows are read than the lookback and the changes alone would need. */
    static Optional<String> delay(Map<String, Position> before, Map<String, Position> after) {
        boolean held = after.entrySet().stream().anyMatch(entry -> {
            Position was = before.get(entry.getKey());
            Position is = entry.getValue();
            return (is.isHeldBack() && !is.holds().isEmpty())
                    || (was != null
                            && is.log() == null
                            && was.horizon() != null
                            && was.horizon().equals(is.horizon()));
        });
        return held
                ? Optional.of(
                        "a long transaction is still open on the server, so rows from before it began are read again")
                : Optional.empty();
    }
}

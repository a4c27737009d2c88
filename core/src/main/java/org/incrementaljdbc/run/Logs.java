package org.incrementaljdbc.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.incrementaljdbc.engine.ChangeLogs;
import org.incrementaljdbc.engine.SharedLogs;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** The change logs of one run. Installing or removing one locks its source, so that is done by {@link LogSetup}, or else at the end. */
public final class Logs {
    /** The position of a log that may exist, and that the next run must not rely on. */
    public static final String UNREAD = "unread";

    /** What a run learns of one source. */
    public record Entry(Feed feed, @Nullable String position, Optional<String> whyCompared) {}

    private final Run run;
    private final ChangeLogs logs;
    private final List<Source> needed = new ArrayList<>();
    private final Set<String> neededNames = new HashSet<>();
    private final List<Source> missing = new ArrayList<>();
    private final List<Source> unregistered = new ArrayList<>();
    private final List<Source> advanced = new ArrayList<>();
    private final Map<TableName, Boolean> upstream = new HashMap<>();
    private @Nullable LogSetup setup;
    private boolean mayHaveUnused;
    private int statementsWhenEmpty = -1;

    Logs(Run run, ChangeLogs logs) {
        this.run = run;
        this.logs = logs;
    }

    void setUpBy(LogSetup setup) {
        this.setup = setup;
    }

    /**
     * Looks at the logs of all these sources at once. Where one is missing and can be installed beforehand, the run starts over,
     * so call it early.
     */
    public void prepare(List<Source> sources) {
        List<Source> wanted = lookAt(sources);
        if (logs instanceof SharedLogs shared
                && setup != null
                && run.writes()
                && run.transaction().isOwn()
                && run.session().queues()) {
            setup.require(shared, wanted.stream().filter(this::needsInstalling).toList());
        }
    }

    /** Has the next round trip, which must be one of ours, begin the look at these sources' logs. */
    public void expect(List<Source> sources) {
        run.transaction().readAhead(() -> lookAt(sources));
    }

    /** Call it when all that a refresh always asks has been sent. */
    public void noteIfEmpty(Collection<Entry> entries) {
        boolean empty = !entries.isEmpty() && entries.stream().allMatch(entry -> entry.feed() instanceof Feed.Empty);
        statementsWhenEmpty = empty ? run.session().statements() : -1;
    }

    /** Whether every source has an empty log, and the run has sent nothing since it saw that. */
    public boolean leftNothingToDo() {
        return statementsWhenEmpty == run.session().statements() && !mayHaveUnused && unregistered.isEmpty();
    }

    public Optional<Map<TableName, String>> positions() {
        return logs instanceof SharedLogs shared ? Optional.of(shared.positions(needed)) : Optional.empty();
    }

    /** Returns those that are to have a log. */
    private List<Source> lookAt(List<Source> sources) {
        List<Source> wanted = sources.stream().filter(this::isWanted).toList();
        if (logs instanceof SharedLogs shared) {
            shared.lookAt(wanted, run.writes());
        }
        return wanted;
    }

    private boolean needsInstalling(Source source) {
        ChangeLogs.Look look = logs.look(source, null);
        return look instanceof ChangeLogs.Look.Missing
                || (look instanceof ChangeLogs.Look.Present && !isRegistered(source));
    }

    private boolean isRegistered(Source source) {
        return !(logs instanceof SharedLogs shared) || shared.isRegistered(source);
    }

    /** Refuses a definition that asks for a log which cannot be kept. */
    void requirePossible(TablePlan plan) {
        for (Source source : lookAt(plan.sources())) {
            if (isAskedFor(source)
                    && logs.refusesImpossible()
                    && logs.look(source, null) instanceof ChangeLogs.Look.Impossible impossible) {
                throw Problem.NO_CHANGE_LOG.with(source.name(), impossible.why());
            }
        }
    }

    public boolean covers(Source source) {
        return isWanted(source) && !(logs.look(source, null) instanceof ChangeLogs.Look.Impossible);
    }

    /** Whether this run reads the source by a log. */
    public boolean follows(Source source) {
        return needed.contains(source);
    }

    /** Whether a log of row images is in place for the source, so that it needs no mirror. Its feed may still have a gap. */
    public boolean givesImages(Source source) {
        prepare(List.of(source));
        return logs.hasImages() && isWanted(source) && logs.look(source, null) instanceof ChangeLogs.Look.Present;
    }

    /** The same once any log that it lacks has been installed. */
    public boolean willGiveImages(Source source) {
        return logs.hasImages() && covers(source);
    }

    /** Whether a logged source now shows writes that its feed lacks, as it may under the caller's READ COMMITTED. */
    public boolean sourcesMoved() {
        return !run.transaction().hasOneSnapshot() && logs.moved(needed);
    }

    /** Looks at each source's log, and has the run end with just the logs that these need. */
    public Map<TableName, Entry> follow(List<Source> sources, Function<Source, @Nullable String> positions) {
        prepare(sources);
        advanced.clear();
        unregistered.clear();
        needed.clear();
        neededNames.clear();
        missing.clear();
        Map<TableName, Entry> entries = new HashMap<>();
        sources.forEach(source -> entries.put(source.name(), follow(source, positions.apply(source))));
        return entries;
    }

    /** For a table that has just been renamed. Returns whether its positions in the logs still hold. */
    public boolean inherit(TablePlan plan, TableName former) {
        if (logs instanceof SharedLogs shared) {
            lookAt(plan.sources()).forEach(source -> shared.inherit(source, former));
        }
        follow(plan);
        return logs instanceof SharedLogs;
    }

    /** The same for a new definition whose sources are not read now. */
    public void follow(TablePlan plan) {
        follow(plan.sources(), source -> null);
        advanced.clear();
        tidy();
    }

    private Entry follow(Source source, @Nullable String position) {
        if (!isWanted(source)) {
            return without(position, Optional.empty());
        }
        boolean isNew = position == null || position.equals(UNREAD);
        ChangeLogs.Look look = logs.look(source, isNew ? null : position);
        if (look instanceof ChangeLogs.Look.Impossible impossible) {
            return without(position, Optional.of(impossible.why()).filter(any -> isAskedFor(source)));
        }
        needed.add(source);
        neededNames.add(name(source).text());
        Optional<String> gap = Optional.of("its change log " + (isNew ? "is new" : "does not hold every change"));
        if (!(look instanceof ChangeLogs.Look.Present present)) {
            missing.add(source);
            mayHaveUnused |= logs instanceof SharedLogs && !UNREAD.equals(position);
            return new Entry(Feed.NONE, UNREAD, gap.filter(any -> isAskedFor(source)));
        }
        if (!isRegistered(source)) {
            unregistered.add(source);
        } else if (present.position() != null && !present.position().equals(position)) {
            advanced.add(source);
        }
        // After a restore, a rename or an upgrade, the table may still be on another log of this source.
        mayHaveUnused |= logs instanceof SharedLogs && present.feed() instanceof Feed.Incomplete;
        Feed feed = !run.writes() && present.feed() instanceof Feed.Empty empty ? empty.otherwise() : present.feed();
        return new Entry(
                feed,
                requireNonNullElse(present.position(), UNREAD),
                gap.filter(any -> feed instanceof Feed.Incomplete));
    }

    /** A log that has lost its use would fill for ever. Its removal waits for a transaction of our own. */
    private Entry without(@Nullable String position, Optional<String> why) {
        boolean removable = position != null && run.transaction().isOwn();
        mayHaveUnused |= removable;
        return new Entry(Feed.NONE, position == null || removable ? null : UNREAD, why);
    }

    private boolean isWanted(Source source) {
        if (!(source.tracker() instanceof Tracker.Compare compare)
                || !logs.servesUnasked()
                || !source.relation().isTable()) {
            return isAskedFor(source);
        }
        return switch (compare.logging()) {
            case NONE -> false;
            case OWNED -> true;
            case UPSTREAM ->
                logs instanceof SharedLogs
                        && upstream.computeIfAbsent(
                                source.name(),
                                name -> run.tables()
                                        .existing(
                                                new Helpers(name, run.dialect().rules()))
                                        .isIncremental());
        };
    }

    static boolean isAskedFor(Source source) {
        return source.tracker() instanceof Tracker.ChangeLog;
    }

    public Name name(Source source) {
        return logs instanceof SharedLogs shared
                ? shared.name(source)
                : run.helpers().log(source.name()).name();
    }

    /** For the report of a CREATE: which sources have triggers, and which are compared until they can get them. */
    public Optional<String> triggersNote() {
        if (!(logs instanceof SharedLogs) || needed.isEmpty()) {
            return Optional.empty();
        }
        Map<Boolean, List<Source>> later = needed.stream()
                .collect(partitioningBy(source -> missing.contains(source)
                        && !isAskedFor(source)
                        && (run.writes() || !run.transaction().isOwn())));
        return Optional.of(later.entrySet().stream()
                .filter(part -> !part.getValue().isEmpty())
                .map(part -> (part.getKey()
                                ? "a later refresh will try to put triggers on "
                                : "triggers log the changes of ")
                        + names(part.getValue()))
                .collect(joining("; ")));
    }

    Set<String> neededNames() {
        return neededNames;
    }

    Set<String> retired() {
        return logs instanceof SharedLogs shared && run.session().queues() ? shared.retired() : Set.of();
    }

    /** Says that the table's sources may have changed. */
    public void tidy() {
        mayHaveUnused = true;
    }

    /** Says that the table is left unbuilt, so that no log should fill for it. */
    public void needNone() {
        follow(List.of(), source -> null);
        tidy();
    }

    public void removeAllNow() {
        run.act("remove any change logs", () -> logs.alter(() -> logs.removeAllBut(List.of()), true));
    }

    /** A log that no option asked for is not installed here, where it would lock its source until the run's commit. */
    public void settle() {
        if (logs instanceof SharedLogs shared && run.writes()) {
            advanced.forEach(shared::advance);
        }
        if (mayHaveUnused && run.writes()) {
            logs.alter(() -> logs.removeAllBut(needed), true);
        }
        List<Source> due = missing.stream()
                .filter(source -> isAskedFor(source)
                        || (!run.writes() && run.transaction().isOwn()))
                .toList();
        if (!due.isEmpty()) {
            run.act(
                    "install a change log on " + names(due),
                    () -> logs.alter(
                            () -> due.forEach(logs::install), run.session().queues()));
        }
        if (!unregistered.isEmpty() && run.writes()) {
            logs.alter(() -> unregistered.forEach(logs::install), false);
        }
    }

    private static String names(List<Source> sources) {
        return sources.stream().map(source -> source.name().toString()).collect(joining(", "));
    }
}

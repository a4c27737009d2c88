package org.incrementaljdbc.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.incrementaljdbc.engine.ChangeLogs;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.design.Tracker;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** The change logs of one run. They are installed and removed only at its end, since that locks the sources until the commit. */
public final class Logs {
    /** The position of a log that may exist, and that the next run must not rely on. */
    public static final String UNREAD = "unread";

    /** What a run learns of one source. */
    public record Entry(Feed feed, @Nullable String position, Optional<String> whyCompared) {}

    private final Run run;
    private final ChangeLogs logs;
    private final List<Source> needed = new ArrayList<>();
    private final List<Source> missing = new ArrayList<>();
    private boolean mayHaveUnused;

    Logs(Run run, ChangeLogs logs) {
        this.run = run;
        this.logs = logs;
    }

    /** Refuses a definition that asks for a log which cannot be kept. */
    void requirePossible(Blueprint blueprint) {
        for (Source source : blueprint.route().sources()) {
            if (isAskedFor(source) && logs.look(source, null) instanceof ChangeLogs.Look.Impossible impossible) {
                throw Problem.NO_CHANGE_LOG.with(source.name(), impossible.why());
            }
        }
    }

    public boolean covers(Source source) {
        return isWanted(source) && !(logs.look(source, null) instanceof ChangeLogs.Look.Impossible);
    }

    /** Whether a log of row images is in place for the source, so that it needs no mirror. Its feed may still have a gap. */
    public boolean givesImages(Source source) {
        return logs.hasImages() && isWanted(source) && logs.look(source, null) instanceof ChangeLogs.Look.Present;
    }

    /** Whether a logged source now shows writes that its feed lacks, as it may under the caller's READ COMMITTED. */
    public boolean sourcesMoved() {
        return !run.transaction().hasOneSnapshot() && logs.moved(needed);
    }

    /** Looks at each source's log, and has the run end with just the logs that these need. */
    public Map<TableName, Entry> follow(List<Source> sources, Function<Source, @Nullable String> positions) {
        needed.clear();
        missing.clear();
        Map<TableName, Entry> entries = new HashMap<>();
        sources.forEach(source -> entries.put(source.name(), follow(source, positions.apply(source))));
        return entries;
    }

    /** The same for a new definition whose sources are not read now. */
    public void follow(Blueprint blueprint) {
        follow(blueprint.route().sources(), source -> null);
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
        Optional<String> gap = Optional.of("its change log " + (isNew ? "is new" : "does not hold every change"));
        if (!(look instanceof ChangeLogs.Look.Present present)) {
            missing.add(source);
            return new Entry(Feed.NONE, UNREAD, gap.filter(any -> isAskedFor(source)));
        }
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
        return isAskedFor(source)
                || (source.tracker() instanceof Tracker.Compare compare
                        && !compare.stated()
                        && source.relation().isTable()
                        && logs.followsUpstream()
                        && run.tables()
                                .occupant(
                                        new Helpers(source.name(), run.dialect().rules()))
                                .isIncremental());
    }

    private static boolean isAskedFor(Source source) {
        return source.tracker() instanceof Tracker.ChangeLog;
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

    /** A log that no option asked for never makes anyone wait, nor holds a lock in the caller's transaction. */
    public void settle() {
        List<Source> due = missing.stream()
                .filter(source -> isAskedFor(source) || run.transaction().isOwn())
                .toList();
        if (mayHaveUnused && run.writes()) {
            logs.alter(() -> logs.removeAllBut(needed), true);
        }
        if (!due.isEmpty()) {
            boolean required = run.session().queues() && due.stream().anyMatch(Logs::isAskedFor);
            run.act(
                    due.stream()
                            .map(source -> source.name().toString())
                            .collect(joining(", ", "install a change log on ", "")),
                    () -> logs.alter(() -> due.forEach(logs::install), required));
        }
    }
}

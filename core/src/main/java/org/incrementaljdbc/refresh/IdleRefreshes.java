package org.incrementaljdbc.refresh;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.IdleTables;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.run.Counts;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.Freshness;
import org.incrementaljdbc.state.History;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.StateTable;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the refreshes that found every log empty and had nothing to do. While all that such a refresh looked at is unchanged,
 * the next would end the same way, so {@link IdleTables} can stand in for it.
 */
public record IdleRefreshes(Session session, Engine engine) {
    /** Each table takes several of the server's locks until the commit. */
    public static final int MOST_AT_ONCE = 50;

    private static final int MOST_TABLES = 1000;
    private static final Map<Key, Idle> RECENT = new LinkedHashMap<>(16, 0.75f, true);

    /** The URL is digested, since it may hold a password. */
    private record Key(String url, TableName table) {}

    private record Idle(Name owner, IdleTables.Proof proof, State state, StateKeeper.Text text, Result result) {}

    /**
     * A table that is to be refreshed.
     *
     * @param upstream the incremental tables that it reads
     * @param recording adds a result to its history
     */
    public record Due(TableName table, List<TableName> upstream, Recording recording) {}

    /** How a result goes into a history. */
    public interface Recording {
        History add(History history, Result result);
    }

    /** Call it last in a refresh that was asked only for changes. */
    public static void note(Run run, Result result) {
        State found = run.found();
        TablePlan plan = result.plan();
        Name owner = run.seen().owner();
        State state = run.state().orElseThrow();
        if (plan == null
                || owner == null
                || !run.transaction().isOwn()
                || !run.logs().leftNothingToDo()
                || result.mode() != Result.Mode.INCREMENTAL
                || result.reason() != null
                || !Objects.equals(found.built(), state.built())
                || plan.sources().stream().anyMatch(source -> source.tracker() instanceof Tracker.Watermark)) {
            return;
        }
        Result same = new Result(null, result.mode(), Counts.NONE, result.watermark(), null, result.warnings(), null);
        IdleRefreshes refreshes = new IdleRefreshes(run.session(), run.engine());
        prove(run, found, plan)
                .ifPresent(proof -> remember(
                        refreshes.key(run.table()), new Idle(owner, proof, state, StateTable.text(state), same)));
    }

    private static Optional<IdleTables.Proof> prove(Run run, State state, TablePlan plan) {
        List<TableName> helpers = new HelperUpkeep(run, plan).wanted();
        return run.engine()
                .idleTables()
                .flatMap(tables -> PlanCache.asked(run, state)
                        .flatMap(asked -> run.logs()
                                .asEmpty()
                                .flatMap(logs -> tables.prove(
                                        run.helpers(),
                                        Stream.concat(asked.relations().stream(), helpers.stream())
                                                .toList(),
                                        asked.routines(),
                                        logs))));
    }

    /** Whether {@link #refresh} can take these two together, or that one table if they are the same. */
    public boolean goTogether(TableName one, TableName other) {
        Idle first = recall(key(one));
        Idle second = recall(key(other));
        return first != null
                && second != null
                && first.owner().equals(second.owner())
                && first.state().settings().equals(second.state().settings());
    }

    /** Refreshes those that are still idle, and returns their results. They must go together, and be in dependency order. */
    public Map<TableName, Result> refresh(List<Due> tables) {
        List<TableName> names = tables.stream().map(Due::table).toList();
        List<Idle> renewed = new ArrayList<>();
        List<IdleTables.Renewal> renewals = new ArrayList<>();
        for (Due due : tables) {
            Idle idle = recall(key(due.table()));
            if (idle == null) {
                return Map.of();
            }
            State state = idle.state().with(due.recording().add(idle.state().history(), idle.result()));
            StateKeeper.Text text = StateTable.text(state);
            renewed.add(new Idle(idle.owner(), idle.proof(), state, text, idle.result()));
            renewals.add(new IdleTables.Renewal(
                    idle.proof(),
                    idle.text(),
                    text,
                    due.upstream().stream()
                            .map(names::indexOf)
                            .filter(place -> place >= 0)
                            .toList(),
                    () -> Freshness.of(state, engine.dialect().rules()).text()));
        }
        Idle first = renewed.get(0);
        Set<Integer> places = engine.idleTables()
                .map(idle -> idle.renew(first.owner(), first.state().settings(), renewals))
                .orElse(Set.of());
        Map<TableName, Result> results = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            remember(key(names.get(i)), places.contains(i) ? renewed.get(i) : null);
            if (places.contains(i)) {
                results.put(names.get(i), renewed.get(i).result());
            }
        }
        return results;
    }

    private Key key(TableName table) {
        return new Key(
                Helpers.digest(String.valueOf(session.<String>ask(
                        connection -> connection.getMetaData().getURL()))),
                table);
    }

    private static synchronized @Nullable Idle recall(Key key) {
        return RECENT.get(key);
    }

    private static synchronized void remember(Key key, @Nullable Idle idle) {
        RECENT.compute(key, (same, old) -> idle);
        if (RECENT.size() > MOST_TABLES) {
            RECENT.remove(RECENT.keySet().iterator().next());
        }
    }
}

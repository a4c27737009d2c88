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
import org.incrementaljdbc.engine.IdleProof;
import org.incrementaljdbc.engine.IdleTables;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.Freshness;
import org.incrementaljdbc.state.History;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.StateTable;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A refresh that found every log empty and had nothing to do leaves a proof in the state. While all that it looked at is unchanged,
 * the next would end the same way, so {@link IdleTables} can stand in for it. Recent states are remembered, which spares reading them.
 */
public record IdleRefreshes(Session session, Engine engine) {
    /** Each table takes several of the server's locks until the commit. */
    public static final int MOST_AT_ONCE = 50;

    private static final int MOST_TABLES = 1000;
    private static final Map<Key, Idle> RECENT = new LinkedHashMap<>(16, 0.75f, true);

    /** The URL is digested, since it may hold a password. */
    private record Key(String url, TableName table) {}

    private record Idle(IdleProof proof, State state, StateKeeper.Text text) {}

    /**
     * A table that is to be refreshed.
     *
     * @param upstream the incremental tables that it reads
     * @param recording adds a result to its history
     */
    public record Due(TableName table, List<TableName> upstream, Recording recording) {
        /** Its state after a refresh that had nothing to do. What showed that still holds. */
        State unchanged(State state) {
            return state.with(recording
                    .add(state.history(), Result.unchanged(state))
                    .at(state.history().versions()));
        }
    }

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
        prove(run, found, plan, owner).ifPresent(proof -> {
            run.record(history -> history.at(proof.text(run.dialect().rules())));
            State proven = run.state().orElseThrow();
            remember(
                    new IdleRefreshes(run.session(), run.engine()).key(run.table()),
                    new Idle(proof, proven, StateTable.text(proven)));
        });
    }

    private static Optional<IdleProof> prove(Run run, State state, TablePlan plan, Name owner) {
        List<TableName> helpers = new HelperUpkeep(run, plan).wanted();
        return run.engine()
                .idleTables()
                .flatMap(tables -> PlanCache.asked(run, state)
                        .flatMap(asked -> run.logs()
                                .positions()
                                .flatMap(logs -> tables.prove(
                                        run.helpers(),
                                        owner,
                                        Stream.concat(asked.relations().stream(), helpers.stream())
                                                .toList(),
                                        asked.routines(),
                                        logs))));
    }

    /** Takes note of a state that has just been read. */
    public void learn(TableName table, State state, StateKeeper.Text text) {
        Idle known = recall(key(table));
        if (known == null || !known.text().equals(text)) {
            LexicalRules rules = engine.dialect().rules();
            remember(
                    key(table),
                    Optional.ofNullable(state.history().versions())
                            .flatMap(proof -> IdleProof.parse(proof, rules))
                            // A copy of a schema has the proofs of the original.
                            .filter(proof ->
                                    proof.versions().containsKey(rules.quote(new Helpers(table, rules).state())))
                            .map(proof -> new Idle(proof, state, text))
                            .orElse(null));
        }
    }

    /** Whether {@link #refresh} can take these two together, or that one table if they are the same. */
    public boolean goTogether(TableName one, TableName other) {
        Idle first = recall(key(one));
        Idle second = recall(key(other));
        return first != null
                && second != null
                && first.proof().owner().equals(second.proof().owner())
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
            State state = due.unchanged(idle.state());
            StateKeeper.Text text = StateTable.text(state);
            renewed.add(new Idle(idle.proof(), state, text));
            renewals.add(new IdleTables.Renewal(
                    due.table(),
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
                .map(idle -> idle.renew(first.state().settings(), renewals))
                .orElse(Set.of());
        Map<TableName, Result> results = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            remember(key(names.get(i)), places.contains(i) ? renewed.get(i) : null);
            if (places.contains(i)) {
                results.put(names.get(i), Result.unchanged(renewed.get(i).state()));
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

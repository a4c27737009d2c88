package org.incrementaljdbc.statement;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.pipeline.Member;
import org.incrementaljdbc.refresh.IdleRefreshes;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.report.Outcome;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.TableName;

/** Refreshes together the idle tables that come next in a {@link PipelineRefresh}, and keeps each outcome for its table's turn. */
final class IdleMembers {
    private final Pipeline pipeline;
    private final IdleRefreshes refreshes;
    private final Set<TableName> learnt = new HashSet<>();
    private final Set<TableName> tried = new HashSet<>();
    private final Map<TableName, Outcome> outcomes = new HashMap<>();

    IdleMembers(Session session, Pipeline pipeline) {
        this.pipeline = pipeline;
        refreshes = new IdleRefreshes(session, pipeline.engine());
    }

    /** @param coming in dependency order. All tables before them must have had their turn */
    void refreshFrom(Stream<Member> coming) {
        List<Member> members = coming.takeWhile(member -> !tried.contains(member.name()))
                .limit(IdleRefreshes.MOST_AT_ONCE)
                .toList();
        members.stream()
                .filter(member -> learnt.add(member.name()))
                .forEach(member -> refreshes.learn(
                        member.name(),
                        member.require().state(),
                        member.require().text()));
        List<TableName> next = members.stream().map(Member::name).toList();
        long start = System.nanoTime();
        Map<TableName, RunRecorder> recorders = new LinkedHashMap<>();
        next.stream()
                .takeWhile(table -> refreshes.goTogether(next.get(0), table))
                .forEach(table -> recorders.put(
                        table,
                        new RunRecorder(
                                table,
                                new Command.Refresh(table, new Command.Extent.Changes()),
                                start,
                                pipeline.engine().clock(),
                                null)));
        if (recorders.isEmpty()) {
            return;
        }
        tried.addAll(recorders.keySet());
        Map<TableName, Result> results = refreshes.refresh(recorders.entrySet().stream()
                .map(entry -> entry.getValue().due(pipeline.graph().readBy(entry.getKey())))
                .toList());
        recorders.forEach((table, recorder) -> Optional.ofNullable(results.get(table))
                .ifPresent(result -> {
                    recorder.log(result);
                    outcomes.put(
                            table,
                            new Outcome(
                                    result.report(pipeline.shown(table), recorder.millis()),
                                    0,
                                    true,
                                    result.warnings()));
                }));
    }

    Optional<Outcome> outcome(TableName table) {
        return Optional.ofNullable(outcomes.get(table));
    }
}

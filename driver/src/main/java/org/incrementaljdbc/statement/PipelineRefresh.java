package org.incrementaljdbc.statement;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.pipeline.Member;
import org.incrementaljdbc.progress.Progress;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.report.Outcome;
import org.incrementaljdbc.report.PartialReport;
import org.incrementaljdbc.report.Report;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.run.Errors;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.TableBusy;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.Request;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** A REFRESH with ALL, UPSTREAM, DOWNSTREAM or SKIP LOCKED: one statement for each table, in dependency order. */
final class PipelineRefresh {
    private final Session session;
    private final Pipeline pipeline;
    private final boolean explains;
    private final boolean analyzes;
    private final IdleMembers idle;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Map<TableName, SQLException> failures = new LinkedHashMap<>();
    private final List<SQLException> skipped = new ArrayList<>();
    private long count;
    private int done;

    /** One table's part. A table that the user named is never passed over for being gone or someone else's. */
    private record Turn(Member member, Command.Extent extent, boolean isNamed) {}

    PipelineRefresh(Session session, Pipeline pipeline, Request request) {
        this.session = session;
        explains = request instanceof Request.ExplainEach;
        analyzes = request instanceof Request.ExplainEach explain && explain.analyzes();
        this.pipeline = pipeline;
        idle = new IdleMembers(session, pipeline);
    }

    Outcome all(Request.RefreshAll request) throws SQLException {
        return run(
                pipeline.in(request.schema()).stream()
                        .map(member -> new Turn(member, request.extent(), false))
                        .toList(),
                request.skipLocked());
    }

    /** FULL goes for every table, and a backfill, which speaks of columns, for the named one alone. */
    Outcome with(Request.RefreshWith request) throws SQLException {
        Member named = pipeline.named(request.refresh().table());
        Command.Extent extent = request.refresh().extent();
        Set<TableName> tables = switch (request.neighbours()) {
            case NONE -> Set.of(named.name());
            case UPSTREAM -> pipeline.graph().withUpstream(named.name());
            case DOWNSTREAM -> pipeline.graph().withDownstream(named.name());
        };
        return run(
                pipeline.inOrder(tables).stream()
                        .map(member -> member.name().equals(named.name())
                                ? new Turn(member, extent, true)
                                : new Turn(member, extent.isBackfill() ? new Command.Extent.Changes() : extent, false))
                        .toList(),
                request.skipLocked());
    }

    private Outcome run(List<Turn> turns, boolean skipLocked) throws SQLException {
        if (!explains && session.ask(Connection::isReadOnly)) {
            throw Problem.READ_ONLY.with();
        }
        for (int i = 0; i < turns.size() && !isStopped(); i++) {
            report(turns.get(i), i, turns.size());
            if (!explains && failures.isEmpty()) {
                idle.refreshFrom(turns.subList(i, turns.size()).stream()
                        .takeWhile(turn -> turn.extent() instanceof Command.Extent.Changes
                                && turn.member().contents() != null)
                        .map(Turn::member));
            }
            take(turns.get(i), skipLocked ? session.impatient() : session);
        }
        Report report = new Report(explains ? Explanation.COLUMNS : Result.COLUMNS, rows);
        if (!failures.isEmpty()) {
            SQLException failure = Errors.ofMany(
                    Stream.concat(failures.values().stream(), skipped.stream()).toList(), turns.size(), done);
            if (!rows.isEmpty()) {
                failure.addSuppressed(new PartialReport(report));
            }
            throw failure;
        } else if (!turns.isEmpty()) {
            report(turns.get(turns.size() - 1), turns.size(), turns.size());
        }
        return new Outcome(report, count, true, warnings);
    }

    /** A cancel or the deadline ends the whole statement, once it has made one table fail. */
    private boolean isStopped() {
        return !failures.isEmpty() && session.isStopped();
    }

    private void report(Turn turn, int before, int total) {
        session.report(
                new Progress(Progress.Unit.TABLES, pipeline.shown(turn.member().name()), before, total));
    }

    private void take(Turn turn, Session own) {
        TableName table = turn.member().name();
        Command.Refresh refresh = new Command.Refresh(table, turn.extent());
        Optional<TableName> failed = pipeline.graph().withUpstream(table).stream()
                .filter(failures::containsKey)
                .findFirst();
        try {
            pipeline.graph().requireNoCycle(table);
            if (failed.isPresent()) {
                skipped.add(Errors.toSqlException(Problem.UPSTREAM_FAILED.with(failed.get()), refresh, null));
            } else if (!turn.member().exists() && turn.member().trouble() != null && !turn.isNamed()) {
                passOver(
                        table,
                        "its table is gone, and " + turn.member().trouble().getMessage());
            } else if (!turn.isNamed() && pipeline.wasDropped(turn.member())) {
                passOver(table, "it was dropped with plain SQL. DROP INCREMENTAL TABLE clears what is left");
            } else {
                add(
                        table,
                        idle.outcome(table)
                                .orElseGet(() -> new Execution(
                                                own,
                                                Engines.open(own),
                                                explains ? new Command.Explain(refresh, analyzes) : refresh)
                                        .run(pipeline::shown)));
            }
        } catch (TableBusy e) {
            note(table, "skipped: " + e.getMessage());
        } catch (Refusal | DatabaseFailure e) {
            if (!turn.isNamed() && e instanceof Refusal refusal && refusal.problem() == Problem.NOT_OWNER) {
                passOver(table, String.valueOf(e.getMessage()));
            } else if (!turn.isNamed() && e instanceof Refusal refusal && refusal.problem() == Problem.NO_SUCH_TABLE) {
                note(table, "skipped: another session has just dropped it");
            } else {
                failures.put(table, Errors.toSqlException(e, refresh, null));
            }
        }
    }

    private void add(TableName table, Outcome outcome) {
        done++;
        if (explains) {
            rows.add(Arrays.asList("table", pipeline.shown(table)));
        }
        rows.addAll(outcome.report().rows());
        warnings.addAll(outcome.warnings());
        count += outcome.count();
    }

    private void passOver(TableName table, String why) {
        warnings.add(Refusal.subject(table) + ": skipped: " + why);
        note(table, "skipped: " + why);
    }

    private void note(TableName table, String reason) {
        done++;
        String name = pipeline.shown(table);
        rows.add(explains ? Arrays.asList("table", name + ": " + reason) : Result.untouched(name, reason));
    }
}

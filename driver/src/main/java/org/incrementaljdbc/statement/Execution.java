package org.incrementaljdbc.statement;

import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.imports.ImportStatements;
import org.incrementaljdbc.refresh.IdleRefreshes;
import org.incrementaljdbc.refresh.Refresh;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.refresh.UnchangedVersions;
import org.incrementaljdbc.report.Outcome;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Transactions;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** One statement of ours, from its command to its outcome. */
final class Execution {

    private final Session session;
    private final Engine engine;
    private final Command command;
    private final Command inner;
    private final boolean analyzes;
    private final boolean writes;
    private final long start = System.nanoTime();

    Execution(Session session, Engine engine, Command command) {
        this.session = session;
        this.engine = engine;
        this.command = command;
        inner = command instanceof Command.Explain explain ? explain.command() : command;
        analyzes = command instanceof Command.Explain explain && explain.analyzes();
        writes = analyzes || !(command instanceof Command.Explain || command instanceof Command.Verify);
    }

    Outcome run() {
        return run(table -> command.table().parts().size() == 1 ? table.name().text() : table.toString());
    }

    /** The naming gives the table's name in the report. */
    Outcome run(Function<TableName, String> naming) {

        if (writes && session.ask(Connection::isReadOnly)) {
            throw Problem.READ_ONLY.with();
        }
        TableName table;
        try {
            table = engine.tables().locate(command.table(), inner instanceof Command.Create);
        } catch (Refusal e) {
            if (e.problem() == Problem.NO_SCHEMA && command instanceof Command.Drop drop && drop.ifExists()) {
                return new Outcome(
                        Result.nothing(null, "there is no such schema")
                                .report(drop.table().toString(), 0),
                        0,
                        false,
                        List.of());
            }
            throw e;
        }
        String name = naming.apply(table);
        Map<String, String> settings = inner instanceof Command.Create ? engine.settings(table) : Map.of();
        if (inner instanceof Command.Refresh) {
            return run(table, name, settings);
        }
        if (writes) {
            engine.expectDefinition();
        }
        Pipeline before = new Pipeline(session, engine);
        boolean isThere = (command instanceof Command.Create
                        || command instanceof Command.SetSelect
                        || command instanceof Command.Drop)
                && before.directory().member(table).isPresent();
        before.requireIntact(inner, table, settings);
        if (command instanceof Command.Drop drop && drop.cascades() && isThere) {
            List<String> dropped = new Dependents(before).dropAll(table);
            return run(table, name, settings).warning(dropped);
        } else if (command instanceof Command.Rename rename) {
            List<TableName> readers = before.graph().readersOf(table);
            Result result = new Renaming(session, engine, table).to(rename.to());
            return new Outcome(
                    result.report(name, 0), 0, false, new Dependents(new Pipeline(session, engine)).broken(readers));
        } else if (command instanceof Command.Drop || !isThere) {
            return run(table, name, settings);
        }
        Map<Name, String> columns = before.directory().columns(table);
        Outcome outcome = run(table, name, settings);
        Pipeline after = new Pipeline(session, engine);
        return after.directory().columns(table).equals(columns)
                ? outcome
                : outcome.warning(new Dependents(after).broken(after.graph().readersOf(table)));
    }

    private Outcome run(TableName table, String name, Map<String, String> settings) {
        Transactions transactions = new Transactions(session, engine, table, writes, runsStoredSql(inner));
        if (command instanceof Command.Verify verify) {
            return new Outcome(
                    transactions.run(run -> new Verification(run).of(name, verify.predicate())), 0, true, List.of());
        } else if (analyzes && inner instanceof Command.Refresh refresh) {
            TimedRefresh timed = new TimedRefresh();
            Result result = new RunRecorder(table, refresh, start, engine.clock(), null)
                    .of(transactions, run -> timed.refresh(run, refresh.extent()));
            return new Outcome(timed.report(result), result.counts().total(), true, result.allWarnings());
        } else if (command instanceof Command.Explain) {
            return new Outcome(
                    transactions.run(run -> Explanation.of(run, perform(run, inner, settings))), 0, true, List.of());
        }
        RunRecorder recorder = new RunRecorder(table, command, start, engine.clock(), null);
        Result result = command instanceof Command.Create || command instanceof Command.Refresh
                ? ifIdle(table, recorder)
                        .orElseGet(() -> recorder.of(transactions, run -> perform(run, command, settings)))
                : transactions.run(run -> perform(run, command, settings));
        return new Outcome(
                result.report(name, recorder.millis()),
                result.counts().total(),
                command instanceof Command.Refresh,
                result.allWarnings());
    }

    private Optional<Result> ifIdle(TableName table, RunRecorder recorder) {
        if (!(command instanceof Command.Refresh refresh && refresh.extent() instanceof Command.Extent.Changes)) {
            return Optional.empty();
        }
        IdleRefreshes.Due due = recorder.due(List.of());
        Optional<Result> result = Optional.ofNullable(
                        new IdleRefreshes(session, engine).refresh(List.of(due)).get(table))
                .or(() -> new UnchangedVersions(session, engine).refresh(due));
        result.ifPresent(recorder::log);
        return result;
    }

    private static boolean runsStoredSql(Command command) {
        return command instanceof Command.Create create
                ? create.ifExists() == Command.IfExists.REPLACE
                : !(command instanceof Command.Drop);
    }

    private static Result perform(Run run, Command command, Map<String, String> settings) {
        if (command instanceof Command.Create create) {
            return new Creation(run, settings).create(create);
        } else if (command instanceof Command.Refresh refresh) {
            return refresh(run, run.open(), refresh.extent());
        } else if (command instanceof Command.SetOptions set) {
            return new Alteration(run).alter(set::applyTo);
        } else if (command instanceof Command.ResetOptions reset) {
            return new Alteration(run).alter(reset::applyTo);
        } else if (command instanceof Command.SetSelect set) {
            return new Alteration(run).alter(set::applyTo);
        }
        return new Removal(run).drop((Command.Drop) command);
    }

    /** Refreshes a table by its stored definition, be that a SELECT or an IMPORT. */
    static Result refresh(Run run, State state, Command.Extent extent) {
        return run.definition(state).imported().isPresent()
                ? new ImportStatements(run).refresh(state, extent)
                : new Refresh(run, state).run(extent);
    }
}

package org.incrementaljdbc.proxy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.report.Outcome;
import org.incrementaljdbc.report.Report;
import org.incrementaljdbc.session.Cancellation;
import org.incrementaljdbc.syntax.Script;
import org.jspecify.annotations.Nullable;

/** One call of the user's. It runs a script's parts in order under one deadline, and stops at the first failure. */
final class ScriptRun {

    static final String WARNING_STATE = "01000";

    private sealed interface Answer {}

    private record Ours(Outcome outcome) implements Answer {}

    private record Rows(ResultSet rows) implements Answer {}

    private record Count(long count) implements Answer {}

    private final ProxyStatement owner;
    private final ProxyConnection connection;
    private final Statement settings;
    private final Results results;
    private final Cancellation cancellation;

    ScriptRun(ProxyStatement owner, Results results) throws SQLException {
        this.owner = owner;
        this.connection = owner.connection;
        this.settings = owner.real();
        this.results = results;
        this.cancellation = new Cancellation(settings.getQueryTimeout());
    }

    void cancel() throws SQLException {
        cancellation.cancel();
    }

    /** Gives every result. */
    boolean execute(List<Script.Part> script, Call call) throws SQLException {
        for (Answer answer : run(script, call)) {
            if (answer instanceof Rows real) {
                results.addRealRows(real.rows());
            } else if (answer instanceof Ours ours && ours.outcome().isQuery()) {
                results.addReport(limited(ours.outcome().report()));
            } else {
                results.addCount(count(answer));
            }
        }
        return results.rows() != null;
    }

    /** Gives the last rows. Reports of one shape that follow each other count as one. */
    ResultSet query(List<Script.Part> script, Call call) throws SQLException {
        ResultSet rows = null;
        Report report = new Report(List.of(), List.of());
        for (Answer answer : run(script, call)) {
            if (answer instanceof Rows real) {
                rows = real.rows();
                report = new Report(List.of(), List.of());
            } else if (answer instanceof Ours ours) {
                rows = null;
                report = continued(report, ours.outcome().report());
            }
        }
        return rows == null ? results.addReport(limited(report)) : results.addRealRows(rows);
    }

    /** Gives the sum of the counts. */
    long update(List<Script.Part> script, Call call) throws SQLException {
        long count = count(script, call);
        results.addCount(count);
        return count;
    }

    long count(List<Script.Part> script, Call call) throws SQLException {
        return run(script, call).stream().mapToLong(ScriptRun::count).sum();
    }

    /** A real statement that lives as long as this call's results. */
    Statement createStatement() throws SQLException {
        Statement real = connection.real().createStatement();
        results.hold(real);
        return real;
    }

    /** Has a real statement do its work under this call's deadline, and keeps its warnings. */
    <T> T watch(Statement real, Cancellation.Work<T> work) throws SQLException {
        T result = cancellation.watch(real, work);
        results.addWarning(real.getWarnings());
        return result;
    }

    private List<Answer> run(List<Script.Part> script, Call call) throws SQLException {
        List<Answer> answers = new ArrayList<>();
        int offset = 0;
        for (Script.Part part : script) {
            if (part.ours()) {
                answers.add(interpret(part, call.values(part, offset)));
            } else {
                answers.addAll(passOn(part, call, offset));
            }
            offset += part.parameters();
        }
        return answers;
    }

    private Answer interpret(Script.Part part, @Nullable List<@Nullable Object> values) throws SQLException {
        Outcome outcome = connection.interpreter.execute(part, values, cancellation);
        warn(outcome.warnings());
        return new Ours(outcome);
    }

    private void warn(List<String> messages) {
        messages.forEach(message -> results.addWarning(new SQLWarning(message, WARNING_STATE)));
    }

    private List<Answer> passOn(Script.Part part, Call call, int offset) throws SQLException {
        warn(owner.refreshFor(part.text()));
        Statement real = call.open(connection.real(), part);
        results.hold(real);
        real.setMaxRows(settings.getMaxRows());
        real.setFetchSize(settings.getFetchSize());
        List<Answer> answers = new ArrayList<>();
        boolean isRows = watch(real, () -> call.execute(real, part, offset));
        while (true) {
            long count = isRows ? 0 : real.getUpdateCount();
            if (count == -1) {
                return answers;
            }
            answers.add(isRows ? new Rows(real.getResultSet()) : new Count(count));
            // H2 does not move past a count that it is told to keep.
            isRows = real.getMoreResults(isRows ? Statement.KEEP_CURRENT_RESULT : Statement.CLOSE_CURRENT_RESULT);
        }
    }

    private Report limited(Report report) throws SQLException {
        int limit = settings.getMaxRows();
        return limit == 0
                ? report
                : new Report(
                        report.columns(), report.rows().stream().limit(limit).toList());
    }

    private static Report continued(Report before, Report next) {
        return before.columns().equals(next.columns())
                ? new Report(
                        next.columns(),
                        Stream.concat(before.rows().stream(), next.rows().stream())
                                .toList())
                : next;
    }

    private static long count(Answer answer) {
        if (answer instanceof Ours ours) {
            return ours.outcome().count();
        }
        return answer instanceof Count real ? Math.max(0, real.count()) : 0;
    }
}

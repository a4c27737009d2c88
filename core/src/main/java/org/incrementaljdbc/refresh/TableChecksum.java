package org.incrementaljdbc.refresh;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.History;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Name;

/**
 * Notices edits by hand to a table that should equal its SELECT. It takes a scan of the table, so it is not used under a
 * watermark or a log that was asked for. Nor does a table need one that is itself compared with its source.
 */
public record TableChecksum(Run run, TablePlan plan) {
    private static final String ALIAS = "_table";

    /** Whether the rows are not those that the last run left. Call it before any is written. */
    boolean differs(List<Column> tableColumns) {
        return applies()
                && last().filter(last -> !last.equals(compute(tableColumns))).isPresent();
    }

    /** Stores the checksum of the rows that a run leaves. If it wrote none, {@link #differs} has just confirmed the last. */
    public void note(Result result) {
        boolean untouched =
                result.mode() == Result.Mode.INCREMENTAL && result.counts().total() == 0;
        String checksum =
                applies() ? last().filter(any -> untouched).orElseGet(() -> compute(run.columnsOf(run.table()))) : null;
        run.record(history -> history.leaving(checksum));
    }

    private boolean applies() {
        return run.dialect().checksum(ALIAS).isPresent()
                && !plan.policy().appends()
                && !plan.mayKeepRows()
                && plan.sources().stream()
                        .anyMatch(source -> source.tracker() instanceof Tracker.Compare
                                && (plan.inputs().isMirrored(source)
                                        || run.logs().follows(source)));
    }

    /** Any others are the user's own. */
    private List<Column> selected(List<Column> tableColumns) {
        List<Name> names = Column.names(plan.query().described());
        return tableColumns.stream()
                .filter(column -> run.dialect().rules().indexOf(names, column.name()) >= 0)
                .toList();
    }

    /** One that was taken when the SELECT had other columns says nothing. */
    private Optional<String> last() {
        return run.state().map(State::history).map(History::checksum).filter(last -> last.startsWith(label()));
    }

    private String label() {
        return Helpers.digest(plan.query().described().stream()
                        .map(column -> column.name() + " " + column.type().sql())
                        .toList()
                        .toString())
                + " ";
    }

    private String compute(List<Column> tableColumns) {
        Dialect dialect = run.dialect();
        String sql = "SELECT %s FROM %s AS %s"
                .formatted(
                        dialect.checksum(dialect.image(selected(tableColumns), ALIAS))
                                .orElseThrow(),
                        dialect.quote(run.table()),
                        ALIAS);
        return label()
                + run.session()
                        .first(sql, row -> String.valueOf(row.getString(1)))
                        .orElseThrow();
    }
}

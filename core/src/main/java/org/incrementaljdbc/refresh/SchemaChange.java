package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.table.Builder;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.plan.write.Conversions;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Steps;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.TableName;

/** Follows {@code on_schema_change} when the SELECT's columns are no longer the table's. */
public record SchemaChange(Run run, TablePlan plan) {
    /** Returns the table's columns from now on. */
    public List<Column> apply() {
        return apply(run.columnsOf(run.table()));
    }

    public List<Column> apply(List<Column> columns) {
        ColumnChanges made = due(columns);
        if (made.isEmpty()) {
            return columns;
        }
        made.retyped().forEach(column -> requireValuesFit(columns, column));
        TableName model = new Builder(run.program(), run.executor(), plan, Map.of()).stageModel();
        run.act("change the table's columns: " + made, () -> run.tables().alterColumns(run.table(), made, model));
        return run.writes() ? run.columnsOf(run.table()) : plan.target().tableColumns();
    }

    private void requireValuesFit(List<Column> columns, Column retyped) {
        Column old = columns.get(run.dialect().rules().indexOf(Column.names(columns), retyped.name()));
        String query = Conversions.lossyValue(run.dialect(), run.dialect().quote(run.table()), old, retyped.type());
        run.session().first(query, row -> Steps.describe(row, 1)).ifPresent(value -> {
            throw Problem.LOSSY_RETYPING.with(value, retyped.type().sql());
        });
    }

    /** Whether the columns have changed in a way that {@code on_schema_change} refuses. */
    public boolean isRefused(List<Column> columns) {
        ColumnChanges found = changesTo(columns);
        return choice().equals("fail")
                && !(found.keepsNames()
                        && (isAdopted()
                                || found.widened(columns, run.dialect().rules()).equals(found.retyped())));
    }

    /** A history cannot be rebuilt, so by default it takes new columns and keeps the old ones. */
    private String choice() {
        return plan.definition()
                .options()
                .choice(Option.ON_SCHEMA_CHANGE)
                .orElse(plan.isHistory() ? "append_new_columns" : "fail");
    }

    private ColumnChanges changesTo(List<Column> columns) {
        return ColumnChanges.between(
                columns, plan.target().tableColumns(), run.dialect().rules());
    }

    private boolean isAdopted() {
        return plan.definition().options().is(Option.ADOPT, "true");
    }

    /** What {@link #apply} would change. It refuses as that does, and writes nothing. */
    public ColumnChanges due(List<Column> columns) {
        Optional.ofNullable(plan.policy().versioning())
                .flatMap(versioning ->
                        versioning.missingFrom(columns, run.dialect().rules()))
                .ifPresent(column -> {
                    throw Problem.NO_VALIDITY_COLUMN.with(column);
                });
        ColumnChanges found = changesTo(columns);
        if (found.isEmpty()) {
            return found;
        } else if (isRefused(columns)) {
            throw Problem.COLUMNS_CHANGED.with(found);
        }
        // A table made by hand has types of its own choosing. Each value is checked as it is written.
        List<Column> widened =
                isAdopted() ? List.of() : found.widened(columns, run.dialect().rules());
        ColumnChanges made = switch (choice()) {
            case "append_new_columns" -> new ColumnChanges(List.of(), widened, found.added());
            case "sync_all_columns" -> found;
            default -> new ColumnChanges(List.of(), widened, List.of());
        };
        for (Name column : matchedOn()) {
            // Old rows would all have NULL there, and be neither found nor replaced.
            if (Column.names(found.added()).contains(column) && (made.added().isEmpty() || run.countRows() > 0)) {
                throw Problem.NEW_KEY_COLUMN.with(column);
            }
        }
        return made;
    }

    /** Whether a refresh would look rows up by a column that the table lacks, so that they must first be recomputed. */
    public boolean widensScope(List<Column> columns) {
        return plan.columns(plan.scope()).stream()
                .anyMatch(column -> run.dialect().rules().indexOf(Column.names(columns), column.name()) < 0);
    }

    /** Whether the old rows can be given a new column. An ignored one is never in the scope. */
    private boolean mayRecompute() {
        return !plan.policy().appends() && plan.sources().stream().allMatch(Source::isExact);
    }

    private List<Name> matchedOn() {
        Policy policy = plan.policy();
        List<Integer> eventTime = plan
                .batches()
                .map(batches -> batches.periods().eventTime())
                .stream()
                .toList();
        List<Integer> all = Stream.of(
                        requireNonNullElse(policy.key(), List.<Integer>of()),
                        policy.sets(),
                        mayRecompute() ? List.<Integer>of() : plan.scope(),
                        eventTime,
                        Stream.ofNullable(policy.latestBy()).toList())
                .flatMap(List::stream)
                .toList();
        return Column.names(plan.columns(all));
    }
}

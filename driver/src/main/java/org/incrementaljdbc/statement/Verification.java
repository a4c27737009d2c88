package org.incrementaljdbc.statement;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.incrementaljdbc.imports.ImportStatements;
import org.incrementaljdbc.plan.AsOf;
import org.incrementaljdbc.plan.scope.Ties;
import org.incrementaljdbc.plan.table.Differences;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.report.Report;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Steps;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Definition;
import org.jspecify.annotations.Nullable;

/** VERIFY: compares the table with its SELECT, at the time of the last refresh, and writes nothing. */
record Verification(Run run) {
    private static final List<Report.Column> COLUMNS = List.of(
            Report.Column.text("table_name"),
            Report.Column.number("missing_rows"),
            Report.Column.number("extra_rows"),
            Report.Column.text("sample"));

    private record Difference(boolean missing, long count, String row) {}

    Report of(String name, @Nullable String predicate) {
        State state = run.open();
        Definition definition = run.definition(state);
        return definition.imported().isPresent()
                ? new ImportStatements(run).withAllRows(definition, plan -> of(name, predicate, plan, state))
                : of(name, predicate, run.plan(definition), state);
    }

    private RefreshTime timeOf(TablePlan plan, State state) {
        return AsOf.mattersTo(plan.root())
                ? RefreshTime.during(state.history(), run.engine().clock().instant())
                : RefreshTime.exactly(AsOf.NOW);
    }

    private Report of(String name, @Nullable String predicate, TablePlan plan, State state) {
        List<Column> columns = run.columnsOf(run.table());
        RefreshTime time = timeOf(plan, state);
        Differences whole = new Differences(plan, columns, List.of());
        List<Difference> differences = find(whole.query(predicate, time.latest()));
        // A column such as now() - opened cannot be computed again without the very instant.
        List<Integer> moving = differences.isEmpty() || time.isExact()
                ? List.of()
                : AsOf.columnsOf(plan.root()).stream()
                        .filter(i -> !run.session()
                                .strings(whole.change(i, time.earliest(), time.latest()))
                                .isEmpty())
                        .toList();
        if (!moving.isEmpty()) {
            differences = find(new Differences(plan, columns, moving).query(predicate, time.latest()));
        }
        String sample = sample(plan, differences, moving);
        return new Report(
                COLUMNS,
                List.of(Arrays.<@Nullable Object>asList(
                        name, count(differences, true), count(differences, false), sample.isEmpty() ? null : sample)));
    }

    private List<Difference> find(String query) {
        return run.session()
                .query(query, row -> new Difference(row.getInt(1) > 0, row.getLong(2), Steps.describe(row, 3)));
    }

    /** Some of the rows that differ, and what may explain them. */
    private static String sample(TablePlan plan, List<Difference> differences, List<Integer> moving) {
        List<String> sentences = new ArrayList<>();
        if (!differences.isEmpty()) {
            sentences.add(differences.stream()
                    .map(difference -> (difference.missing() ? "missing " : "extra ") + difference.row())
                    .collect(joining("; ")));
            new Ties(plan.dialect().rules())
                    .in(plan.root())
                    .ifPresent(
                            construct -> sentences.add("The SELECT may have no single answer, since ties decide what "
                                    + construct + " gives. Order its rows by a unique key"));
        }
        if (count(differences, false) > 0 && plan.mayKeepRows()) {
            sentences.add("Extra rows may be kept ones, which the source no longer has");
        }
        if (!moving.isEmpty()) {
            sentences.add(plan.columns(moving).stream()
                    .map(column -> column.name().text())
                    .collect(joining(", ", "Not compared, since they follow the clock: ", "")));
        }
        return String.join(". ", sentences);
    }

    private static long count(List<Difference> differences, boolean missing) {
        return differences.stream()
                .filter(difference -> difference.missing() == missing)
                .mapToLong(Difference::count)
                .findFirst()
                .orElse(0);
    }
}

package org.incrementaljdbc.statement;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.incrementaljdbc.plan.Layout;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Policy;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.design.Tracker;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.refresh.Advice;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.report.Report;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.syntax.Indentation;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/** EXPLAIN: what was decided about a table, and the very steps that the statement would run if every source had changed. */
final class Explanation {
    static final List<Report.Column> COLUMNS = List.of(Report.Column.text("step"), Report.Column.text("detail"));

    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final Run run;

    private Explanation(Run run) {
        this.run = run;
    }

    static Report of(Run run, Result result) {
        Explanation explanation = new Explanation(run);
        if (result.blueprint() != null) {
            explanation.describe(result.blueprint());
        }
        explanation.add("mode", result.modeName() + (result.reason() == null ? "" : ": " + result.reason()));
        explanation.add("rebuild", result.mode() == Result.Mode.REBUILT ? "yes" : "no");
        run.logs().settle();
        run.dropWorkTables();
        run.steps()
                .listed()
                .forEach(step -> explanation.add(
                        step.sql().isEmpty() ? "then" : "sql",
                        step.sql().isEmpty()
                                ? step.name()
                                : "-- " + step.name().replaceAll("\\R", " ") + "\n"
                                        + Indentation.of(
                                                step.sql(), run.dialect().rules())));
        return new Report(COLUMNS, explanation.rows);
    }

    private void describe(Blueprint blueprint) {
        Policy policy = blueprint.policy();
        Route route = blueprint.route();
        add("strategy", policy.strategy().toString());
        add(
                "key",
                policy.key() == null
                        ? "none: whole rows are compared and duplicates counted"
                        : policy.key().isEmpty() ? "none needed: there is one row" : names(blueprint, policy.key()));
        add("refresh", refresh(blueprint));
        if (route instanceof Route.Imported imported) {
            imported.facts().forEach(fact -> add(fact.getKey(), fact.getValue()));
        }
        List<Source> logged =
                route.sources().stream().filter(run.logs()::covers).toList();
        route.sources().forEach(source -> add("source", tracking(source, route, logged.contains(source))));
        if (!route.sources().isEmpty()) {
            blueprint.root().scans().stream()
                    .map(Rel.Scan::name)
                    .distinct()
                    .filter(name -> route.sources().stream()
                            .noneMatch(source -> source.name().equals(name)))
                    .forEach(name -> add("source", name + ": not listed, so a change in it alone is ignored"));
        }
        add("helper", run.helpers().state().name() + ": the state, one row");
        for (Layout.Helper helper : new Layout(run.plan(), blueprint).helpers(Map.of())) {
            add("helper", helper.name().name() + ": " + contents(helper.source(), route));
        }
        for (Source source : route.sources()) {
            if (logged.contains(source)) {
                add(
                        "helper",
                        run.logs().name(source) + ": what was written in " + source.name() + " since the last refresh");
            } else {
                Advice.onIndex(run, source).ifPresent(advice -> add("advice", advice));
            }
        }
    }

    private static String refresh(Blueprint blueprint) {
        Route route = blueprint.route();
        if (route instanceof Route.Whole whole) {
            return "recomputes the whole and writes the difference, since " + whole.reason();
        } else if (route instanceof Route.Imported) {
            return "stages the source's rows here and writes the difference";
        } else if (route instanceof Route.Direct) {
            return "merges the recent rows straight into the table";
        } else if (route instanceof Route.Appending) {
            return "appends the rows that it has not seen";
        } else if (route instanceof Route.Summing) {
            return "adds the changes to each group's counts and sums";
        } else if (route instanceof Route.Periods periods) {
            return "recomputes each recent " + periods.unit() + " of " + names(blueprint, List.of(periods.eventTime()));
        }
        return route instanceof Route.Batch
                ? "writes the batch that the model selects"
                : route.scope().isEmpty()
                        ? "recomputes the whole from the mirrors"
                        : "recomputes the touched values of " + names(blueprint, route.scope());
    }

    private static String tracking(Source source, Route route, boolean logged) {
        String tracker = source.tracker() instanceof Tracker.Watermark watermark
                ? "watermark " + watermark.stamp() + ", lookback " + watermark.lookback()
                : logged ? "change log" : source.relation().rowVersions() ? "compare, by row version" : "compare";
        String reach = route instanceof Route.Mirrored mirrored
                ? mirrored.reachEverything().get(source.name())
                : null;
        return source.name() + ": " + tracker + ", deletes " + (source.keepsDeleted() ? "keep" : "apply")
                + (reach == null ? "" : ". A change in it means a whole recompute, since the SELECT has " + reach);
    }

    private String contents(@Nullable Source source, Route route) {
        if (source == null) {
            return "the counts and sums, one row for each group";
        }
        String columns = "a mirror of " + source.name() + " ("
                + Column.names(source.columns()).stream().map(Name::text).collect(joining(", ")) + ")";
        if (route instanceof Route.Appending && source.tracker() instanceof Tracker.Watermark) {
            return columns + ", for the rows inside the lookback";
        }
        OptionalLong estimate = run.tables().estimateRows(source.name());
        return columns
                + (estimate.isPresent()
                        ? ", about " + estimate.getAsLong() + " rows"
                        : ", one row for each of its rows");
    }

    private static String names(Blueprint blueprint, List<Integer> columns) {
        return blueprint.columns(columns).stream()
                .map(column -> column.name().text())
                .collect(joining(", "));
    }

    private void add(String step, String detail) {
        rows.add(List.of(step, detail));
    }
}

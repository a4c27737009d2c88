package org.incrementaljdbc.statement;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.stage.HiddenStage;
import org.incrementaljdbc.plan.stage.OutputStage;
import org.incrementaljdbc.plan.stage.Stage;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.plan.table.HelperTables;
import org.incrementaljdbc.plan.table.TablePlan;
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
        if (result.plan() != null) {
            explanation.describe(result.plan().logging(run.logs()::willGiveImages));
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

    private void describe(TablePlan plan) {
        Policy policy = plan.policy();
        StageGraph graph = plan.graph();
        add("strategy", policy.strategy().toString());
        add(
                "key",
                plan.isHistory()
                        ? names(plan, policy.sets()) + ", with a row for each version"
                        : policy.key() == null
                                ? "none: whole rows are compared and duplicates counted"
                                : policy.key().isEmpty() ? "none needed: there is one row" : names(plan, policy.key()));
        for (HiddenStage stage : graph.hidden()) {
            add("stage", graph.name(stage.target().table()) + ", from " + inputs(stage, graph) + ": " + stage.method());
        }
        add("refresh", refresh(plan) + (graph.hidden().isEmpty() ? "" : ", from " + inputs(graph.output(), graph)));
        graph.output().facts().forEach(fact -> add(fact.getKey(), fact.getValue()));
        List<Source> logged = plan.sources().stream().filter(run.logs()::covers).toList();
        plan.sources().forEach(source -> add("source", tracking(source, graph, logged.contains(source))));
        if (!plan.sources().isEmpty()) {
            plan.root().scans().stream()
                    .map(Rel.Scan::name)
                    .distinct()
                    .filter(name -> plan.sources().stream()
                            .noneMatch(source -> source.name().equals(name)))
                    .forEach(name -> add("source", name + ": not listed, so a change in it alone is ignored"));
        }
        add("helper", run.helpers().state().name() + ": the state, one row");
        for (HelperTables.Helper helper : new HelperTables(run.program(), plan).all(Map.of())) {
            add("helper", helper.name().name() + ": " + contents(helper, graph));
        }
        for (Source source : plan.sources()) {
            if (logged.contains(source)) {
                add(
                        "helper",
                        run.logs().name(source) + ": what was written in " + source.name() + " since the last refresh");
                if (plan.liveSources().contains(source)) {
                    Advice.onLookups(run, source, graph.lookups(source.name()))
                            .forEach(advice -> add("advice", advice));
                }
            } else {
                Advice.onIndex(run, source).ifPresent(advice -> add("advice", advice));
            }
        }
    }

    private static String refresh(TablePlan plan) {
        return plan.batches()
                .map(batches -> "recomputes each recent " + batches.periods().unit() + " of "
                        + batches.eventTime().name())
                .orElse(plan.graph().output().method());
    }

    private static String inputs(Stage stage, StageGraph graph) {
        List<Rel.Scan> scans = stage.target().root().scans();
        return scans.isEmpty()
                ? "the clock"
                : scans.stream().map(Rel.Scan::name).distinct().map(graph::name).collect(joining(", "));
    }

    private static String tracking(Source source, StageGraph graph, boolean logged) {
        String tracker = source.tracker() instanceof Tracker.Watermark watermark
                ? "watermark " + watermark.stamp() + ", lookback " + watermark.lookback()
                : logged ? "change log" : source.relation().rowVersions() ? "compare, by row version" : "compare";
        String reach = graph.all().stream()
                .flatMap(stage -> graph.whyFull(stage, Set.of(source.name())).stream())
                .findFirst()
                .orElse(null);
        return source.name() + ": " + tracker + ", deletes " + (source.keepsDeleted() ? "keep" : "apply")
                + (reach == null ? "" : ". A change in it means a whole recompute, since " + reach);
    }

    private String contents(HelperTables.Helper helper, StageGraph graph) {
        Source source = helper.source();
        if (source == null) {
            return "the rows of " + graph.name(helper.name());
        }
        String columns = "a mirror of " + source.name() + " ("
                + Column.names(source.columns()).stream().map(Name::text).collect(joining(", ")) + ")";
        if (graph.output().memory() == OutputStage.Memory.LOOKBACK && source.tracker() instanceof Tracker.Watermark) {
            return columns + ", for the rows inside the lookback";
        }
        OptionalLong estimate = run.tables().estimateRows(source.name());
        return columns
                + (estimate.isPresent()
                        ? ", about " + estimate.getAsLong() + " rows"
                        : ", one row for each of its rows");
    }

    private static String names(TablePlan plan, List<Integer> columns) {
        return plan.columns(columns).stream()
                .map(column -> column.name().text())
                .collect(joining(", "));
    }

    private void add(String step, String detail) {
        rows.add(List.of(step, detail));
    }
}

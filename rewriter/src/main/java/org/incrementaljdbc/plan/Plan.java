package org.incrementaljdbc.plan;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/** The steps of one run, in order. A refresh runs them as they come and EXPLAIN prints them. */
public final class Plan {
    /** Takes each step. */
    public interface Sink {
        /** For a step that finds or counts changes, whether there may be any. */
        boolean accept(Step step);
    }

    private final Dialect dialect;
    private final Helpers helpers;
    private final Sink sink;
    private final List<TableName> workTables = new ArrayList<>();

    public Plan(Dialect dialect, Helpers helpers, Sink sink) {
        this.dialect = dialect;
        this.helpers = helpers;
        this.sink = sink;
    }

    Dialect dialect() {
        return dialect;
    }

    Helpers helpers() {
        return helpers;
    }

    void add(Step step) {
        sink.accept(step);
    }

    void add(List<Step> steps) {
        steps.forEach(this::add);
    }

    void add(String name, String sql) {
        add(Step.of(name, sql));
    }

    /** Stores a query's rows for the rest of the run. */
    TableName stage(String name, String role, String query, List<Column> lookedUpBy) {
        TableName work = dialect.workTable(helpers.table(role + (workTables.size() + 1)));
        workTables.add(work);
        add(dialect.stage(name, work, query, lookedUpBy));
        return work;
    }

    /** The same, for a caller that only reads it. */
    String staged(String name, String role, String query, List<Column> lookedUpBy) {
        return dialect.quote(stage(name, role, query, lookedUpBy));
    }

    boolean hasRows(String relation) {
        return sink.accept(new Step(
                "stop here if there are none",
                "SELECT 1 FROM " + relation + " AS _any LIMIT 1",
                Step.Effect.FINDS_CHANGES));
    }

    /** Counting is far cheaper than matching, and a query of its own can run in parallel where a write cannot. */
    boolean countsDiffer(String one, String other) {
        String sql =
                "SELECT 1 FROM (SELECT %s AS _one, %s AS _other) AS _counts WHERE _one <> _other".formatted(one, other);
        return sink.accept(new Step("look for deleted rows only if the counts differ", sql, Step.Effect.FINDS_CHANGES));
    }

    static String count(String relation) {
        return "(SELECT count(*) FROM " + relation + " AS _counted)";
    }

    /** Adds a query's three numbers to the counts, and says whether any may be above zero. */
    boolean countsAny(String query) {
        return sink.accept(new Step("count them", query, Step.Effect.COUNTS));
    }

    /** Drops the work tables. */
    public void finish() {
        add(dialect.discard(List.copyOf(workTables)));
        workTables.clear();
    }
}

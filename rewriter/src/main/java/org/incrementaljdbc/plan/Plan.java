package org.incrementaljdbc.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/** The steps of one run, in order. A refresh runs them as they come and EXPLAIN prints them. */
public final class Plan {
    /** Takes each step. */
    public interface Sink {
        /** For a step that finds, stages or counts rows, whether there may be any. */
        boolean accept(Step step);

        /** The number that a query gives or the rows that a step fills in, unless steps are only listed. */
        default OptionalLong number(Step step) {
            return OptionalLong.empty();
        }

        /** The rows inserted into the table so far, less those deleted. */
        default long growth() {
            return 0;
        }
    }

    private final Dialect dialect;
    private final Helpers helpers;
    private final Sink sink;
    private final List<TableName> workTables = new ArrayList<>();

    /** Whether a work table has rows, where filling it told. */
    private final Map<String, Boolean> filled = new HashMap<>();

    private final Map<TableName, Long> counted = new HashMap<>();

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

    void add(String name, Operation operation) {
        add(Step.of(name, operation));
    }

    /** Adds the steps that make a table, and returns its number of rows if one of them tells. */
    OptionalLong fill(List<Step> steps) {
        OptionalLong rows = OptionalLong.empty();
        for (Step step : steps) {
            if (step.effect() == Step.Effect.FILLS) {
                rows = sink.number(step);
            } else {
                add(step);
            }
        }
        return rows;
    }

    /** Stores a query's rows for the rest of the run. */
    TableName stage(String name, String role, String query, List<Column> lookedUpBy) {
        TableName work = dialect.workTable(helpers.table(role + (workTables.size() + 1)));
        workTables.add(work);
        for (Step step : dialect.stage(name, work, query, lookedUpBy)) {
            boolean any = sink.accept(step);
            if (step.effect() == Step.Effect.FILLS) {
                filled.put(dialect.quote(work), any);
                if (!any) {
                    break;
                }
            }
        }
        return work;
    }

    /** Adds rows to a work table. */
    void extend(String name, TableName work, String query) {
        boolean any = sink.accept(new Step(name, dialect.extend(work, query), Step.Effect.FILLS));
        filled.computeIfPresent(dialect.quote(work), (same, had) -> had || any);
    }

    /** The same, for a caller that only reads it. */
    String staged(String name, String role, String query, List<Column> lookedUpBy) {
        return dialect.quote(stage(name, role, query, lookedUpBy));
    }

    boolean hasRows(String relation) {
        Boolean known = filled.get(relation);
        return known != null
                ? known
                : sink.accept(new Step(
                        "stop here if there are none",
                        "SELECT 1 FROM " + relation + " AS _any LIMIT 1",
                        Step.Effect.FINDS_CHANGES));
    }

    OptionalLong number(String name, String query) {
        return sink.number(Step.of(name, query));
    }

    /** Adds steps that read their table in one way. */
    <T> T reading(Access access, Supplier<T> steps) {
        add(dialect.prefer(access, true));
        T result = steps.get();
        add(dialect.prefer(access, false));
        return result;
    }

    long growth() {
        return sink.growth();
    }

    /** How many rows this run found for each source that it counted. */
    public Map<TableName, Long> counted() {
        return counted;
    }

    /** Adds a query's three numbers to the counts, and says whether any may be above zero. */
    boolean countsAny(String query) {
        return sink.accept(new Step("count them", query, Step.Effect.COUNTS));
    }

    /** Drops the work tables. */
    public void finish() {
        add(dialect.discard(List.copyOf(workTables)));
        workTables.clear();
        filled.clear();
    }
}

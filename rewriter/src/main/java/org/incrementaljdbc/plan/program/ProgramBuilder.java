package org.incrementaljdbc.plan.program;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/** Collects instructions into programs. One builder serves a whole run, so that no two work tables share a name. */
public final class ProgramBuilder {
    private final Dialect dialect;
    private final Helpers helpers;
    private List<Instruction> instructions = new ArrayList<>();
    private final Map<String, TableName> workTables = new HashMap<>();
    private final List<String> ctes = new ArrayList<>();

    public ProgramBuilder(Dialect dialect, Helpers helpers) {
        this.dialect = dialect;
        this.helpers = helpers;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Helpers helpers() {
        return helpers;
    }

    /** The instructions that were added since the last call. */
    public Program build(String name) {
        return build(name, List.of());
    }

    /** Like {@link #build(String)}, for a program that leaves changes in some work tables. */
    public Program build(String name, List<String> results) {
        Program program = new Program(name, instructions, results);
        instructions.clear();
        return program;
    }

    public void add(Instruction instruction) {
        instructions.add(instruction);
    }

    public void add(Step step) {
        add(new Instruction.Send(step));
    }

    public void add(List<Step> steps) {
        steps.forEach(this::add);
    }

    public void add(String name, Operation write) {
        add(Step.of(name, write));
    }

    /** Stores a query's rows in a new work table, which later instructions will search by the given columns. */
    public TableName fill(String name, String role, String query, List<Column> lookedUpBy) {
        TableName table = dialect.workTable(helpers.table(role + (workTables.size() + 1)));
        workTables.put(dialect.quote(table), table);
        String with = ctes.isEmpty() ? "" : "WITH " + String.join(",\n", ctes) + "\n";
        ctes.clear();
        add(new Instruction.FillWorkTable(name, table, with + query, lookedUpBy));
        return table;
    }

    /** Like {@link #fill}, and returns the work table's name as SQL. */
    public String filled(String name, String role, String query, List<Column> lookedUpBy) {
        return dialect.quote(fill(name, role, query, lookedUpBy));
    }

    /** Like {@link #filled}, for rows that only the next fill reads. The engine may have no statistics of them. */
    public String forNextFill(String name, String role, String query, List<Column> lookedUpBy) {
        if (!dialect.materializesCtes()) {
            return filled(name, role, query, lookedUpBy);
        }
        ctes.add(Helpers.PREFIX + role + " AS MATERIALIZED (" + query + ")");
        return Helpers.PREFIX + role;
    }

    /** Adds a query's rows to a work table that {@link #filled} has named. */
    public void extend(String name, String workTable, String query) {
        add(new Instruction.ExtendWorkTable(name, requireNonNull(workTables.get(workTable)), query));
    }

    /** Lets later work tables take the names of those so far, which have been dropped. */
    public void reuseNames() {
        workTables.clear();
    }

    /** Adds instructions that run only if a table or a parenthesised query has a row. */
    public void ifAny(String relation, Runnable then) {
        ifAny(new Guard.Rows(relation), then);
    }

    public void ifAny(Guard guard, Runnable then) {
        add(new Instruction.IfAny(guard, collect(then)));
    }

    /** Like {@link #ifAny(String, Runnable)}, for instructions whose work tables the caller goes on to name. */
    public <T> T guardedBy(String relation, Supplier<T> then) {
        List<T> result = new ArrayList<>();
        ifAny(relation, () -> result.add(then.get()));
        return result.get(0);
    }

    /** Returns the instructions that some code adds, and leaves them out of the program. */
    public List<Instruction> collect(Runnable adding) {
        List<Instruction> outer = instructions;
        instructions = new ArrayList<>();
        try {
            adding.run();
            return List.copyOf(instructions);
        } finally {
            instructions = outer;
        }
    }

    /** Adds instructions that read their table in one way. */
    public <T> T reading(Access access, Supplier<T> adding) {
        add(dialect.prefer(access, true));
        T result = adding.get();
        add(dialect.prefer(access, false));
        return result;
    }
}

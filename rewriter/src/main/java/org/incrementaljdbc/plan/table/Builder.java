package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.program.Executor;
import org.incrementaljdbc.plan.program.Instruction;
import org.incrementaljdbc.plan.program.Program;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.LatestVersions;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.plan.write.RowChecks;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** Makes a table and its helpers, or computes them again from nothing. Each method runs one program. */
public final class Builder {
    /** The name of the programs that fill mirrors. */
    public static final String MIRRORS = "the mirrors";

    private final ProgramBuilder program;
    private final Executor executor;
    private final TablePlan plan;
    private final Target target;
    private final Dialect dialect;
    private final HelperTables helpers;
    private final Map<TableName, ReadRange> ranges;

    public Builder(ProgramBuilder program, Executor executor, TablePlan plan, Map<TableName, ReadRange> ranges) {
        this.program = program;
        this.executor = executor;
        this.plan = plan;
        this.ranges = ranges;
        target = plan.target();
        dialect = plan.dialect();
        helpers = new HelperTables(program, plan);
    }

    public void createHelpers(boolean withData) {
        for (HelperTables.Helper helper : helpers.all(ranges)) {
            helpers.create(helper, withData ? helper.query() : empty(helper.query()));
            run(name(helper));
        }
    }

    /** Makes some of the helpers, each with the rows of another table. */
    public void copyHelpers(Map<TableName, TableName> originals) {
        for (HelperTables.Helper helper : helpers.all(ranges)) {
            Optional.ofNullable(originals.get(helper.name()))
                    .ifPresent(original -> helpers.create(helper, "SELECT * FROM " + dialect.quote(original)));
        }
        run("the helpers");
    }

    /** Call it before the sources are read. */
    public void emptyLogs() {
        ranges.values().forEach(range -> program.add(range.clearing()));
        run("the logs");
    }

    public void reloadHelpers() {
        for (HelperTables.Helper helper : helpers.all(ranges)) {
            program.add(dialect.clear(helper.name()));
            program.add("fill it again", dialect.insert(helper.name(), helper.query()));
            program.add(dialect.analyze(helper.name()));
            run(name(helper));
        }
    }

    private String name(HelperTables.Helper helper) {
        return helper.source() == null ? plan.graph().name(helper.name()) : MIRRORS;
    }

    public void createTable(boolean withData) {
        List<Column> columns = Stream.concat(target.query().columns().stream(), target.addedColumns().stream())
                .toList();
        // Versions and checks need a look at the rows before the table has them.
        boolean writesAfter = target.policy().versioning() != null
                || !target.policy().checks().isEmpty();
        String rows = withData && !writesAfter ? new LatestVersions(target).of(allRows()) : model();
        program.add(new Instruction.CreateTable("build the table", target.table(), rows, columns));
        if (withData && writesAfter) {
            writer(columns).exact().write(allRows(), Part.EVERYTHING);
        }
        index(columns, withData && !target.policy().keyIsProven());
        program.add(dialect.analyze(target.table()));
        run("the table");
    }

    /** Indexes the table, first checking its key unless its rows are known to fit that. */
    public void index(List<Column> tableColumns, boolean checkKey) {
        if (checkKey && target.policy().key() != null) {
            writer(tableColumns).duplicates().refuseAmong(dialect.quote(target.table()));
        }
        helpers.tableIndexes().forEach(helpers::create);
        run("the table");
    }

    /** Makes the table equal its query in every column, by writing the difference. Readers never see it empty. */
    public void overwrite(List<Column> tableColumns) {
        writer(tableColumns).exact().write(allRows(), Part.EVERYTHING);
        run("the table");
    }

    /** Like {@link #overwrite} where the old rows may repeat the key, so that whole rows are compared. Then indexes the table. */
    public void overwriteUnderNewKey(List<Column> tableColumns) {
        writer(tableColumns).keyless().write(dialect.quote(stageAll()), Part.EVERYTHING, List.of());
        index(tableColumns, false);
    }

    /** Stages an empty table that has the query's columns. */
    public TableName stageModel() {
        TableName model = program.fill("take the new columns' types", "model", model(), List.of());
        run("the table");
        return model;
    }

    /** Stages every row, so that the table need not be locked while they are computed. */
    public TableName stageAll() {
        TableName rows = program.fill("recompute", "fresh", new LatestVersions(target).of(allRows()), List.of());
        if (target.policy().key() != null && !target.policy().keyIsProven()) {
            writer(target.query().columns()).duplicates().refuseAmong(dialect.quote(rows));
        }
        new RowChecks(program, target).test(dialect.quote(rows), target.query().columns());
        run("the table");
        return rows;
    }

    /**
     * Brings a table that someone else built up to date. Rows that the sources no longer have go only if deletes apply.
     *
     * @return whether any such rows stay
     */
    public boolean takeOver(List<Column> tableColumns) {
        Policy policy = target.policy();
        TableWriter writer = writer(tableColumns);
        String fresh = writer.stage(allRows());
        Part part = Part.EVERYTHING;
        if (!plan.inputs().areExact()) {
            List<Column> sets = target.columns(policy.sets());
            part = !sets.isEmpty()
                    ? Part.values(dialect, sets, SqlWriter.nested(Part.valuesIn(dialect, sets, fresh)))
                    : policy.key() == null ? part : Part.NOTHING;
        }
        writer.write(fresh, part, List.of());
        run("the table");
        return executor.hasRows("(SELECT count(*) AS _all FROM %s HAVING count(*) > (SELECT count(*) FROM %s))"
                .formatted(dialect.quote(target.table()), fresh));
    }

    /** A query with the table's columns and no rows. */
    private String model() {
        String added = target.addedColumns().stream()
                .map(column -> ", " + dialect.cast("NULL", column.type()) + " AS " + dialect.quote(column.name()))
                .collect(joining());
        String rows = Recompute.live(target).whole();
        return empty(added.isEmpty() ? rows : "SELECT _selected.*" + added + " FROM (" + rows + ") AS _selected");
    }

    private String allRows() {
        return plan.batches()
                .map(Batches::allRows)
                .orElseGet(() -> plan.graph().output().allRows(program, plan.inputs(), ranges));
    }

    private TableWriter writer(List<Column> tableColumns) {
        return new TableWriter(program, target, tableColumns);
    }

    private void run(String name) {
        Program built = program.build(name);
        if (!built.instructions().isEmpty()) {
            program.add(dialect.prefer(Access.MANY_ROWS, true));
            built.instructions().forEach(program::add);
            program.add(dialect.prefer(Access.MANY_ROWS, false));
            executor.run(program.build(name));
        }
    }

    static String empty(String query) {
        return "SELECT * FROM (" + query + ") AS _none LIMIT 0";
    }
}

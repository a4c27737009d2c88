package org.incrementaljdbc.imports;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.progress.Progress;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Steps;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.Field;
import org.incrementaljdbc.transfer.Loader;
import org.jspecify.annotations.Nullable;

/** The mirror's side of an IMPORT: work tables in the source's shape, and the copying of rows into them. */
final class ImportStaging {
    private final Run run;
    private final Steps steps;
    private final Loader loader;
    private final ImportSource export;
    private final List<Column> columns;
    private final List<TableName> staged = new ArrayList<>();

    ImportStaging(Run run, Steps steps, Loader loader, ImportSource export) {
        this.run = run;
        this.steps = steps;
        this.loader = loader;
        this.export = export;
        columns = loader.columns(export.fields());
    }

    /** {@code whole} says why every row is taken, or is null if only the recent ones are. */
    TablePlan plan(@Nullable String whole) {
        Specification specification = export.resolver().ofMirror(run.dialect(), columns, stagedRows());
        return new TablePlan(
                specification,
                new StageGraph(new ImportOutput(
                        specification.target(),
                        stagedRows(),
                        run.dialect().workTable(run.helpers().table("alive")),
                        export.resolver().origin().keepsDeleted(),
                        whole,
                        run.writes() ? List.of() : export.explain())));
    }

    private TableName stagedRows() {
        return run.dialect().workTable(run.helpers().table("arrived"));
    }

    /** Stages what the plan's last stage reads, and is then done with the source. */
    void stage(TablePlan plan, ReadRange range) {
        ImportOutput output = (ImportOutput) plan.graph().output();
        create(output.rows(), columns, plan.columns(plan.policy().identifying()));
        List<Integer> key = plan.policy().identifying();
        List<Field> keyFields = key.stream().map(export.fields()::get).toList();
        if (output.whole() == null && !plan.policy().keyIsProven()) {
            steps.act("check that no key repeats at the source", () -> export.requireUnique(keyFields));
        }
        copyRows(output.rows(), range);
        run.dialect().analyze(output.rows()).forEach(steps::accept);
        if (output.needsKeys()) {
            List<Column> keyColumns = key.stream().map(columns::get).toList();
            create(output.keys(), keyColumns, keyColumns);
            steps.act(
                    "copy every key of the source, to find the deleted rows",
                    () -> loader.load(
                            output.keys(),
                            keyFields,
                            keyColumns,
                            export.rows(keyFields, ReadRange.EVERYTHING, done -> {})));
            run.dialect().analyze(output.keys()).forEach(steps::accept);
        }
        export.finish();
    }

    /** Makes the table itself and fills it, and is then done with the source. Returns the number of rows. */
    long build() {
        loader.createTable(run.dialect(), run.table(), columns).forEach(steps::accept);
        long rows = copyRows(run.table(), ReadRange.EVERYTHING);
        export.finish();
        return rows;
    }

    private void create(TableName work, List<Column> itsColumns, List<Column> key) {
        loader.stage(run.dialect(), work, itsColumns, key).forEach(steps::accept);
        staged.add(work);
    }

    /** Returns how many there were. */
    private long copyRows(TableName into, ReadRange range) {
        AtomicLong copied = new AtomicLong();
        String which = range.isEverything() ? "every row" : "the recent rows";
        steps.act("copy " + which + " of " + export.resolver().origin().source() + " into " + into.name(), () -> {
            long estimate = range.isEverything() ? export.estimate() : Progress.UNKNOWN;
            loader.load(into, export.fields(), columns, export.rows(export.fields(), range, done -> {
                copied.set(done);
                report(done, estimate > done ? estimate : Progress.UNKNOWN);
            }));
            report(copied.get(), copied.get());
        });
        return copied.get();
    }

    private void report(long done, long total) {
        run.session().report(new Progress(Progress.Unit.ROWS, run.table().name().text(), done, total));
    }

    void discard() {
        run.dialect().discard(staged).forEach(steps::accept);
    }
}

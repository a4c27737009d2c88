package org.incrementaljdbc.imports;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.progress.Progress;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Steps;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.Field;
import org.incrementaljdbc.transfer.Loader;
import org.jspecify.annotations.Nullable;

/** The imported table's side of an IMPORT: work tables in the source's shape, and the copying of rows into them. */
final class ImportStaging {
    private final Run run;
    private final Steps steps;
    private final Loader loader;
    private final ImportSource export;

    /** The source's fields as they are stored here. */
    private final List<Field> fields;

    private final List<Column> columns;
    private final List<TableName> staged = new ArrayList<>();

    ImportStaging(Run run, Steps steps, Loader loader, ImportSource export) {
        this.run = run;
        this.steps = steps;
        this.loader = loader;
        this.export = export;
        fields = fitted();
        columns = loader.columns(fields);
    }

    private List<Field> fitted() {
        LexicalRules rules = run.dialect().rules();
        List<Column> stored = run.seen().exists() ? run.columnsOf(run.table()) : List.of();
        List<Field> fitted = new ArrayList<>();
        for (Field field : export.fields()) {
            Name name = storable(field.name(), fitted.stream().map(Field::name).toList());
            int found = rules.indexOf(Column.names(stored), name);
            fitted.add(loader.fitted(
                    field.named(name),
                    found < 0 ? SqlType.UNKNOWN : stored.get(found).type()));
        }
        return fitted;
    }

    /** A name that is too long here, or differs from an earlier one only in letter case, is cut and ends in a digest of itself. */
    private Name storable(Name name, List<Name> earlier) {
        if (loader.takes(name) && run.dialect().rules().indexOf(earlier, name) < 0) {
            return name;
        }
        String suffix = "_" + Helpers.digest(name.text()).substring(0, 6);
        String start = name.text();
        while (!loader.takes(new Name(start + suffix))) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
        }
        return new Name(start + suffix);
    }

    /** Copies some of the columns. An error in a value gives its row's key. */
    private void load(TableName into, List<Integer> positions, ReadRange range, LongConsumer progress) {
        List<Field> wanted = positions.stream().map(export.fields()::get).toList();
        LastRow rows = new LastRow(export.rows(wanted, range, progress));
        try {
            loader.load(
                    into,
                    positions.stream().map(fields::get).toList(),
                    positions.stream().map(columns::get).toList(),
                    rows);
        } catch (Refusal e) {
            throw rows.last == null ? e : export.inRow(e, wanted, rows.last);
        }
    }

    /** Remembers the row that a loader is at. Between rows there is none, so that the reader's own errors pass as they are. */
    private static final class LastRow implements Iterator<@Nullable String[]> {
        private final Iterator<@Nullable String[]> rows;
        private @Nullable String @Nullable [] last;

        LastRow(Iterator<@Nullable String[]> rows) {
            this.rows = rows;
        }

        @Override
        public boolean hasNext() {
            last = null;
            return rows.hasNext();
        }

        @Override
        public @Nullable String[] next() {
            @Nullable String[] row = rows.next();
            last = row;
            return row;
        }
    }

    /** {@code whole} says why every row is taken, or is null if only the recent ones are. */
    TablePlan plan(@Nullable String whole) {
        Specification specification = export.resolver().ofTarget(run.dialect(), columns, stagedRows());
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
                    () -> load(output.keys(), key, ReadRange.EVERYTHING, done -> {}));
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
            load(into, IntStream.range(0, fields.size()).boxed().toList(), range, done -> {
                copied.set(done);
                report(done, estimate > done ? estimate : Progress.UNKNOWN);
            });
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

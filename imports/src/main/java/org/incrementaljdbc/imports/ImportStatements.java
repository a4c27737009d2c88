package org.incrementaljdbc.imports;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.refresh.Build;
import org.incrementaljdbc.refresh.Refresh;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.refresh.SourceReads;
import org.incrementaljdbc.run.Counts;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Steps;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command.Extent;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.Origin;
import org.incrementaljdbc.transfer.Loader;

/** The statements on an imported table. Each stages the source's rows, and leaves the writing to the code that serves any table. */
public final class ImportStatements {
    private final Run run;
    private final Loader loader;

    public ImportStatements(Run run) {
        this.run = run;
        loader = Connectors.loader(run.session(), run.engine());
    }

    /** The first IMPORT. With nothing to compare them with, the rows go straight into the table. */
    public Result create(Definition written, Map<String, String> callers) {
        Definition definition = connected(written);
        State state = stated(written, callers);
        run.transaction().pin(state.settings());
        try (ImportSource export = ImportSource.open(run.session(), definition)) {
            ImportStaging staging = new ImportStaging(run, run.steps(), loader, export);
            TablePlan plan = staging.plan("the first build");
            SourceReads reading = export.look(Map.of());
            vouchFor(definition);
            long rows = staging.build();
            Result result = new Build(run, plan).complete(state, rows);
            return arrivedAt(reading.next(), result).warning(warnings(definition));
        }
    }

    /** The state of an imported table that has no rows yet. */
    public State stated(Definition written, Map<String, String> callers) {
        Map<String, String> settings = new TreeMap<>(callers);
        settings.putAll(loader.settings());
        return new State(connected(written).text(), settings, null, Map.of());
    }

    /** An IMPORT of a name that is taken. It is never a rebuild, since an imported table may hold rows that nothing else has. */
    public Result again(Definition written, State state) {
        Definition old = run.definition(state);
        Origin.Import was = old.imported().orElseThrow(() -> Problem.IMPORTS_ANOTHER.with("is not imported"));
        Origin.Import origin = written.imported().orElseThrow();
        Options kept = origin.lud() == null ? old.options().without(Option.LOOKBACK) : old.options();
        Definition definition = connected(written.options().isEmpty() ? written.with(kept) : written);
        if (was.keepsDeleted() && !origin.keepsDeleted()) {
            Refresh.requireRebuildAllowed(old, "an IMPORT that drops deleted rows");
        }
        run.transaction().pin(state.settings());
        try (ImportSource export = ImportSource.open(run.session(), definition)) {
            Origin.Import now = export.resolver().origin();
            boolean sameTable = state.positions().containsKey(export.label())
                    || was.source().equals(now.source())
                    || was.select() != null
                    || now.select() != null;
            if (!sameTable || !String.valueOf(was.connection()).equalsIgnoreCase(String.valueOf(now.connection()))) {
                throw Problem.IMPORTS_ANOTHER.with("imports " + was.source());
            }
            vouchFor(definition);
            return refresh(export, state.defined(definition), new Extent.Changes())
                    .warning(warnings(definition));
        }
    }

    public Result refresh(State state, Extent extent) {
        Definition definition = run.definition(state);
        if (extent instanceof Extent.Full) {
            Refresh.requireRebuildAllowed(definition, "REFRESH … FULL");
        } else if (extent instanceof Extent.Between) {
            throw Problem.NOT_MICROBATCH.with();
        }
        try (ImportSource export = ImportSource.open(run.session(), definition)) {
            return refresh(export, state, extent);
        }
    }

    private Result refresh(ImportSource export, State state, Extent extent) {
        ImportStaging staging = new ImportStaging(run, run.steps(), loader, export);
        Origin.Import origin = export.resolver().origin();
        ImportDrift drift = extent instanceof Extent.Full
                ? new ImportDrift("FULL was asked for", false)
                : ImportDrift.of(run, state, staging.plan(null));
        Optional<String> distrust = origin.followsLud()
                ? Optional.ofNullable(drift.reason())
                : Optional.of(origin.versioned() ? "VERSIONED takes every row" : "with no LUD, every row is taken");
        boolean backfill = extent instanceof Extent.Where;
        SourceReads reading = export.look(distrust.isEmpty() && !backfill ? state.positions() : Map.of());
        ReadRange range = export.range(reading);
        // A source with fewer stamps than its lookback counts is all inside the lookback.
        Position before = state.positions().get(export.label());
        boolean allRecent = distrust.isEmpty()
                && !backfill
                && before != null
                && before.high() != null
                && before.latest() == null
                && reading.next().values().stream()
                        .allMatch(next -> next.tracker().equals(before.tracker()));
        TablePlan plan = staging.plan(
                range.isEverything() && !allRecent
                        ? distrust.orElse("no watermark holds for the source as it is now")
                        : null);
        staging.stage(plan, range);
        Result result = drift.needsRebuild()
                ? new Build(run, plan).rebuild(state, "the source's key has changed")
                : new Refresh(run, state, plan).run(extent);
        staging.discard();
        // A backfill repairs only its own part, so what was in doubt stays so.
        return arrivedAt(!backfill ? reading.next() : distrust.isEmpty() ? state.positions() : Map.of(), result);
    }

    /** ALTER … SET. The source is asked only about an option that names something of it. */
    public Result alter(State state, Definition old, Definition definition) {
        if (!definition.select().equals(old.select())) {
            throw Problem.NOT_FOR_IMPORT.with("ALTER … AS", "ALTER … SET");
        }
        if (!definition.hasLogicOf(old)
                || !definition.options().lookback().equals(old.options().lookback())) {
            try (ImportSource export = ImportSource.open(run.session(), definition)) {
                TablePlan unused = new ImportStaging(run, run.steps(), loader, export).plan(null);
            }
        }
        vouchFor(definition);
        run.save(state.defined(definition));
        return Result.nothing(null, "it applies from the next refresh on");
    }

    /** Asks a question of the source's rows. Staging them is the one thing that is written. */
    public <T> T withAllRows(Definition definition, Function<TablePlan, T> question) {
        try (ImportSource export = ImportSource.open(run.session(), definition)) {
            ImportStaging staging =
                    new ImportStaging(run, new Steps(run.session(), run.transaction(), true), loader, export);
            TablePlan plan = staging.plan("VERIFY");
            // Without savepoints, no rollback would take the work table out of the caller's transaction.
            try (Discarding unused = staging::discard) {
                staging.stage(plan, ReadRange.EVERYTHING);
                return question.apply(plan);
            }
        }
    }

    private interface Discarding extends AutoCloseable {
        @Override
        void close();
    }

    /** The connection is stored by name, so that a second source added later changes nothing. */
    private Definition connected(Definition definition) {
        Origin.Import origin = definition.imported().orElseThrow();
        Name named = origin.connection();
        return definition.from(
                origin.from(new Name(run.session().remotes().resolve(named == null ? null : named.text()))));
    }

    private void vouchFor(Definition definition) {
        if (run.writes()) {
            run.transaction().vouchFor(definition.text());
        }
    }

    private Result arrivedAt(Map<String, Position> positions, Result result) {
        if (run.writes()) {
            run.save(run.state().orElseThrow().at(positions));
        }
        return result.after(Counts.NONE, SourceReads.watermark(positions));
    }

    private static List<String> warnings(Definition definition) {
        Origin.Import origin = definition.imported().orElseThrow();
        return origin.versioned() && origin.lud() != null
                ? List.of(
                        "VERSIONED takes every row, so the LUD is not used. UPDATEABLE … WITH TRACKDELETES would use it")
                : List.of();
    }
}

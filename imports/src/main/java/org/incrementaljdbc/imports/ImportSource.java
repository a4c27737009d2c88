package org.incrementaljdbc.imports;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.stage.RowByRowOutput;
import org.incrementaljdbc.plan.stage.StageGraph;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.progress.Progress;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.refresh.Advice;
import org.incrementaljdbc.refresh.SourceReads;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.run.Remedies;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Steps;
import org.incrementaljdbc.session.Remote;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Origin;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.Exporter;
import org.incrementaljdbc.transfer.Field;
import org.jspecify.annotations.Nullable;

/** The source's side of an IMPORT: one transaction there, which only reads. */
final class ImportSource implements AutoCloseable {
    private final Remote remote;
    private final Run there;
    private final Exporter exporter;
    private final ImportResolver resolver;
    private final TablePlan plan;
    private final List<Field> fields;

    /** Connects, and describes the table. */
    static ImportSource open(Session here, Definition definition) {
        Origin.Import origin = definition.imported().orElseThrow();
        Remote remote = here.remote(
                here.remotes().resolve(requireNonNull(origin.connection()).text()));
        String product = Connectors.product(here);
        try {
            return remote.call(session -> new ImportSource(remote, session, definition, origin, product));
        } catch (RuntimeException | Error e) {
            remote.close();
            throw e;
        }
    }

    private ImportSource(
            Remote remote, Session session, Definition definition, Origin.Import origin, String targetProduct) {
        this.remote = remote;
        Engine engine = engine(session);
        exporter = Connectors.exporter(session, engine);
        TableName written = origin.select() == null
                ? origin.table(engine.dialect().rules())
                : new TableName(List.of(Relation.QUERY));
        TableName table = engine.tables().locate(written, false);
        Map<String, String> settings = new TreeMap<>(engine.settings(table));
        settings.putAll(exporter.settings());
        there = new Run(session, engine, table, false, new Remedies(), false);
        there.transaction().pin(settings);
        Relation relation = Optional.ofNullable(origin.select())
                .map(select -> Relation.ofQuery(table.parent(), select, exporter.describe(select)))
                .or(() -> exporter.relation(table))
                .orElseThrow(() -> Problem.NO_SUCH_SOURCE.with(written));
        // The catalog hides the key from a login that may not read the table, and the engine's own error says more.
        session.execute("SELECT * FROM " + relation.item(engine.dialect().rules()) + " AS _source LIMIT 0");
        fields = exporter.fields(relation, Connectors.product(session).equals(targetProduct));
        resolver = new ImportResolver(definition, origin, relation);
        Specification source = resolver.ofSource(engine.dialect(), exporter);
        plan = new TablePlan(
                source,
                new StageGraph(
                        new RowByRowOutput(source.target(), source.sources().get(0), List.of())));
    }

    private static Engine engine(Session session) {
        try {
            return Engines.open(Connectors.product(session), session);
        } catch (Refusal e) {
            throw e.problem() == Problem.UNSUPPORTED_ENGINE
                    ? Problem.NO_IMPORT.with(
                            "read from",
                            Connectors.product(session) + " "
                                    + session.ask(connection ->
                                            connection.getMetaData().getDatabaseMajorVersion()))
                    : e;
        }
    }

    ImportResolver resolver() {
        return resolver;
    }

    List<Field> fields() {
        return fields;
    }

    /** What the source goes by among the positions. */
    String label() {
        return there.helpers().label(source().name());
    }

    /** How the source is tracked, and whether an index would help, for EXPLAIN. */
    List<Map.Entry<String, String>> explain() {
        String taken = source().tracker() instanceof Tracker.Watermark lud
                ? "LUD " + lud.stamp() + ", lookback " + lud.lookback()
                : "every row";
        String tracking =
                resolver.origin().source() + ": " + taken + ", deletes " + (source().keepsDeleted() ? "keep" : "apply");
        Optional<String> advice = remote.call(session -> Advice.onIndex(there, source()));
        return Stream.concat(
                        Stream.of(Map.entry("source", tracking)),
                        advice.stream().map(text -> Map.entry("advice", "in the source database, " + text)))
                .toList();
    }

    /** Reads the watermark. Call it once, before any rows. */
    SourceReads look(Map<String, Position> stored) {
        return remote.call(session ->
                SourceReads.of(there, plan, source().tracker() instanceof Tracker.Watermark ? stored : Map.of()));
    }

    ReadRange range(SourceReads reading) {
        return requireNonNull(reading.ranges().get(source().name()));
    }

    long estimate() {
        return source().relation().isQuery()
                ? Progress.UNKNOWN
                : remote.call(
                        session -> there.tables().estimateRows(source().name()).orElse(Progress.UNKNOWN));
    }

    Iterator<@Nullable String[]> rows(List<Field> wanted, ReadRange range, LongConsumer progress) {
        String from = "FROM " + item() + " AS _source"
                + SqlWriter.where(range.conditions(source().tracker(), there.dialect()));
        return remote.stream(
                rows -> exporter.read(wanted, from, row -> rows.accept(spelled(wanted, row))),
                exporter::interrupt,
                progress);
    }

    private @Nullable String[] spelled(List<Field> wanted, @Nullable String[] row) {
        try {
            for (int i = 0; i < row.length; i++) {
                String value = row[i];
                row[i] = value == null ? null : exporter.spelled(wanted.get(i), value);
            }
            return row;
        } catch (Refusal e) {
            throw inRow(e, wanted, row);
        }
    }

    /** The same error with the row's key, or its first column if there is no key. */
    Refusal inRow(Refusal error, List<Field> wanted, @Nullable String[] row) {
        List<Integer> key = resolver.key(LexicalRules.STANDARD).stream()
                .map(i -> wanted.indexOf(fields.get(i)))
                .filter(i -> i >= 0)
                .toList();
        List<Integer> shown = key.isEmpty() ? List.of(0) : key;
        return error.during("in the row %s = %s"
                .formatted(
                        shown.stream().map(i -> wanted.get(i).name().text()).collect(joining(", ", "(", ")")),
                        shown.stream()
                                .map(i -> Field.shown(String.valueOf(row[i])))
                                .collect(joining(", ", "(", ")"))));
    }

    private String item() {
        return source().relation().item(there.dialect().rules());
    }

    /** A recent row may repeat the key of an old one, which is not copied beside it. */
    void requireUnique(List<Field> key) {
        String repeated = ImportDrift.repeatedKey(
                there.dialect(), item(), key.stream().map(Field::name).toList());
        remote.call(session -> new Steps(session, there.transaction(), true)
                .accept(new Step("check the key", repeated, Step.Effect.FINDS_REPEATED_KEY)));
    }

    /** Lets the source go before the imported table is written. It fails if the table was truncated after the snapshot, and so read as empty. */
    void finish() {
        remote.call(session -> {
            there.commit();
            return true;
        });
        remote.close();
    }

    private Source source() {
        return plan.sources().get(0);
    }

    @Override
    public void close() {
        remote.close();
    }
}

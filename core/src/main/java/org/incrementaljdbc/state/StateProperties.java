package org.incrementaljdbc.state;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.jspecify.annotations.Nullable;

/** Writes all of a {@link State} but its definition in the format of {@link Properties}, and reads it back. */
final class StateProperties {
    private final Properties facts = new Properties();

    private StateProperties() {}

    static String write(State state) {
        StateProperties out = new StateProperties();
        state.settings().forEach((name, value) -> out.put("setting." + name, value));
        state.defaults().forEach((option, choice) -> out.put("default." + option, choice));
        State.Built built = state.built();
        if (built != null) {
            out.put("built.logic", built.logic());
            out.put(built.layout());
            out.put(built.timings());
            out.putColumns(built.columnsRead());
            out.put("built.storage", built.storage());
            out.put("built.rows", Long.toString(built.rows()));
            out.put("built.inherited", built.inherited() ? "true" : null);
            out.put("built.older", built.olderRows() ? "true" : null);
        }
        int count = 0;
        for (Map.Entry<String, Position> source : new TreeMap<>(state.positions()).entrySet()) {
            out.put("source." + count + ".name", source.getKey());
            out.put("source." + count++ + ".", source.getValue());
        }
        out.put(state.history());

        StringWriter text = new StringWriter();
        try {
            out.facts.store(text, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .sorted()
                .collect(joining("\n"));
    }

    private void put(Timings timings) {
        put("timings.recompute", Long.toString(timings.recompute()));
        put("timings.floor", Long.toString(timings.floor()));
        put("timings.incremental", Long.toString(timings.incremental()));
        put("timings.changes", Long.toString(timings.changes()));
        put("timings.losses", Integer.toString(timings.losses()));
        put("timings.pause", Integer.toString(timings.pause()));
    }

    private void put(Layout layout) {
        putAll("layout.index.", layout.indexes());
        for (int i = 0; i < layout.helpers().size(); i++) {
            Layout.Table table = layout.helpers().get(i);
            String prefix = "layout.helper." + i + ".";
            put(prefix + "name", table.name());
            put(prefix + "query", table.query());
            putAll(prefix + "column.", table.columns());
            putAll(prefix + "index.", table.indexes());
        }
    }

    private void putColumns(Map<String, List<Name>> columnsRead) {
        int count = 0;
        for (Map.Entry<String, List<Name>> table : new TreeMap<>(columnsRead).entrySet()) {
            put("reads." + count + ".name", table.getKey());
            putAll(
                    "reads." + count++ + ".column.",
                    table.getValue().stream().map(Name::text).toList());
        }
    }

    private void putAll(String prefix, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            put(prefix + i, values.get(i));
        }
    }

    private void put(History history) {
        put(
                "last.success",
                history.success() == null
                        ? null
                        : Long.toString(history.success().toEpochMilli()));
        put("last.checksum", history.checksum());
        put("last.versions", history.versions());
        put("last.error", history.error());
        for (int i = 0; i < history.entries().size(); i++) {
            put("run." + i, history.entries().get(i).text());
        }
    }

    private void put(String prefix, Position position) {
        put(prefix + "tracker", position.tracker());
        put(prefix + "storage", position.storage());
        put(prefix + "horizon", position.horizon());
        put(prefix + "high", position.high());
        put(prefix + "latest", position.latest());
        put(prefix + "bound", position.bound());
        put(prefix + "resume", position.resume());
        put(prefix + "log", position.log());
        put(prefix + "rows", Objects.toString(position.rows(), null));
        for (int i = 0; i < position.holds().size(); i++) {
            put(prefix + "hold." + i + ".bound", position.holds().get(i).bound());
            put(
                    prefix + "hold." + i + ".transactions",
                    String.join(" ", position.holds().get(i).transactions()));
        }
    }

    private void put(String key, @Nullable String value) {
        if (value != null) {
            facts.setProperty(key, value);
        }
    }

    static State read(String definition, String text) {
        StateProperties in = new StateProperties();
        try {
            in.facts.load(new StringReader(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> settings = new TreeMap<>();
        in.facts.stringPropertyNames().stream()
                .filter(key -> key.startsWith("setting."))
                .forEach(key -> settings.put(key.substring("setting.".length()), in.required(key)));
        State.Built built = in.get("built.logic") == null
                ? null
                : new State.Built(
                        in.required("built.logic"),
                        in.layout(),
                        in.columnsRead(),
                        in.required("built.storage"),
                        Long.parseLong(in.required("built.rows")),
                        in.get("built.inherited") != null,
                        in.get("built.older") != null,
                        in.timings());
        Map<String, Position> positions = new TreeMap<>();
        for (int i = 0; in.get("source." + i + ".name") != null; i++) {
            positions.put(in.required("source." + i + ".name"), in.position("source." + i + "."));
        }
        Map<Option, String> defaults = new EnumMap<>(Option.class);
        for (Option option : Option.values()) {
            Optional.ofNullable(in.get("default." + option)).ifPresent(choice -> defaults.put(option, choice));
        }
        return new State(definition, defaults, settings, built, positions, in.history());
    }

    private Map<String, List<Name>> columnsRead() {
        Map<String, List<Name>> columns = new TreeMap<>();
        for (int i = 0; get("reads." + i + ".name") != null; i++) {
            columns.put(
                    required("reads." + i + ".name"),
                    all("reads." + i + ".column.").stream().map(Name::new).toList());
        }
        return columns;
    }

    private Timings timings() {
        return get("timings.recompute") == null
                ? Timings.NONE
                : new Timings(
                        Long.parseLong(required("timings.recompute")),
                        Long.parseLong(required("timings.floor")),
                        Long.parseLong(required("timings.incremental")),
                        Long.parseLong(required("timings.changes")),
                        Integer.parseInt(required("timings.losses")),
                        Integer.parseInt(required("timings.pause")));
    }

    /** Format 1 had a digest of the helpers in its place. */
    private Layout layout() {
        if (get("built.helpers") != null) {
            return Layout.UNKNOWN;
        }
        List<Layout.Table> helpers = new ArrayList<>();
        for (int i = 0; get("layout.helper." + i + ".name") != null; i++) {
            String prefix = "layout.helper." + i + ".";
            helpers.add(new Layout.Table(
                    required(prefix + "name"),
                    all(prefix + "column."),
                    all(prefix + "index."),
                    required(prefix + "query")));
        }
        return new Layout(helpers, all("layout.index."));
    }

    private List<String> all(String prefix) {
        return IntStream.iterate(0, i -> get(prefix + i) != null, i -> i + 1)
                .mapToObj(i -> required(prefix + i))
                .toList();
    }

    private History history() {
        List<History.Entry> entries = new ArrayList<>();
        for (int i = 0; get("run." + i) != null; i++) {
            History.Entry.parse(required("run." + i)).ifPresent(entries::add);
        }
        String success = facts.getProperty("last.success", "");
        return new History(
                success.matches("\\d{1,15}") ? Instant.ofEpochMilli(Long.parseLong(success)) : null,
                get("last.error"),
                entries,
                get("last.checksum"),
                get("last.versions"));
    }

    private Position position(String prefix) {
        List<Position.Hold> holds = new ArrayList<>();
        for (int i = 0; get(prefix + "hold." + i + ".transactions") != null; i++) {
            holds.add(new Position.Hold(
                    get(prefix + "hold." + i + ".bound"),
                    Set.of(required(prefix + "hold." + i + ".transactions").split(" ", -1))));
        }
        return new Position(
                required(prefix + "tracker"),
                required(prefix + "storage"),
                get(prefix + "horizon"),
                get(prefix + "high"),
                get(prefix + "latest"),
                get(prefix + "bound"),
                holds,
                get(prefix + "resume"),
                get(prefix + "log"),
                Optional.ofNullable(get(prefix + "rows")).map(Long::valueOf).orElse(null));
    }

    private @Nullable String get(String key) {
        return facts.getProperty(key);
    }

    private String required(String key) {
        return Optional.ofNullable(get(key)).orElseThrow(() -> new IllegalArgumentException("no " + key));
    }
}

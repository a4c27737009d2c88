package org.incrementaljdbc.syntax;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a CREATE, DEFINE or IMPORT says about a table.
 *
 * @param listed the sources in {@code REFRESH ON CHANGES IN}; none if there is no such clause
 * @param select for a mirror, one that reads nothing
 * @param defaults choices that hold for this table where its text makes none. They are stored beside the text
 */
public record Definition(
        TableName name,
        TableElements elements,
        Options options,
        List<Listed> listed,
        Tokens select,
        Origin origin,
        Map<Option, String> defaults) {
    private static final String OVER_OLDER_ROWS = "merge over older rows";

    /** A source, by name or alias, and its own options. */
    public record Listed(TableName name, Options options) {}

    public Definition {
        if (origin instanceof Origin.Import imported) {
            ImportParser.checkOptions(imported, options);
        }
    }

    public Definition(TableName name, Options options, List<Listed> listed, Tokens select, Origin origin) {
        this(name, TableElements.NONE, options, listed, select, origin, Map.of());
    }

    public Definition(TableName name, Options options, List<Listed> listed, Tokens select) {
        this(name, options, listed, select, Origin.Local.TABLE);
    }

    /** The names listed after the table's; none if the SELECT's own hold. */
    public List<Name> columns() {
        return elements.columns();
    }

    /** The table of another database that it copies, if it does. */
    public Optional<Origin.Import> imported() {
        return origin instanceof Origin.Import imported ? Optional.of(imported) : Optional.empty();
    }

    public Definition from(Origin origin) {
        return new Definition(name, elements, options, listed, select, origin, defaults);
    }

    public Definition named(TableName name) {
        return new Definition(name, elements, options, listed, select, origin, defaults);
    }

    public Definition with(Options options) {
        return new Definition(name, elements, options, listed, select, origin, defaults);
    }

    public Definition selecting(Tokens select) {
        return new Definition(name, elements, options, listed, select, origin, defaults);
    }

    public Definition with(TableElements elements) {
        return new Definition(name, elements, options, listed, select, origin, defaults);
    }

    public Definition listing(List<Listed> listed) {
        return new Definition(name, elements, options, listed, select, origin, defaults);
    }

    public Definition withDefaults(Map<Option, String> defaults) {
        return new Definition(name, elements, options, listed, select, origin, Map.copyOf(defaults));
    }

    /**
     * The same, for a table that may hold rows of an earlier SELECT. Those differ from what this one gives, so comparing
     * the table with it would not show which source rows have changed.
     */
    public Definition overOlderRows(boolean older) {
        return withDefault(Option.STRATEGY, older ? OVER_OLDER_ROWS : "");
    }

    public boolean isOverOlderRows() {
        return OVER_OLDER_ROWS.equals(defaults.get(Option.STRATEGY));
    }

    /** The same, with the ids of the SELECT's filters that few rows were found to pass. Storing them keeps the plan steady. */
    public Definition withSelectiveFilters(List<String> ids) {
        return withDefault(Option.REFRESH_MODE, String.join(" ", ids));
    }

    public List<String> selectiveFilters() {
        return Stream.ofNullable(defaults.get(Option.REFRESH_MODE))
                .flatMap(ids -> Stream.of(ids.split(" ", -1)))
                .toList();
    }

    private Definition withDefault(Option option, String choice) {
        Map<Option, String> changed = new HashMap<>(defaults);
        changed.compute(option, (same, was) -> choice.isEmpty() ? null : choice);
        return withDefaults(changed);
    }

    /** The options that hold for a listed source: its own, and the table's where it has none. */
    public Options optionsOf(Listed source) {
        Options merged = options.overriddenBy(source.options());
        return source.options().has(Option.WATERMARK) && !source.options().has(Option.TRACKING)
                ? merged.without(Option.TRACKING)
                : merged;
    }

    /** The options of each listed source, or those that all sources share if none is listed. */
    public List<Options> sourceOptions() {
        return listed.isEmpty()
                ? List.of(options)
                : listed.stream().map(this::optionsOf).toList();
    }

    /** A CREATE or IMPORT statement that says the same. This is what is stored. */
    public String text() {
        LexicalRules rules = select.rules();
        if (origin instanceof Origin.Import imported) {
            return imported.text(rules) + options.clause() + " AS " + rules.quote(name);
        }
        String sources = listed.isEmpty()
                ? ""
                : listed.stream()
                        .map(source ->
                                rules.quote(source.name()) + source.options().clause())
                        .collect(joining(", ", "\nREFRESH ON CHANGES IN (", ")"));

        return "CREATE INCREMENTAL TABLE " + rules.quote(name) + elements.clause(rules) + options.clause() + sources
                + "\nAS " + select.written();
    }

    /** Whether the two differ only in comments, white space and options that cannot change rows. */
    public boolean hasLogicOf(Definition other) {
        return logic().equals(other.logic());
    }

    private List<Object> logic() {
        List<String> sources = listed.stream()
                .map(source -> source.name() + " " + logicOf(source.options()) + Deletes.keeps(this, optionsOf(source)))
                .sorted()
                .toList();
        return List.of(
                logicOf(options),
                Deletes.keepsAny(this),
                sources,
                columns(),
                imported().map(from -> from.text(select.rules())).orElseGet(select::normalised));
    }

    /** Comparing and a change log give the same rows. Either matters only where it overrides the table's watermark. */
    private String logicOf(Options given) {
        boolean overrides =
                options.has(Option.WATERMARK) && given.has(Option.TRACKING) && !given.is(Option.TRACKING, "watermark");
        return given.without(List.of(Option.TRACKING, Option.DELETES)).logic() + (overrides ? " exact" : "");
    }
}

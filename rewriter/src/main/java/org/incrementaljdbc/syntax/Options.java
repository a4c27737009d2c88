package org.incrementaljdbc.syntax;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.error.Problem;

/** The options in one {@code WITH (…)}. Their values are checked when they are read in. */
public final class Options {
    public static final Options NONE = new Options(new EnumMap<>(Option.class));

    private final EnumMap<Option, Value> values;

    private Options(EnumMap<Option, Value> values) {
        this.values = values;
    }

    public static Options ofTable(Tokens list) {
        EnumMap<Option, Value> values = new EnumMap<>(Option.class);
        for (Tokens item : list.items()) {
            Cursor cursor = new Cursor(item);
            Option option = known(cursor.name());
            cursor.expect("=");
            if (cursor.atEnd()) {
                throw cursor.expected("a value for " + option);
            }
            Value value = new Value(option, cursor.rest());
            String unused = value.normalised();
            if (values.put(option, value) != null) {
                throw Problem.REPEATED_OPTION.with(option);
            }
        }
        return new Options(values);
    }

    static Option known(Name name) {
        return Option.named(name.text())
                .orElseThrow(() -> Problem.UNKNOWN_OPTION.with(name, Option.nearest(name.text())));
    }

    static Options ofSource(Tokens list) {
        Options options = ofTable(list);
        for (Option option : options.values.keySet()) {
            if (option.level != Option.Level.SOURCE) {
                throw Problem.TABLE_OPTION_ON_SOURCE.with(option);
            }
        }
        return options;
    }

    /** These options, with the others' values wherever the others have one. */
    public Options overriddenBy(Options others) {
        EnumMap<Option, Value> merged = new EnumMap<>(values);
        merged.putAll(others.values);
        return new Options(merged);
    }

    public Options without(Option option) {
        return without(List.of(option));
    }

    public Options without(List<Option> options) {
        EnumMap<Option, Value> rest = new EnumMap<>(values);
        options.forEach(rest::remove);
        return new Options(rest);
    }

    /** Whether a source with these options has a watermark that no other {@code tracking} overrides. */
    public boolean usesWatermark() {
        return choice(Option.TRACKING).map("watermark"::equals).orElse(has(Option.WATERMARK));
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    public boolean has(Option option) {
        return values.containsKey(option);
    }

    /** Whether the option was given this choice. */
    public boolean is(Option option, String choice) {
        return choice(option).filter(choice::equals).isPresent();
    }

    public Optional<String> choice(Option option) {
        return value(option).map(Value::choice);
    }

    public List<Name> names(Option option) {
        return value(option).map(Value::names).orElse(List.of());
    }

    /** The value as plain text, without a string's quotes. */
    public Optional<String> text(Option option) {
        return value(option).map(Value::text);
    }

    public Optional<Tokens> watermark() {
        return value(Option.WATERMARK).map(Value::sql);
    }

    public Optional<Lookback> lookback() {
        return value(Option.LOOKBACK).map(Value::lookback);
    }

    public List<Tokens> incrementalPredicates() {
        return value(Option.INCREMENTAL_PREDICATES).map(Value::conditions).orElse(List.of());
    }

    public Optional<String> begin() {
        return value(Option.BEGIN).map(Value::time);
    }

    public Optional<Duration> targetLag() {
        return value(Option.TARGET_LAG).map(Value::duration);
    }

    public int concurrentBatches() {
        return value(Option.CONCURRENT_BATCHES).map(Value::count).orElse(1);
    }

    private Optional<Value> value(Option option) {
        return Optional.ofNullable(values.get(option));
    }

    /** The options that decide which rows the table holds, in a spelling fit for comparing. */
    public String logic() {
        return values.values().stream()
                .filter(value -> value.option().shapesRows())
                .map(value -> value.option() + "=" + value.normalised())
                .collect(joining(","));
    }

    /** The {@code WITH} clause and a space before it, or nothing. */
    String clause() {
        return isEmpty()
                ? ""
                : values.values().stream()
                        .map(value -> value.option() + " = " + value.tokens().text())
                        .collect(joining(", ", " WITH (", ")"));
    }
}

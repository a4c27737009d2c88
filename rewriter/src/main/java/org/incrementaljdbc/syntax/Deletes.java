package org.incrementaljdbc.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The default of {@code deletes}. It is {@code apply}, except under {@code append}, and under a watermark in a table
 * that is meant to hold history. A table that keeps by default goes on doing so until {@code apply} is stated.
 */
public final class Deletes {
    private static final String KEEP = "keep";

    private Deletes() {}

    /** Whether a source with these options keeps its deleted rows. Any dbt template must have been expanded. */
    public static boolean keeps(Definition definition, Options source) {
        return source.choice(Option.DELETES)
                .map(KEEP::equals)
                .orElseGet(() -> source.is(Option.STRATEGY, "append") || holdsHistory(definition, source));
    }

    public static boolean keepsAny(Definition definition) {
        return definition.sourceOptions().stream().anyMatch(source -> keeps(definition, source));
    }

    private static boolean holdsHistory(Definition definition, Options source) {
        boolean stored = KEEP.equals(definition.defaults().get(Option.DELETES));
        // Among several sources, only the watermark says which one the stored default was for.
        return source.usesWatermark()
                ? stored || source.is(Option.ADOPT, "true") || source.is(Option.FULL_REFRESH, "false")
                : stored && definition.listed().size() <= 1 && tracksSources(source);
    }

    private static boolean tracksSources(Options options) {
        return !options.is(Option.STRATEGY, "full")
                && !options.is(Option.STRATEGY, "microbatch")
                && (options.has(Option.UNIQUE_KEY) || !options.has(Option.EVENT_TIME));
    }

    /** Whether a source has a watermark and does not say what becomes of its deleted rows. */
    public static boolean isOpenUnderWatermark(Definition definition) {
        return definition.sourceOptions().stream()
                .anyMatch(source -> source.usesWatermark() && !source.has(Option.DELETES));
    }

    /** The same definition, under which a watermark keeps deleted rows by default. */
    public static Definition keeping(Definition definition) {
        Map<Option, String> defaults = new HashMap<>(definition.defaults());
        defaults.put(Option.DELETES, KEEP);
        return definition.withDefaults(defaults);
    }

    /** A new definition of a table, with the defaults that it takes over from the old one. */
    public static Definition inherit(Definition written, Definition old) {
        Definition before = Model.of(old).definition();
        Definition heir = written.withDefaults(old.defaults());
        if (isOpenUnderWatermark(before) && before.sourceOptions().stream().anyMatch(keepsUnstated(before))) {
            heir = keeping(heir);
        }
        Definition after = Model.of(heir).definition();
        if (after.sourceOptions().stream().anyMatch(source -> source.is(Option.DELETES, "apply"))
                && after.sourceOptions().stream().noneMatch(keepsUnstated(after))) {
            Map<Option, String> defaults = new HashMap<>(heir.defaults());
            defaults.remove(Option.DELETES);
            return heir.withDefaults(defaults);
        }
        return heir;
    }

    /** The definition with {@code deletes = 'keep'} written out wherever only its stored default says so. */
    public static Definition stated(Definition written) {
        Definition stored = Model.of(written).definition();
        Definition bare = Model.of(written.withDefaults(Map.of())).definition();
        Predicate<Options> unsaid = source -> keeps(stored, source) && !keeps(bare, source);
        Options keep =
                Options.ofTable(Tokens.of("deletes = 'keep'", written.select().rules()));
        if (written.listed().isEmpty()) {
            return unsaid.test(stored.options()) && Model.of(written).batch().isEmpty()
                    ? written.with(written.options().overriddenBy(keep))
                    : written;
        }
        List<Definition.Listed> listed = written.listed().stream()
                .map(source -> unsaid.test(stored.optionsOf(source))
                        ? new Definition.Listed(source.name(), source.options().overriddenBy(keep))
                        : source)
                .toList();
        return written.listing(listed);
    }

    private static Predicate<Options> keepsUnstated(Definition definition) {
        return source -> !source.has(Option.DELETES) && holdsHistory(definition, source);
    }
}

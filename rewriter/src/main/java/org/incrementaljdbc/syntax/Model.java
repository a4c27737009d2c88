package org.incrementaljdbc.syntax;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;

/**
 * A definition with any dbt template in its SELECT expanded.
 *
 * @param definition with the options of {@code config}, and the SELECT as it reads with {@code is_incremental()} false
 * @param batch the SELECT as it reads with that true, if the model supplies its own batch
 */
public record Model(Definition definition, Optional<String> batch, List<String> warnings) {
    public static Model of(Definition written) {
        Tokens select = written.select();
        if (select.stream().noneMatch(token -> token.kind() == Token.Kind.TEMPLATE)) {
            return new Model(written, Optional.empty(), List.of());
        }
        Template template = new Template(select, written.name());
        DbtConfig config = template.config();
        // WITH and ALTER … SET are written around the model, so they have the last word.
        Options options = config.options().overriddenBy(written.options());
        boolean stamped = options.has(Option.WATERMARK)
                || written.listed().stream().anyMatch(listed -> listed.options().has(Option.WATERMARK));
        boolean hasBlock = template.hasBlock() && !config.isMaterialized("table");
        boolean isBatch = hasBlock || (config.isMaterialized("incremental") && !stamped);
        if (isBatch) {
            requireNoTracking(options, written);
        }
        if (hasBlock && hasNothingToMatchOn(options)) {
            options = options.overriddenBy(Options.ofTable(Tokens.of("strategy = append", select.rules())));
        }
        // dbt lets any model name its event time, for the sake of the microbatch models that read it.
        if (options.has(Option.STRATEGY)
                && !options.is(Option.STRATEGY, "microbatch")
                && !written.options().has(Option.EVENT_TIME)) {
            options = options.without(Option.EVENT_TIME);
        }
        Definition definition = written.with(options).selecting(template.expand(false));
        if (stamped && !config.isMaterialized("table") && Deletes.isOpenUnderWatermark(definition)) {
            definition = Deletes.keeping(definition);
        }
        return new Model(
                definition,
                isBatch ? Optional.of(named(template.expand(true), written.columns())) : Optional.empty(),
                config.warnings());
    }

    /** A batch's columns are matched to the table's by name. */
    private static String named(Tokens batch, List<Name> columns) {
        return columns.isEmpty()
                ? batch.text()
                : "SELECT * FROM " + batch.rules().derivedTable("(" + batch.text() + ")", "_listed", columns);
    }

    private static boolean hasNothingToMatchOn(Options options) {
        return !options.has(Option.UNIQUE_KEY)
                && (options.is(Option.STRATEGY, "delete+insert")
                        || Stream.of(Option.STRATEGY, Option.EVENT_TIME, Option.PARTITION_BY)
                                .noneMatch(options::has));
    }

    /** Whether the two would give the same rows from the same sources. */
    public boolean hasLogicOf(Model other) {
        return definition.hasLogicOf(other.definition) && hasBatchOf(other);
    }

    /** Whether the two have the same SELECT and watermarks, so that only their other options can tell them apart. */
    public boolean hasSqlOf(Model other) {
        return definition.select().normalised().equals(other.definition.select().normalised())
                && definition.columns().equals(other.definition.columns())
                && watermarks().equals(other.watermarks())
                && hasBatchOf(other);
    }

    private Set<String> watermarks() {
        return Stream.concat(
                        Stream.of(definition.options()),
                        definition.listed().stream().map(Definition.Listed::options))
                .flatMap(options -> options.watermark().stream())
                .map(Tokens::normalised)
                .collect(toSet());
    }

    private boolean hasBatchOf(Model other) {
        UnaryOperator<String> normalised =
                sql -> Tokens.of(sql, definition.select().rules()).normalised();
        return batch.map(normalised).equals(other.batch.map(normalised));
    }

    private static void requireNoTracking(Options options, Definition written) {
        Stream.of(Option.WATERMARK, Option.TRACKING, Option.DELETES)
                .filter(options::has)
                .map(Option::toString)
                .findFirst()
                .or(() -> written.listed().stream().findAny().map(any -> "REFRESH ON CHANGES IN"))
                .ifPresent(tracking -> {
                    throw Problem.CONTRADICTION.with(tracking, "a dbt model that selects its own batch");
                });
    }
}

package org.incrementaljdbc.syntax;

import java.util.List;
import java.util.Optional;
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
        boolean isBatch = template.hasBlock() || (config.isIncremental() && !stamped);
        if (isBatch) {
            requireNoTracking(options, written);
        }
        if (template.hasBlock()
                && Stream.of(Option.STRATEGY, Option.UNIQUE_KEY, Option.EVENT_TIME, Option.PARTITION_BY)
                        .noneMatch(options::has)) {
            options = options.overriddenBy(Options.ofTable(Tokens.of("strategy = append", select.rules())));
        }
        Definition definition = written.with(options).selecting(template.expand(false));
        return new Model(
                definition, isBatch ? Optional.of(template.expand(true).text()) : Optional.empty(), config.warnings());
    }

    /** Whether the two would give the same rows from the same sources. */
    public boolean hasLogicOf(Model other) {
        UnaryOperator<String> normalised =
                sql -> Tokens.of(sql, definition.select().rules()).normalised();
        return definition.hasLogicOf(other.definition) && batch.map(normalised).equals(other.batch.map(normalised));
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

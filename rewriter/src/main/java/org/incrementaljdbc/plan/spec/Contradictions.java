package org.incrementaljdbc.plan.spec;

import static org.incrementaljdbc.syntax.Option.APPEND_ONLY;
import static org.incrementaljdbc.syntax.Option.BATCH_SIZE;
import static org.incrementaljdbc.syntax.Option.BEGIN;
import static org.incrementaljdbc.syntax.Option.CONCURRENT_BATCHES;
import static org.incrementaljdbc.syntax.Option.DELETES;
import static org.incrementaljdbc.syntax.Option.EVENT_TIME;
import static org.incrementaljdbc.syntax.Option.INCREMENTAL_PREDICATES;
import static org.incrementaljdbc.syntax.Option.LATEST_BY;
import static org.incrementaljdbc.syntax.Option.LOOKBACK;
import static org.incrementaljdbc.syntax.Option.MERGE_EXCLUDE_COLUMNS;
import static org.incrementaljdbc.syntax.Option.MERGE_UPDATE_COLUMNS;
import static org.incrementaljdbc.syntax.Option.PARTITION_BY;
import static org.incrementaljdbc.syntax.Option.SOURCE_KEY;
import static org.incrementaljdbc.syntax.Option.STRATEGY;
import static org.incrementaljdbc.syntax.Option.TRACKING;
import static org.incrementaljdbc.syntax.Option.UNIQUE_KEY;
import static org.incrementaljdbc.syntax.Option.WATERMARK;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;

/** Refuses options that cannot hold together, naming both. */
final class Contradictions {
    private static final List<Option> OF_MERGE = List.of(MERGE_UPDATE_COLUMNS, MERGE_EXCLUDE_COLUMNS);
    private static final List<Option> OF_BATCHES = List.of(EVENT_TIME, BATCH_SIZE, BEGIN, CONCURRENT_BATCHES);
    private static final List<Option> OF_HISTORY = List.of(Option.CHECK_COLUMNS, Option.VALID_FROM, Option.VALID_TO);
    private static final List<Option> OF_TRACKING = List.of(TRACKING, WATERMARK, DELETES, APPEND_ONLY, SOURCE_KEY);

    private Contradictions() {}

    static void check(Definition definition) {
        Options options = definition.options();
        Strategy strategy = Strategy.of(options);
        String chosen = "strategy = '" + strategy + "'";
        if (!options.has(STRATEGY)) {
            chosen += Stream.of(UNIQUE_KEY, EVENT_TIME, PARTITION_BY)
                    .filter(options::has)
                    .findFirst()
                    .map(option -> ", which " + option + " implies,")
                    .orElse(", the default,");
        }
        List<Options> all = Stream.concat(
                        Stream.of(options), definition.listed().stream().map(Definition.Listed::options))
                .toList();
        if (options.has(MERGE_UPDATE_COLUMNS) && options.has(MERGE_EXCLUDE_COLUMNS)) {
            throw Problem.CONTRADICTION.with(MERGE_UPDATE_COLUMNS, MERGE_EXCLUDE_COLUMNS);
        }
        for (Option option : foreignTo(strategy)) {
            // Beside a unique_key, an event_time alone only describes the table.
            boolean outranked = option == EVENT_TIME && !options.has(STRATEGY);
            if (!outranked && all.stream().anyMatch(given -> given.has(option))) {
                throw strategy != Strategy.MICROBATCH
                                && !options.has(STRATEGY)
                                && !options.has(EVENT_TIME)
                                && OF_BATCHES.contains(option)
                        ? Problem.NEEDS_OPTION.with(option, EVENT_TIME)
                        : Problem.CONTRADICTION.with(chosen, option);
            }
        }
        if ((strategy == Strategy.FULL || strategy == Strategy.MICROBATCH)
                && !definition.listed().isEmpty()) {
            throw Problem.CONTRADICTION.with(chosen, "REFRESH ON CHANGES IN");
        }
        if (strategy == Strategy.FULL && options.is(Option.FULL_REFRESH, "false")) {
            throw Problem.CONTRADICTION.with(chosen, "full_refresh = false");
        }
        requiredBy(strategy).filter(option -> !options.has(option)).ifPresent(option -> {
            throw Problem.NEEDS_OPTION.with("strategy = '" + strategy + "'", option);
        });
        OF_HISTORY.stream()
                .filter(option -> options.has(option) && strategy != Strategy.HISTORY)
                .findFirst()
                .ifPresent(option -> {
                    throw Problem.NEEDS_OPTION.with(option, "strategy = 'history'");
                });
        if (options.has(LATEST_BY) && !options.has(UNIQUE_KEY)) {
            throw Problem.NEEDS_OPTION.with(LATEST_BY, UNIQUE_KEY);
        }
        if (strategy != Strategy.MICROBATCH
                && all.stream().anyMatch(given -> given.has(LOOKBACK))
                && all.stream().noneMatch(given -> given.has(WATERMARK))) {
            throw Problem.NEEDS_OPTION.with(LOOKBACK, WATERMARK);
        }
        for (Options given : all) {
            String tracking = given.choice(TRACKING).orElse("watermark");
            if (!tracking.equals("watermark") && given.has(WATERMARK)) {
                throw Problem.CONTRADICTION.with("tracking = '" + tracking + "'", WATERMARK);
            } else if (strategy == Strategy.APPEND && given.is(DELETES, "apply")) {
                throw Problem.CONTRADICTION.with(chosen, "deletes = 'apply'");
            }
        }
    }

    private static List<Option> foreignTo(Strategy strategy) {
        List<List<Option>> groups = switch (strategy) {
            case MERGE -> List.of(OF_BATCHES);
            case APPEND -> List.of(OF_BATCHES, OF_MERGE, List.of(LATEST_BY, INCREMENTAL_PREDICATES));
            case DELETE_INSERT -> List.of(OF_BATCHES, OF_MERGE);
            case INSERT_OVERWRITE -> List.of(OF_BATCHES, OF_MERGE, List.of(INCREMENTAL_PREDICATES));
            case MICROBATCH -> List.of(OF_TRACKING, OF_MERGE, List.of(LATEST_BY, INCREMENTAL_PREDICATES));
            case HISTORY -> List.of(OF_BATCHES, OF_MERGE, List.of(Option.PARTITION_BY, INCREMENTAL_PREDICATES));
            case FULL -> List.of(OF_BATCHES, OF_TRACKING, List.of(LOOKBACK));
        };
        return groups.stream().flatMap(List::stream).toList();
    }

    private static Optional<Option> requiredBy(Strategy strategy) {
        return switch (strategy) {
            case DELETE_INSERT, HISTORY -> Optional.of(UNIQUE_KEY);
            case INSERT_OVERWRITE -> Optional.of(PARTITION_BY);
            case MICROBATCH -> Optional.of(EVENT_TIME);
            default -> Optional.empty();
        };
    }
}

package org.incrementaljdbc.plan.spec;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.scope.Keys;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Check;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.Tokens;

/** Works out the {@link Policy}. */
final class Policies {
    private final Definition definition;
    private final Options options;
    private final Outputs outputs;
    private final Query query;
    private final Strategy strategy;
    private final List<Integer> stated;

    Policies(Definition definition, Outputs outputs, Query query) {
        this.definition = definition;
        options = definition.options();
        this.outputs = outputs;
        this.query = query;
        strategy = Strategy.of(options);
        stated = outputs.positions(options, Option.UNIQUE_KEY);
    }

    Strategy strategy() {
        return strategy;
    }

    /** The columns of {@code unique_key}. */
    List<Integer> statedKey() {
        return stated;
    }

    Optional<Integer> latestBy() {
        return outputs.positions(options, Option.LATEST_BY).stream().findFirst();
    }

    /** Whether several of the query's rows may share the stated key. */
    boolean keyMayRepeat() {
        return options.has(Option.LATEST_BY) || strategy == Strategy.DELETE_INSERT;
    }

    Policy policy(List<Source> sources, boolean isBatch, boolean isReferenced, Supplier<SqlType> clockType) {
        List<Integer> partitions = outputs.positions(options, Option.PARTITION_BY);
        Integer latestBy = latestBy().orElse(null);
        if (latestBy != null && strategy == Strategy.INSERT_OVERWRITE && !stated.containsAll(partitions)) {
            throw Problem.CONTRADICTION.with(
                    "latest_by", "a partition_by outside unique_key, which would part a key's versions,");
        }
        Stream.concat(stated.stream(), partitions.stream())
                .filter(i -> Lineage.isWriteTime(query.root(), i))
                .findFirst()
                .ifPresent(i -> {
                    throw Problem.BAD_VALUE.with(
                            stated.contains(i) ? Option.UNIQUE_KEY : Option.PARTITION_BY,
                            query.columns().get(i).name(),
                            "columns that do not read the clock");
                });
        List<Check> checks = definition.elements().checks();
        if (strategy == Strategy.HISTORY) {
            return new Policy(
                    strategy,
                    null,
                    false,
                    stated,
                    null,
                    List.of(),
                    List.of(),
                    checks,
                    Versioning.of(definition, outputs, clockType),
                    isReferenced);
        }
        List<Integer> key;
        if (!stated.isEmpty() && (strategy != Strategy.DELETE_INSERT || latestBy != null)) {
            key = stated;
        } else if (strategy == Strategy.APPEND || (isBatch && !mayDeriveKeyOfBatch())) {
            key = null;
        } else {
            key = keys(sources, true).derive(query.root()).orElse(null);
        }
        if (key == null && strategy == Strategy.MERGE) {
            requireNoKeyNeeded(sources, isBatch);
        }
        // A batch is another query than the one that was read.
        boolean proven = key != null
                && (latestBy != null || (!isBatch && keys(sources, false).isKey(query.root(), Set.copyOf(key))));
        List<Integer> sets = strategy == Strategy.INSERT_OVERWRITE
                ? partitions
                : strategy == Strategy.DELETE_INSERT ? stated : List.of();
        List<String> predicates = options.incrementalPredicates().stream()
                .map(Policies::withOurAliases)
                .toList();
        return new Policy(strategy, key, proven, sets, latestBy, updatable(), predicates, checks, null, isReferenced);
    }

    /** A key that holds in one run may repeat across runs, as in a daily snapshot, whose earlier rows must stay. */
    private boolean mayDeriveKeyOfBatch() {
        return strategy == Strategy.MICROBATCH
                || (strategy != Strategy.MERGE
                        && query.obstacle() == null
                        && query.root().scans().size() == 1
                        && query.root().isRowByRowThroughout()
                        && Stream.concat(stated.stream(), outputs.positions(options, Option.PARTITION_BY).stream())
                                .noneMatch(i ->
                                        Lineage.computedFrom(query.root(), i).isEmpty()));
    }

    private void requireNoKeyNeeded(List<Source> sources, boolean isBatch) {
        if (isBatch) {
            throw Problem.MODEL_NEEDS_KEY.with();
        }
        // Rows with a stamp and no key are often events, whose history must not go by default.
        if (sources.stream().anyMatch(source -> source.tracker() instanceof Tracker.Watermark)
                || (!sources.isEmpty() && Deletes.isOpenUnderWatermark(definition))) {
            throw Problem.NO_KEY.with();
        }
        Stream.of(Option.MERGE_UPDATE_COLUMNS, Option.MERGE_EXCLUDE_COLUMNS, Option.INCREMENTAL_PREDICATES)
                .filter(options::has)
                .findFirst()
                .ifPresent(option -> {
                    throw Problem.NEEDS_OPTION.with(option, Option.UNIQUE_KEY);
                });
    }

    /** Kept rows and missed changes can break any key of a source but the one that its rows are paired by. */
    private Keys keys(List<Source> sources, boolean trustingTheUser) {
        return new Keys(scan -> {
            Optional<Source> source = sources.stream()
                    .filter(tracked -> tracked.name().equals(scan.name()))
                    .findFirst();
            List<List<Column>> keys = new ArrayList<>();
            source.map(Source::identity)
                    .filter(identity -> identity.kind() == Identity.Kind.UNIQUE
                            || (trustingTheUser && identity.kind() == Identity.Kind.STATED && !keyMayRepeat()))
                    .ifPresent(identity -> keys.add(identity.columns()));
            if (source.map(Source::isExact).orElse(true)) {
                keys.addAll(scan.relation().keyColumns());
            }
            return keys;
        });
    }

    private List<Integer> updatable() {
        if (options.has(Option.MERGE_UPDATE_COLUMNS)) {
            return outputs.positions(options, Option.MERGE_UPDATE_COLUMNS);
        }
        List<Integer> excluded = outputs.positions(options, Option.MERGE_EXCLUDE_COLUMNS);
        return IntStream.range(0, query.columns().size())
                .filter(i -> !excluded.contains(i))
                .boxed()
                .toList();
    }

    private static String withOurAliases(Tokens predicate) {
        return IntStream.range(0, predicate.size())
                .mapToObj(i -> predicate.gapBefore(i)
                        + switch (predicate.get(i).isName()
                                ? predicate.name(i).text().toLowerCase(Locale.ROOT)
                                : "") {
                            case "dbt_internal_dest" -> Merge.OLD;
                            case "dbt_internal_source" -> Merge.NEW;
                            default -> predicate.get(i).text();
                        })
                .collect(joining("", "(", ")"));
    }
}

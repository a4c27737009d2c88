package org.incrementaljdbc.plan.design;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.scope.ScopeChoice;
import org.incrementaljdbc.plan.scope.Touched;
import org.incrementaljdbc.plan.scope.Unsplittable;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.TableName;

/** Picks the quickest {@link Route} that is right for a query with tracked sources. */
record Routes(
        Dialect dialect, Catalog catalog, Definition definition, Query query, Policy policy, List<Source> sources) {
    Route choose() {
        return direct().or(this::appending).or(this::summing).orElseGet(this::mirrored);
    }

    private Optional<Route> direct() {
        Rel root = query.root();
        List<Integer> key = policy.strategy() == Strategy.DELETE_INSERT ? policy.sets() : policy.key();
        if (key == null
                || root.scans().size() != 1
                || !root.isRowByRowThroughout()
                || hasOuterJoin()
                || policy.strategy() == Strategy.INSERT_OVERWRITE) {
            return Optional.empty();
        }
        Source source = sources.get(0);
        if (policy.appends()) {
            return Optional.of(new Route.Direct(source, List.of()));
        } else if (definition.isOverOlderRows() && source.isExact()) {
            return Optional.empty();
        }
        // That one row of a set is gone does not show in the set's key.
        boolean ofSets = policy.latestBy() != null || policy.strategy() == Strategy.DELETE_INSERT;
        if (ofSets
                && !source.keepsDeleted()
                && (source.identity().kind() != Identity.Kind.UNIQUE || policy.key() == null)) {
            return Optional.empty();
        }
        // The log has only the row id of a deleted row, so a mirror must say what that held.
        if (source.tracker() instanceof Tracker.ChangeLog && source.identity().kind() == Identity.Kind.ROW_ID) {
            return Optional.empty();
        }
        Set<Column> identity = Set.copyOf(source.identity().columns());
        List<Integer> scope = switch (source.identity().kind()) {
            case UNIQUE ->
                key.stream()
                        .filter(i -> !Collections.disjoint(identity, columns(Lineage.copiedFrom(root, i))))
                        .toList();
            case STATED, ROW_ID ->
                key.stream().filter(i -> Lineage.isTraceable(root, i)).toList();
            default -> List.of();
        };
        Set<Column> behindScope = scope.stream()
                .flatMap(i -> columns(Lineage.computedFrom(root, i)).stream())
                .collect(toSet());
        boolean keyIsKept = source.identity().kind() == Identity.Kind.ROW_ID
                ? scope.size() == key.size()
                : behindScope.equals(identity);
        // With no old images, keys are taken from rows before the WHERE, where an expression may fail.
        boolean mayFail = scope.stream()
                        .anyMatch(i -> Lineage.copiedFrom(root, i).isEmpty()
                                && !Lineage.computedFrom(root, i).isEmpty())
                && Lineage.blocks(root).stream()
                        .anyMatch(block -> !block.where().isEmpty());
        return keyIsKept && !mayFail && !behindScope.isEmpty()
                ? Optional.of(new Route.Direct(source, scope))
                : Optional.empty();
    }

    private static List<Column> columns(List<Lineage.Origin> origins) {
        return origins.stream().map(Lineage.Origin::column).toList();
    }

    private boolean hasOuterJoin() {
        return Lineage.blocks(query.root()).stream()
                .flatMap(block -> block.joins().stream())
                .anyMatch(join -> join.kind().isOuter());
    }

    private Optional<Route> appending() {
        Source source = sources.get(0);
        return policy.appends()
                        && policy.key() == null
                        && sources.size() == 1
                        && Sums.isLinear(query.root(), source.name())
                ? Optional.of(new Route.Appending(source))
                : Optional.empty();
    }

    private Optional<Route> summing() {
        boolean allTracked = query.root().scans().size() == sources.size();
        if (!allTracked || policy.strategy() != Strategy.MERGE || policy.latestBy() != null) {
            return Optional.empty();
        }
        // A key that leaves out a group column could repeat in a group that nothing reads.
        return Sums.of(query.root(), catalog, dialect)
                .filter(sums -> policy.key() == null
                        || policy.keyIsProven()
                        || policy.key().containsAll(sums.scope()))
                .map(sums -> new Route.Summing(sources, sums));
    }

    private Route mirrored() {
        List<Integer> key =
                policy.sets().isEmpty() ? requireNonNullElse(policy.key(), List.<Integer>of()) : policy.sets();
        List<List<Integer>> candidates = ScopeChoice.candidates(
                query.root(), key, !policy.sets().isEmpty() || policy.latestBy() != null, ignored());
        List<Integer> scope = candidates.stream()
                .min(Comparator.comparing(columns -> unsplittable(columns).size()))
                .orElse(List.of());
        Map<TableName, String> reachEverything = new LinkedHashMap<>();
        unsplittable(scope).forEach((source, cause) -> {
            if (cause.inSubquery() && !(source.tracker() instanceof Tracker.Compare)) {
                String tracker = source.tracker() instanceof Tracker.Watermark ? "a watermark" : "a change log";
                throw Problem.NOT_INCREMENTAL.with(tracker + " on " + source.name(), cause.construct());
            }
            reachEverything.put(source.name(), cause.construct());
        });
        if (scope.isEmpty()) {
            boolean oneGroup = query.root() instanceof Select select && select.isOneGroup();
            String construct = oneGroup
                    ? "an aggregate with no GROUP BY that cannot be kept by adding and subtracting exact numbers"
                    : "no output column, other than aggregates, by which its rows split into parts";
            sources.forEach(source -> reachEverything.put(source.name(), construct));
        }
        boolean mirrorsAreOfNoUse = reachEverything.size() == sources.size()
                && sources.stream().allMatch(Source::isExact)
                && query.root().scans().stream().allMatch(scan -> reachEverything.containsKey(scan.name()));
        return mirrorsAreOfNoUse
                ? new Route.Whole(
                        "the SELECT has " + reachEverything.values().iterator().next())
                : new Route.Mirrored(sources, scope, reachEverything);
    }

    /** The output columns that {@code on_schema_change} keeps out of the table. */
    private List<Integer> ignored() {
        Optional<Relation> table = definition.options().is(Option.ON_SCHEMA_CHANGE, "ignore")
                ? catalog.relation(definition.name())
                : Optional.empty();
        List<Name> outputs = Column.names(query.columns());
        return table.map(found -> Column.names(found.columns()))
                .map(names -> IntStream.range(0, outputs.size())
                        .filter(i -> dialect.rules().indexOf(names, outputs.get(i)) < 0)
                        .boxed()
                        .toList())
                .orElse(List.of());
    }

    private Map<Source, Unsplittable> unsplittable(List<Integer> scope) {
        Map<Source, Unsplittable> causes = new LinkedHashMap<>();
        for (Source source : sources) {
            try {
                String unused = new Touched(dialect, source.name(), scan -> "", Map.of(source.name(), ""), true)
                        .values(query.root(), scope);
            } catch (Unsplittable e) {
                causes.put(source, e);
            }
        }
        return causes;
    }
}

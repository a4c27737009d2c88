package org.incrementaljdbc.plan.stage;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.scope.ScopeChoice;
import org.incrementaljdbc.plan.scope.Unsplittable;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Obstacles;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * Maps the changes of a query's inputs to the values of its scope: output columns by which its rows split into independent parts,
 * such as the key, the group or the window partition. Running the query again for those values gives every row that can differ.
 *
 * @param unsplittable the inputs whose changes can reach every row, each with the construct to blame
 * @param seesEveryInput whether the query reads no source whose changes go unseen
 */
public record AffectedKeys(
        Target target, List<Integer> scope, Map<TableName, String> unsplittable, boolean seesEveryInput) {
    /**
     * Picks the scope under which the fewest inputs reach every row.
     *
     * @param ignored output columns that the table lacks
     */
    public static AffectedKeys choose(Target target, List<TableName> inputs, List<Integer> ignored) {
        Policy policy = target.policy();
        List<Integer> key = policy.sets().isEmpty() ? target.key() : policy.sets();
        boolean isOneRow = List.of().equals(policy.key());
        List<List<Integer>> candidates =
                isOneRow || target.query().unprovable() != null || Obstacles.ruleOutEveryKey(target.root())
                        ? List.of()
                        : ScopeChoice.candidates(
                                target.root(), key, !policy.sets().isEmpty() || policy.latestBy() != null, ignored);
        AffectedKeys best = null;
        for (List<Integer> scope : candidates) {
            AffectedKeys keys = of(target, scope, inputs);
            if (keys.unsplittable.isEmpty()) {
                return keys;
            }
            best = best == null || keys.unsplittable.size() < best.unsplittable.size() ? keys : best;
        }
        return best == null ? of(target, List.of(), inputs) : best;
    }

    /** The scope's columns must be traceable. With none, every change reaches every row. */
    static AffectedKeys of(Target target, List<Integer> scope, List<TableName> inputs) {
        Map<TableName, String> unsplittable = new LinkedHashMap<>();
        for (TableName input : inputs) {
            if (scope.isEmpty()) {
                unsplittable.put(
                        input,
                        requireNonNullElse(
                                target.query().obstacle(),
                                "no output column, other than aggregates, by which its rows split into parts"));
                continue;
            }
            try {
                String unused = new AffectedValues(target.dialect(), input, scan -> "", Map.of(input, ""), true)
                        .values(target.root(), scope);
            } catch (Unsplittable e) {
                unsplittable.put(input, e.construct());
            }
        }
        return new AffectedKeys(
                target,
                scope,
                unsplittable,
                target.root().scans().stream().map(Rel.Scan::name).allMatch(inputs::contains));
    }

    boolean reachEverything(Set<TableName> changed) {
        return !Collections.disjoint(changed, unsplittable.keySet());
    }

    /** Whether changes in these inputs can be passed through the query, which spares running it again for their keys. */
    boolean canPassOn(Set<TableName> changed) {
        return seesEveryInput && !reachEverything(changed) && new RowChanges(target).follow(changed);
    }

    /** The scope's columns, under the names that its values have in a work table. */
    List<Column> columns() {
        return AffectedValues.renamed(target.columns(scope));
    }

    /** Fills a work table with the values that the changes may affect. */
    String fill(ProgramBuilder program, SqlWriter inputs, Map<TableName, String> images) {
        return program.filled(
                "find the affected keys", "scope", Part.distinct(query(inputs, images, images.keySet())), columns());
    }

    /**
     * A query for those values, with repeats. A row that came or went has a first input in which it changed, so each input's term
     * reads the inputs before it as they are now, and only the later ones as they were before or after.
     *
     * @param images the old and new images of each changed input
     * @param wanted the inputs whose changes are asked about
     */
    String query(SqlWriter inputs, Map<TableName, String> images, Set<TableName> wanted) {
        Map<TableName, String> remaining = new LinkedHashMap<>(images);
        List<String> terms = new ArrayList<>();
        for (TableName input : wanted) {
            terms.add(new AffectedValues(target.dialect(), input, inputs.table(), Map.copyOf(remaining), true)
                    .values(target.root(), scope));
            remaining.remove(input);
        }
        return String.join("\nUNION ALL\n", terms);
    }

    static Map<TableName, String> images(Map<TableName, Delta> changes) {
        Map<TableName, String> images = new LinkedHashMap<>();
        changes.forEach((input, delta) -> images.put(input, delta.all()));
        return images;
    }

    /** The part of the scope by which its inputs are searched. Those of a table with a key are indexed for a backfill too. */
    List<Integer> searchedBy() {
        return target.policy().key() == null && alwaysPassesOn() ? List.of() : scope;
    }

    private boolean alwaysPassesOn() {
        return canPassOn(target.root().scans().stream().map(Rel.Scan::name).collect(toSet()));
    }

    String method() {
        return scope.isEmpty()
                ? "recomputes all its rows and writes the difference"
                : alwaysPassesOn()
                        ? "passes the changed rows through its query"
                        : "recomputes the affected values of "
                                + target.columns(scope).stream()
                                        .map(column -> column.name().text())
                                        .collect(joining(", "));
    }
}

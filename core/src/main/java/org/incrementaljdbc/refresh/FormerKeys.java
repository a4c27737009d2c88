package org.incrementaljdbc.refresh;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.ForwardingCatalog;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.table.HelperMigration;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Designs a table as if a source had not gained a key since it was built. Its kept rows may lack that key's columns, or repeat
 * its values, so they can only go on being told apart the old way.
 *
 * @param stored the layout that the table has
 */
record FormerKeys(Run run, Catalog catalog, Layout stored) {
    private static final int MOST_PLANS = 32;

    private record Key(TableName source, List<Name> columns) {}

    /** The design that fits the mirrors of kept rows, or else the first that they can be carried over to. Empty to keep the given one. */
    Optional<TablePlan> settle(TablePlan current) {
        if (keysInUse(current).isEmpty() || fits(current)) {
            return Optional.empty();
        }
        List<TablePlan> plans = plans(current);
        Map<TableName, List<Column>> old = new HashMap<>();
        run.helperTables().forEach(table -> old.put(table, run.columnsOf(table)));
        return plans.stream()
                .filter(this::fits)
                .findFirst()
                .or(() -> plans.stream()
                        .filter(candidate -> new HelperMigration(run.program(), candidate, Map.of())
                                        .atRisk(old)
                                        .isEmpty()
                                && keysHold(candidate, old))
                        .findFirst());
    }

    private boolean fits(TablePlan candidate) {
        List<TableName> lasting = keepers(candidate).map(run.helpers()::mirror).toList();
        Layout wanted = new Fingerprints(run, candidate).layout();
        return lasting.isEmpty()
                ? stored.helpers().equals(wanted.helpers())
                : stored.hasHelpersOf(wanted.keeping(lasting));
    }

    /** Whether no mirror's rows repeat the key that they would have. */
    private boolean keysHold(TablePlan candidate, Map<TableName, List<Column>> old) {
        return keepers(candidate)
                .filter(source -> source.identity().isUnique()
                        && old.containsKey(run.helpers().mirror(source)))
                .allMatch(source -> run.session()
                        .strings("SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1"
                                .formatted(
                                        run.dialect().quote(run.helpers().mirror(source)),
                                        run.dialect().list(source.identity().columns())))
                        .isEmpty());
    }

    private static Stream<Source> keepers(TablePlan candidate) {
        return candidate.inputs().withMirrors().stream().filter(Source::keepsDeleted);
    }

    /** With none of the keys hidden, then one, then two. */
    private List<TablePlan> plans(TablePlan current) {
        List<TablePlan> plans = new ArrayList<>();
        List<Set<Key>> choices = new ArrayList<>(List.of(Set.of()));
        for (int i = 0; i < Math.min(choices.size(), MOST_PLANS); i++) {
            Set<Key> hidden = choices.get(i);
            (i == 0 ? Optional.of(current) : without(hidden, current)).ifPresent(candidate -> {
                plans.add(candidate);
                keysInUse(candidate).stream()
                        .map(key ->
                                Stream.concat(hidden.stream(), Stream.of(key)).collect(toSet()))
                        .filter(more -> !choices.contains(more))
                        .forEach(choices::add);
            });
        }
        return plans;
    }

    private static List<Key> keysInUse(TablePlan plan) {
        return plan.sources().stream()
                .filter(source -> source.keepsDeleted() && source.identity().kind() == Identity.Kind.UNIQUE)
                .map(source ->
                        new Key(source.name(), Column.names(source.identity().columns())))
                .toList();
    }

    private Optional<TablePlan> without(Set<Key> hidden, TablePlan current) {
        try {
            return Optional.of(run.planner(new Hiding(catalog, hidden)).plan(current.definition()));
        } catch (Refusal needsThatKey) {
            return Optional.empty();
        }
    }

    private record Hiding(Catalog catalog, Set<Key> hidden) implements ForwardingCatalog {
        @Override
        public Optional<Relation> relation(TableName name) {
            return catalog.relation(name)
                    .map(found -> found.withKeys(key -> !hidden.contains(new Key(found.name(), key))));
        }
    }
}

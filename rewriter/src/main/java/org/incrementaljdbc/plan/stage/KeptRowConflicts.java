package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.plan.input.Mirror;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.scope.Pushdown;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.TableWriter;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** Lets a live row win over a kept one with the same stated key. */
record KeptRowConflicts(RefreshContext context, TableWriter writer) {
    /** The changes that reading a source again shows, for the keys that recomputed rows repeat or share with other parts. */
    Map<TableName, Changes> displacedBy(String fresh, Part part) {
        Source source = sourceOfKey().orElse(null);
        if (source == null) {
            return Map.of();
        }
        Target target = context.uncut();
        List<Column> key = target.columns(target.key());
        String repeated = writer.duplicates().among(fresh) + "\nUNION ALL\n"
                + writer.duplicates().outside(fresh, part, key);
        String keys = context.program()
                .filled(
                        "find keys that repeat",
                        "scope",
                        Part.valuesIn(target.dialect(), key, SqlWriter.nested(repeated)),
                        AffectedValues.renamed(key));
        List<Pushdown.SourceCondition> conditions = new SourceFilter(target, target.key(), keys, false).on(source);
        // Reading all of it again would purge every kept row. The repeated key is then an error, which loses nothing.
        if (conditions.isEmpty() || !context.finds(keys)) {
            return Map.of();
        }
        Changes changes = new Mirror(context.program(), source).changesWhere(conditions);
        return context.finds(changes.delta().all()) ? Map.of(source.name(), changes) : Map.of();
    }

    /** The source whose rows alone make the key, if it keeps deleted ones. A group's rows cannot be told apart this way. */
    private Optional<Source> sourceOfKey() {
        Policy policy = context.uncut().policy();
        List<Integer> key = policy.key();
        Rel root = context.uncut().root();
        if (key == null
                || policy.keyIsProven()
                || policy.appends()
                || !key.stream().allMatch(column -> Lineage.isTraceable(root, column))) {
            return Optional.empty();
        }
        Set<TableName> behind = key.stream()
                .flatMap(column -> Lineage.computedFrom(root, column).stream())
                .map(Lineage.Origin::source)
                .collect(toSet());
        return context.inputs().sources().stream()
                .filter(source -> behind.equals(Set.of(source.name()))
                        && source.keepsDeleted()
                        && source.identity().kind() != Identity.Kind.NONE)
                .filter(source -> Lineage.blocks(root).stream()
                        .noneMatch(block -> block.groupKeys() != null && block.reads(source.name())))
                .findFirst();
    }
}

package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.plan.input.ImageUse;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;

/**
 * Merges a source's changed rows straight into the table. Each source row gives its own output rows under a key that it keeps, so
 * the table is its own mirror.
 */
public record RowByRowOutput(Target target, Source source, List<Integer> scope) implements OutputStage {
    /** Empty unless the query only filters and projects one source, and its key follows from the source's. */
    public static Optional<OutputStage> of(Target target, List<Source> sources) {
        Rel root = target.root();
        Policy policy = target.policy();
        List<Integer> key = policy.strategy() == Strategy.DELETE_INSERT ? policy.sets() : policy.key();
        if (key == null
                || root.scans().size() != 1
                || !root.isRowByRowThroughout()
                || Lineage.blocks(root).stream()
                        .flatMap(block -> block.joins().stream())
                        .anyMatch(join -> join.kind().isOuter())
                || policy.strategy() == Strategy.INSERT_OVERWRITE) {
            return Optional.empty();
        }
        Source source = sources.get(0);
        Identity.Kind kind = source.identity().kind();
        if (policy.appends()) {
            return Optional.of(new RowByRowOutput(target, source, List.of()));
        }
        // Where several source rows share a key, the key staying does not show that one of them was deleted.
        boolean ofSets = policy.latestBy() != null || policy.strategy() == Strategy.DELETE_INSERT;
        if (ofSets && !source.keepsDeleted() && (kind != Identity.Kind.UNIQUE || policy.key() == null)) {
            return Optional.empty();
        }
        Set<Column> identity = Set.copyOf(source.identity().columns());
        List<Integer> scope = switch (kind) {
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
        boolean keyIsKept = kind == Identity.Kind.ROW_ID ? scope.size() == key.size() : behindScope.equals(identity);
        // With no old images, keys are taken from rows before the WHERE, where an expression may fail.
        boolean mayFail = scope.stream()
                        .anyMatch(i -> Lineage.copiedFrom(root, i).isEmpty()
                                && !Lineage.computedFrom(root, i).isEmpty())
                && Lineage.blocks(root).stream()
                        .anyMatch(block -> !block.where().isEmpty());
        return keyIsKept && !mayFail && !behindScope.isEmpty()
                ? Optional.of(new RowByRowOutput(target, source, scope))
                : Optional.empty();
    }

    private static List<Column> columns(List<Lineage.Origin> origins) {
        return origins.stream().map(Lineage.Origin::column).toList();
    }

    @Override
    public String method() {
        return "merges the changed rows straight into the table";
    }

    @Override
    public boolean takesImagesOf(Source logged) {
        return source.isExact()
                && (source.identity().kind() != Identity.Kind.UNIQUE
                        || (ImageUse.areNetted(target.dialect(), source) && RowChanges.suit(target)));
    }

    @Override
    public boolean isOwnMirror() {
        return true;
    }

    @Override
    public Optional<String> refresh(RefreshContext context, SourceChanges changes) {
        if (context.everything() || !changes.isEmpty()) {
            new RowByRowRefresh(context, this).run(changes);
            context.run();
        }
        return Optional.empty();
    }
}

package org.incrementaljdbc.plan.stage;

import java.util.Set;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.scope.Keys;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.LeftJoin;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.syntax.TableName;

/**
 * Tells whether a query is linear in an input: each row of that input adds its own rows to the query, whatever its other rows are.
 * The query's changes then follow from the input's alone, as {@link SignedRows} writes them.
 */
public record Linearity(Dialect dialect, Keys keys) {
    private static final Set<From.Kind> INNER = Set.of(From.Kind.COMMA, From.Kind.CROSS, From.Kind.INNER);

    public static Linearity of(Target target) {
        return new Linearity(target.dialect(), target.keys());
    }

    public boolean holds(Rel rel, TableName input) {
        if (rel instanceof Rel.Scan || !rel.reads(input)) {
            return true;
        } else if (rel instanceof Rel.Union union) {
            return union.operators().stream().allMatch("UNION ALL"::equals)
                    && union.branches().stream().allMatch(branch -> holds(branch, input));
        }
        return rel instanceof Select block && block.isRowByRow() && !block.returnsSets() && holdsInBody(block, input);
    }

    /** Whether it holds of the rows that pass a block's FROM and WHERE. */
    boolean holdsInBody(Select block, TableName input) {
        return block.subqueries().stream().noneMatch(subquery -> subquery.rel().reads(input))
                && block.expressions().stream().noneMatch(expr -> expr.has(Expr.Trait.WHOLE_ROW))
                && block.items().stream().allMatch(item -> holds(block, item, input));
    }

    /** Whether it holds of the rows that a block gets through one of its items. */
    public boolean holds(Select block, From.Item item, TableName input) {
        return !item.rel().reads(input)
                || (block.joins().stream()
                                .allMatch(join ->
                                        passesOn(join, item) || (join.right().equals(item) && isLookup(block, item)))
                        && item.uses().isEmpty()
                        && !Lineage.isCorrelated(item.rel())
                        && holds(item.rel(), input));
    }

    /** Whether the block has few enough items to follow the changes of a {@link LookupChanges lookup} among them. */
    public boolean followsLookups(Select block) {
        return block.items().stream()
                        .filter(item -> !item.rel().scans().isEmpty())
                        .count()
                <= SignedRows.mostInSubsets(dialect);
    }

    private boolean isLookup(Select block, From.Item item) {
        return followsLookups(block)
                && LeftJoin.to(item, block)
                        .filter(join -> LookupChanges.suit(join, block, keys, dialect))
                        .isPresent();
    }

    private static boolean passesOn(From.Join join, From.Item item) {
        return INNER.contains(join.kind())
                || !join.items().contains(item)
                || (join.kind() == From.Kind.LEFT && join.left().items().contains(item))
                || (join.kind() == From.Kind.RIGHT && join.right().items().contains(item));
    }
}

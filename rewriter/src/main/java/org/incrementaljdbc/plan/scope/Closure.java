package org.incrementaljdbc.plan.scope;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;

/** All that is fixed in a row of a block's FROM once some expressions are. */
final class Closure {
    private final Select block;
    private final List<Expr> given;
    private final Keys keys;
    private final List<From.Item> items;
    private final List<From.Join> joins;
    private final Set<From.Item> optional;
    private final Set<Ref> known = new HashSet<>();
    private final Set<From.Item> determined = new HashSet<>();

    Closure(Select block, List<Expr> given, Keys keys) {
        this.block = block;
        this.given = given;
        this.keys = keys;
        items = block.items();
        joins = block.joins();
        optional = block.optionalItems();
        given.forEach(expr -> expr.column().ifPresent(known::add));
        for (int before = -1; before < known.size() + determined.size(); ) {
            before = known.size() + determined.size();
            followEqualities(block.where(), ref -> true, true);
            joins.forEach(this::follow);
            items.forEach(this::followKeys);
        }
    }

    boolean determinesEveryItem() {
        return determines(items);
    }

    boolean determines(List<From.Item> some) {
        return determined.containsAll(some);
    }

    boolean determinesAll(List<Expr> expressions) {
        return expressions.stream()
                .allMatch(expr -> expr.isAmong(given) || (expr.isScalar() && known.containsAll(expr.refs())));
    }

    private void follow(From.Join join) {
        if (!join.kind().isOuter()) {
            followEqualities(join.on(), ref -> true, join.items().stream().noneMatch(optional::contains));
        } else if (join.kind() == From.Kind.FULL) {
            // The merged column of USING fixes both sides, unless a NULL on each side could pass for the other.
            List<List<Ref>> pairs =
                    join.on().stream().map(condition -> condition.expr().refs()).toList();
            if (pairs.stream()
                            .allMatch(pair -> pair.size() == 2
                                    && pair.stream()
                                            .noneMatch(ref -> ref.column().nullable())
                                    && isMergedInGiven(pair))
                    && join.on().stream()
                            .allMatch(condition -> Edges.columnsOf(condition).isPresent())) {
                pairs.forEach(known::addAll);
            }
        } else {
            // Whether there is a match at all must be fixed too.
            List<From.Item> side = (join.kind().keepsLeft() ? join.right() : join.left()).items();
            boolean fixed = join.on().stream()
                    .map(Condition::expr)
                    .allMatch(expr -> expr.isScalar()
                            && expr.refs().stream().allMatch(ref -> side.contains(ref.item()) || known.contains(ref)));
            if (fixed) {
                followEqualities(
                        join.on(),
                        ref -> side.contains(ref.item()),
                        join.items().stream()
                                .filter(item -> !side.contains(item))
                                .noneMatch(optional::contains));
            }
        }
    }

    private boolean isMergedInGiven(List<Ref> pair) {
        return given.stream()
                .anyMatch(expr -> expr.shape().matches("coalesce ?\\( #\\S+ , #\\S+ \\)")
                        && Set.copyOf(expr.refs()).equals(Set.copyOf(pair)));
    }

    private void followEqualities(List<Condition> conditions, Predicate<Ref> mayLearn, boolean constantsHold) {
        for (Condition condition : conditions) {
            if (condition instanceof Condition.Equality equality) {
                learn(equality.left(), equality.right(), mayLearn, constantsHold);
                learn(equality.right(), equality.left(), mayLearn, constantsHold);
            }
        }
    }

    private void learn(Expr from, Expr to, Predicate<Ref> mayLearn, boolean constantsHold) {
        boolean fixed =
                (constantsHold && from.has(Expr.Trait.LITERAL) && isEqualToOneValue(from.shape(), Lineage.type(to)))
                        || (from.column().filter(known::contains).isPresent()
                                && Lineage.type(from).comparesLike(Lineage.type(to)));
        to.column().filter(ref -> fixed && mayLearn.test(ref)).ifPresent(known::add);
    }

    /** Not so if the column is converted: both '1' and '01' equal 1, and several bigints equal one float. */
    private static boolean isEqualToOneValue(String literal, SqlType type) {
        if (type.kind() == SqlType.Kind.TEXT || type.kind() == SqlType.Kind.LOOSE_TEXT) {
            return literal.contains("'");
        }
        return literal.matches("\\d{1,18}(\\.\\d{1,18})?|'\\d{1,7}'") || (literal.contains("'") && !type.isNumber());
    }

    private void followKeys(From.Item item) {
        List<Ref> refs = IntStream.range(0, item.columns().size())
                .mapToObj(i -> new Ref(item, i))
                .toList();
        if (!determined.contains(item)
                && isDetermined(item, refs.stream().filter(known::contains).toList())) {
            determined.add(item);
            known.addAll(refs);
        }
    }

    private boolean isDetermined(From.Item item, List<Ref> fixed) {
        if (!item.uses().stream().map(Ref::item).filter(items::contains).allMatch(determined::contains)) {
            return false;
        }
        // One row on the left of a join has either its matches or none.
        boolean leftFixed = joins.stream()
                .anyMatch(join -> join.right().equals(item)
                        && join.kind().keepsLeft()
                        && !join.kind().keepsRight()
                        && determined.containsAll(join.left().items()));
        if (item.picked()) {
            return leftFixed;
        }
        // An outer join's missing row looks like a row whose key is NULL, but one partner never meets both.
        boolean partnersFixed = joins.stream().noneMatch(join -> join.kind() == From.Kind.FULL)
                && items.stream().allMatch(other -> other.equals(item) || determined.contains(other));
        boolean presenceFixed = !optional.contains(item)
                || leftFixed
                || partnersFixed
                || fixed.stream().anyMatch(this::showsPresence);
        return presenceFixed
                && keys.isKey(item.rel(), fixed.stream().map(Ref::index).collect(toSet()));
    }

    /** Whether the column is NULL only when its row is missing. */
    private boolean showsPresence(Ref ref) {
        return !ref.column().nullable()
                || Edges.of(block).stream().anyMatch(edge -> edge.to().equals(ref));
    }
}

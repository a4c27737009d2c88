package org.incrementaljdbc.query;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A LEFT JOIN to one item, whose ON names only columns. Such a join can be written anew over other rows. */
public record LeftJoin(From.Join join, From.Item item) {
    /** An equality in the ON, between an expression of the item alone and one without it. */
    public record Match(Expr own, Expr other) {}

    /** The join that has the item for its right side, if it is of this kind. */
    public static Optional<LeftJoin> to(From.Item item, Select block) {
        return block.joins().stream()
                .filter(join -> join.kind() == From.Kind.LEFT && join.right().equals(item))
                .map(join -> new LeftJoin(join, item))
                .filter(LeftJoin::isPlain)
                .findFirst();
    }

    /** Where the two columns of USING differ in type, the one that it gives is neither. */
    private boolean isPlain() {
        return !Lineage.isCorrelated(item.rel())
                && join.on().stream().allMatch(condition -> condition.expr().isScalar())
                && (join.using().isEmpty()
                        || (matches().size() == join.using().size()
                                && matches().stream()
                                        .allMatch(match ->
                                                Lineage.type(match.own()).equals(Lineage.type(match.other())))));
    }

    public List<Match> matches() {
        return join.on().stream()
                .flatMap(condition -> match(condition).stream())
                .toList();
    }

    public Optional<Match> match(Condition condition) {
        return condition instanceof Condition.Equality equality
                ? Stream.of(new Match(equality.left(), equality.right()), new Match(equality.right(), equality.left()))
                        .filter(match -> match.own().items().equals(Set.of(item))
                                && !match.other().items().isEmpty()
                                && !match.other().items().contains(item))
                        .findFirst()
                : Optional.empty();
    }

    /** The item's columns that the ON names. */
    public List<Ref> columnsInOn() {
        return own(join.on().stream().map(Condition::expr));
    }

    /** The item's columns that some values name, or the block's other conditions, or its subqueries. */
    public List<Ref> columnsElsewhere(Select block, List<Expr> values) {
        Stream<Condition> conditions = Stream.concat(
                block.where().stream(),
                block.joins().stream().filter(other -> !isThis(other)).flatMap(other -> other.on().stream()));
        Stream<Expr> inside =
                block.children().stream().flatMap(Rel::descendants).flatMap(rel -> rel.expressions().stream());
        return own(Stream.of(values.stream(), conditions.map(Condition::expr), inside)
                .flatMap(Function.identity()));
    }

    /** For {@link SqlWriter#body}: gives this join another kind and other conditions, and leaves any other as it is. */
    public From.Join rewrite(From.Join any, From.Kind kind, List<String> on) {
        return isThis(any)
                ? new From.Join(
                        kind,
                        join.left(),
                        item,
                        on.stream()
                                .<Condition>map(sql -> new Condition.Other(Expr.verbatim(sql)))
                                .toList(),
                        List.of())
                : any;
    }

    private boolean isThis(From.Join any) {
        return any.right().equals(item);
    }

    private List<Ref> own(Stream<Expr> expressions) {
        return expressions
                .flatMap(expr -> expr.refs().stream())
                .filter(ref -> ref.item().equals(item))
                .distinct()
                .toList();
    }
}

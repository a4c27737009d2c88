package org.incrementaljdbc.plan.scope;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * A column of a FULL JOIN that is whichever side's key is there, as {@code coalesce(a.id, b.id)} and USING make it. Only rows with
 * the same key ever meet, so each value's rows come from each item's rows with that value.
 *
 * @param columns the key in each item of the block
 */
record MergedKey(Map<From.Item, Ref> columns) {
    /** Over columns, which are written {@code #}. Parentheses around one column count too. */
    private static final Pattern COALESCE = Pattern.compile("(?<![\\w\"`.])(coalesce\\(#(,#)*\\)|\\(#\\))");

    static Optional<MergedKey> of(Select block, Expr expr) {
        if (block.joins().stream().noneMatch(join -> join.kind() == From.Kind.FULL)) {
            return Optional.empty();
        }
        List<Ref> refs = coalesced(expr);
        boolean isOneOfEach = refs.size() == block.items().size()
                && expr.items().containsAll(block.items())
                && refs.stream()
                        .allMatch(ref -> ref.item().uses().isEmpty()
                                && !ref.item().picked()
                                && ref.column()
                                        .type()
                                        .comparesLike(refs.get(0).column().type()));
        return isOneOfEach && block.joins().stream().allMatch(join -> equates(join, refs))
                ? Optional.of(new MergedKey(refs.stream().collect(toMap(Ref::item, ref -> ref))))
                : Optional.empty();
    }

    Ref in(From.Item item) {
        return requireNonNull(columns.get(item));
    }

    private static boolean equates(From.Join join, List<Ref> key) {
        Set<Set<Ref>> sides = Stream.of(join.left(), join.right())
                .map(side -> key.stream()
                        .filter(ref -> side.items().contains(ref.item()))
                        .collect(toSet()))
                .collect(toSet());
        return join.on().stream()
                .anyMatch(condition -> condition instanceof Condition.Equality equality
                        && sides.equals(Stream.of(equality.left(), equality.right())
                                .map(side -> Set.copyOf(coalesced(side)))
                                .collect(toSet())));
    }

    /** The columns of an expression that is the first of them that is not NULL. Any other expression has none. */
    private static List<Ref> coalesced(Expr expr) {
        String shape = SqlWriter.unparenthesised(
                        expr.isScalar() ? expr : Expr.verbatim(""),
                        ref -> "#" + expr.refs().indexOf(ref))
                .replaceAll("\\s", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("casewhen(#\\d+)isnotnullthen\\1else(#\\d+)end", "coalesce($1,$2)")
                .replaceAll("#\\d+", "#");
        for (String last = "";
                !shape.equals(last);
                shape = COALESCE.matcher(shape).replaceAll("#")) {
            last = shape;
        }
        return shape.equals("#") ? expr.refs() : List.of();
    }
}

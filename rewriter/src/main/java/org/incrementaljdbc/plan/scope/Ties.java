package org.incrementaljdbc.plan.scope;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Ordering;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Tokens;

/** Finds what lets a query give other rows from the same sources, such as {@code ORDER BY score LIMIT 3} where scores repeat. */
public record Ties(LexicalRules rules) {

    private static final Set<String> WINDOWS =
            Set.of("row_number", "ntile", "lag", "lead", "first_value", "last_value", "nth_value");

    private static final Set<String> AGGREGATES = Set.of("""
            any_value arbitrary first last array_agg list collect_list collect_set string_agg group_concat listagg xmlagg
            json_agg jsonb_agg json_arrayagg json_group_array json_object_agg jsonb_object_agg json_objectagg
            json_group_object map_agg mode""".split("\\s+"));

    /** These take their first argument from the row where the second is greatest or least. */
    private static final Set<String> BY_EXTREME = Set.of("arg_max", "arg_min", "argmax", "argmin", "max_by", "min_by");

    /** The first construct that picks by an order which is not known to be unique. */
    public Optional<String> in(Rel root) {
        return root.descendants().flatMap(this::of).findFirst();
    }

    private Stream<String> of(Rel rel) {
        if (rel instanceof Rel.Opaque opaque) {
            return named(Tokens.of(opaque.text(), rules));
        }
        return rel instanceof Select block
                ? Stream.of(picks(block), windows(block), aggregates(block)).flatMap(found -> found)
                : Stream.empty();
    }

    /** Of a query that could not be read, only the words are known. */
    private static Stream<String> named(Tokens text) {
        return IntStream.range(0, text.size()).boxed().flatMap(i -> {
            String word = text.get(i).lower();
            boolean picks = WINDOWS.contains(word) || AGGREGATES.contains(word) || BY_EXTREME.contains(word);
            return Stream.ofNullable(
                    picks && text.get(i + 1).is("(")
                            ? word + "()"
                            : text.get(i).is("limit") || text.get(i).is("fetch")
                                    ? "LIMIT"
                                    : text.hasAt(i, "distinct", "on") ? "DISTINCT ON" : null);
        });
    }

    private static Stream<String> picks(Select block) {
        List<Expr> order =
                block.ordering().keys().stream().map(Ordering.Key::expr).toList();
        if (!block.distinctOn().isEmpty() && !settlesOutput(block, both(block.distinctOn(), order))) {
            return Stream.of("DISTINCT ON");
        }
        boolean oneForEachKey = !block.distinctOn().isEmpty()
                && new Closure(block, order, Keys.OF_CATALOG).determinesAll(block.distinctOn());
        return block.isLimited() && !oneForEachKey && !settlesOutput(block, order)
                ? Stream.of("LIMIT")
                : Stream.empty();
    }

    private static Stream<String> windows(Select block) {
        return Stream.of(block.head(), block.tail())
                .flatMap(expr -> OrderedCalls.windows(expr, block.clauses().windowing()).stream())
                .filter(call ->
                        WINDOWS.contains(call.function()) || AGGREGATES.contains(call.function()) || call.countsRows())
                .filter(call -> !settlesRows(block, call.keys()))
                .map(call -> call.function() + "() OVER");
    }

    private static Stream<String> aggregates(Select block) {
        List<Expr> group = block.groupKeys() == null ? List.of() : block.groupKeys();
        return block.aggregates().stream()
                .filter(call -> AGGREGATES.contains(call.function()) || BY_EXTREME.contains(call.function()))
                .filter(call -> {
                    List<Expr> order = BY_EXTREME.contains(call.function())
                            ? call.arguments().stream().skip(1).toList()
                            : OrderedCalls.orderOf(call);
                    Closure known = new Closure(block, both(group, order), Keys.OF_CATALOG);
                    return !known.determinesEveryItem() && !known.determinesAll(call.arguments());
                })
                .map(call -> call.function() + "()");
    }

    /** Whether rows that tie on the keys look alike. */
    private static boolean settlesOutput(Select block, List<Expr> keys) {
        return settlesRows(block, keys) || new Closure(block, keys, Keys.OF_CATALOG).determinesAll(block.outputs());
    }

    /** Whether no two of the block's rows, or groups, tie on the keys. */
    private static boolean settlesRows(Select block, List<Expr> keys) {
        Closure known = new Closure(block, keys, Keys.OF_CATALOG);
        List<Expr> group = block.groupKeys();
        return group == null ? known.determinesEveryItem() : known.determinesAll(group);
    }

    private static List<Expr> both(List<Expr> one, List<Expr> other) {
        return Stream.concat(one.stream(), other.stream()).toList();
    }
}

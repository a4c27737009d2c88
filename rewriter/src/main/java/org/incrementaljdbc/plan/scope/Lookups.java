package org.incrementaljdbc.plan.scope;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** The columns and expressions by which a partial recompute looks up each source's rows. A mirror is indexed on them. */
public final class Lookups {
    /** An index computes its expression for every row, those that the query filters out too, and never again. */
    private static final Pattern NEVER_FAILS = Pattern.compile(
            "(?: ?(?:#\\S+|'\\w*'|[(),]|::|[%/] [1-9]\\d*|(?:cast|as|date|date_trunc|date_part|extract|year|month|day|hour|from|lower|upper|trim|coalesce)\\b))*+");

    private final LexicalRules rules;
    private final TableName source;
    private final Set<List<String>> lookups = new LinkedHashSet<>();

    private Lookups(LexicalRules rules, TableName source) {
        this.rules = rules;
        this.source = source;
    }

    /** Each is a list of quoted columns and parenthesised expressions. */
    public static List<List<String>> of(Rel root, List<Integer> scope, TableName source, LexicalRules rules) {
        Lookups found = new Lookups(rules, source);
        found.add(scope.stream().flatMap(column -> found.keys(root, column).stream()));
        for (Select block : Lineage.blocks(root)) {
            block.windows()
                    .forEach(partition -> found.add(partition.stream().flatMap(key -> found.keys(key).stream())));
            // The equalities between two items make one lookup in each.
            Map<List<From.Item>, List<String>> byPair = new LinkedHashMap<>();
            for (Condition condition : Stream.concat(block.joinConditions().stream(), block.where().stream())
                    .toList()) {
                if (condition instanceof Condition.Equality equality) {
                    found.pair(equality.left(), equality.right(), byPair);
                    found.pair(equality.right(), equality.left(), byPair);
                } else if (condition instanceof Condition.Membership in) {
                    found.add(found.keys(in.value()).stream());
                    found.add(found.keys(in.subquery(), 0).stream());
                }
            }
            byPair.values().forEach(keys -> found.add(keys.stream()));
        }
        return List.copyOf(found.lookups);
    }

    private void pair(Expr side, Expr other, Map<List<From.Item>, List<String>> byPair) {
        if (side.items().size() == 1
                && !other.items().isEmpty()
                && !other.items().equals(side.items())) {
            List<From.Item> items =
                    Stream.concat(side.items().stream(), other.items().stream()).toList();
            byPair.computeIfAbsent(items, any -> new ArrayList<>()).addAll(keys(side));
        }
    }

    private void add(Stream<String> keys) {
        List<String> lookup = keys.distinct().toList();
        if (!lookup.isEmpty()) {
            lookups.add(lookup);
        }
    }

    private List<String> keys(Rel rel, int column) {
        if (rel instanceof Rel.Scan scan) {
            return scan.name().equals(source)
                    ? List.of(rules.quote(scan.columns().get(column).name()))
                    : List.of();
        }
        return rel instanceof Select select
                ? keys(select.outputs().get(column))
                : rel instanceof Rel.TableFunction
                        ? List.of()
                        : rel.children().stream()
                                .flatMap(branch -> keys(branch, column).stream())
                                .toList();
    }

    private List<String> keys(Expr expr) {
        Optional<Ref> column = expr.column();
        if (column.isPresent()) {
            return keys(column.get().item().rel(), column.get().index());
        }
        Function<Ref, List<String>> inputs = ref -> keys(ref.item().rel(), ref.index());
        boolean ofOneRow = expr.isScalar()
                && NEVER_FAILS.matcher(expr.shape()).matches()
                && expr.items().size() == 1
                && expr.refs().stream().allMatch(ref -> inputs.apply(ref).size() == 1);
        return ofOneRow
                ? List.of(SqlWriter.scalar(expr, ref -> inputs.apply(ref).get(0)))
                : List.of();
    }
}

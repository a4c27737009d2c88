package org.incrementaljdbc.query;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/** The names that an expression can use at one place in a query. */
record Scope(
        LexicalRules rules, @Nullable Scope outer, List<From.Item> items, List<Named> columns, List<Named> aliases) {
    record Named(Name name, Expr expr) {}

    /** What the first {@code length} parts of a dotted name stand for. The rest select fields of it. */
    record Match(Expr expr, int length) {}

    static Scope empty(LexicalRules rules, @Nullable Scope outer) {
        return new Scope(rules, outer, List.of(), List.of(), List.of());
    }

    Scope with(List<From.Item> items, List<Named> columns) {
        return new Scope(rules, outer, items, columns, List.of());
    }

    Scope withAliases(List<Named> aliases) {
        return new Scope(rules, outer, items, columns, List.copyOf(aliases));
    }

    List<Named> columnsOf(From.Item item) {
        return IntStream.range(0, item.columns().size())
                .mapToObj(index -> {
                    Name name = item.columns().get(index).name();
                    return new Named(
                            name, Expr.of(new Ref(item, index), rules.quote(item.alias()) + "." + rules.quote(name)));
                })
                .toList();
    }

    Optional<From.Item> item(Name alias) {
        return items.stream().filter(item -> rules.same(item.alias(), alias)).findFirst();
    }

    Optional<Expr> find(List<Named> among, Name name) {
        return among.stream()
                .filter(named -> rules.same(named.name(), name))
                .map(Named::expr)
                .findFirst();
    }

    boolean knows(Name name) {
        return find(columns, name).isPresent()
                || find(aliases, name).isPresent()
                || item(name).isPresent()
                || (outer != null && outer.knows(name));
    }

    /** The innermost column or alias that the name can mean. */
    Optional<Match> resolve(List<Name> parts) {
        // A schema or catalog may stand before the table's name.
        for (int table = Math.min(parts.size() - 2, 2); table >= 0; table--) {
            Name column = parts.get(table + 1);
            int length = table + 2;
            Optional<Match> match = item(parts.get(table))
                    .flatMap(item -> find(columnsOf(item), column))
                    .map(expr -> new Match(expr, length));
            if (match.isPresent()) {
                return match;
            }
        }
        return find(columns, parts.get(0))
                .or(() -> parts.size() == 1 ? find(aliases, parts.get(0)) : Optional.empty())
                .or(() -> item(parts.get(0))
                        .filter(item -> parts.size() == 1
                                && item.rel() instanceof Rel.TableFunction function
                                && function.isScalar())
                        .map(item -> columnsOf(item).get(0).expr()))
                .map(expr -> new Match(expr, 1))
                .or(() -> outer == null ? Optional.empty() : outer.resolve(parts));
    }

    /** The row of an item as one value. */
    Optional<Expr> wholeRow(Name alias) {
        return item(alias)
                .map(item -> Expr.concat(
                                columnsOf(item).stream().map(Named::expr).toList())
                        .with(Expr.Trait.WHOLE_ROW))
                .or(() -> outer == null ? Optional.empty() : outer.wholeRow(alias));
    }
}

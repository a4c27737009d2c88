package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Expr.Trait;
import org.incrementaljdbc.query.Scope.Named;
import org.incrementaljdbc.syntax.Cursor;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Reads one SELECT block. */
final class SelectReader {
    private static final Set<String> SORT_WORDS = Set.of("asc", "desc", "nulls", "using");

    private static final Set<String> LIMIT_WORDS =
            Set.of("all", "null", "first", "next", "row", "rows", "only", "with", "ties", "percent");

    private final QueryReader queries;
    private final Grammar grammar;
    private final Clauses clauses;
    private final ExprReader expressions;
    private final List<Expr> groupText = new ArrayList<>();
    private final List<Expr> havingText = new ArrayList<>();
    private final List<Expr> windowText = new ArrayList<>();
    private final List<Expr> orderText = new ArrayList<>();
    private final List<Ordering.Key> order = new ArrayList<>();
    private final List<String> limit = new ArrayList<>();
    private final List<List<Expr>> firstOf = new ArrayList<>();
    private final List<Condition> having = new ArrayList<>();
    private final List<Expr> commonKeys = new ArrayList<>();
    private @Nullable List<Expr> groupKeys;
    private boolean usesPositions;
    private boolean hasSets;

    SelectReader(QueryReader queries, Tokens block) {
        this.queries = queries;
        grammar = queries.analysis().grammar();
        clauses = new Clauses(block, grammar);
        expressions = new ExprReader(queries, clauses.namedWindows());
    }

    Select read(@Nullable Scope outer) {
        Scope empty = Scope.empty(grammar.rules(), outer);
        Optional<FromReader.Part> from = clauses.get("from").map(new FromReader(queries, expressions, empty)::read);
        Scope inputs = from.map(FromReader.Part::scope).orElse(empty);

        Cursor start = new Cursor(clauses.get("select").orElseThrow());
        Tokens distinctOn = start.accept("distinct", "on") ? start.parenthesised() : null;
        boolean distinct = distinctOn == null && !start.accept("all") && start.accept("distinct");
        SelectList list = new SelectList(start.rest(), inputs, expressions, grammar);
        Scope scope = grammar.aliasesEverywhere() ? inputs.withAliases(list.aliases()) : inputs;

        List<Expr> head = new ArrayList<>(List.of(Expr.verbatim(distinct ? "SELECT DISTINCT " : "SELECT ")));
        List<List<Expr>> windows = new ArrayList<>();
        if (distinctOn != null) {
            head.add(Expr.verbatim("DISTINCT ON ("));
            windows.add(keys(distinctOn, list, scope, true, head));
            head.add(Expr.verbatim(") "));
            firstOf.addAll(windows);
        }
        head.add(list.text());
        List<Condition> where = clauses.get("where")
                .map(tokens -> ConditionReader.read(tokens, scope, expressions))
                .orElse(List.of());
        clauses.keywords()
                .forEach(keyword -> tailClause(keyword, clauses.get(keyword).orElseThrow(), list, scope));
        windows.addAll(expressions.windows());

        Expr headText = Expr.concat(head);
        if (!limit.isEmpty()) {
            orderText.add(Expr.verbatim("\n" + String.join("\n", limit)));
        }
        Tail tail = new Tail(
                Expr.concat(groupText),
                hasSets,
                List.copyOf(commonKeys),
                Expr.concat(havingText),
                Expr.concat(windowText),
                Expr.concat(orderText));
        if (groupKeys == null
                && (headText.has(Trait.AGGREGATE)
                        || tail.text().has(Trait.AGGREGATE)
                        || clauses.get("having").isPresent())) {
            groupKeys = List.of();
        }
        From tree = from.map(FromReader.Part::from).orElse(null);
        return new Select(
                list.outputs().stream()
                        .map(output -> new Column(
                                output.name(),
                                Lineage.type(output.expr()),
                                hasSets || Select.mayBeNull(output.expr(), tree)))
                        .toList(),
                list.outputs().stream().map(Named::expr).toList(),
                distinct || usesPositions ? Set.of() : list.starred(),
                headText,
                tree,
                where,
                tail,
                groupKeys,
                having,
                windows,
                firstOf,
                distinct,
                distinctOn == null ? List.of() : windows.get(0),
                new Ordering(List.copyOf(order), String.join(" ", limit)));
    }

    private void tailClause(String keyword, Tokens clause, SelectList list, Scope scope) {
        String upper = keyword.toUpperCase(Locale.ROOT);
        switch (keyword) {
            case "select", "from", "where" -> {}
            case "group" -> groupBy(clause, list, scope);
            case "order" -> orderBy(clause, list, scope);
            case "having", "qualify" ->
                filter(
                        upper,
                        ConditionReader.read(
                                clause,
                                grammar.groupsLoosely() ? scope.withAliases(list.aliases()) : scope,
                                expressions));
            case "window" -> namedWindows(clause, scope);
            case "limit", "offset", "fetch" -> {
                if (clause.stream().anyMatch(token -> token.isName() && !token.isAny(LIMIT_WORDS))) {
                    throw new Unreadable("a LIMIT that is not a number");
                }
                limit.add(upper + " " + clause.text());
            }
            default -> throw new Unreadable(upper + " " + clause.text());
        }
    }

    private void orderBy(Tokens clause, SelectList list, Scope scope) {
        orderText.add(Expr.verbatim("\nORDER BY "));
        List<Expr> keys = keys(clause, list, scope.withAliases(list.aliases()), true, orderText);
        if (Stream.of("limit", "offset", "fetch")
                .anyMatch(keyword -> clauses.get(keyword).isPresent())) {
            keys.stream()
                    .filter(key -> list.outputs().stream()
                            .noneMatch(output -> output.expr().shape().equals(key.shape())))
                    .forEach(key -> requireOneMeaning(key, list, scope));
        }
        List<Expr> outputs = list.outputs().stream().map(Named::expr).toList();
        List<String> shapes = outputs.stream().map(Expr::shape).toList();
        for (int i = 0; i < keys.size(); i++) {
            Tokens item = clause.items().get(i);
            String direction = direction(item);
            if (isAll(key(item))) {
                IntStream.range(0, outputs.size())
                        .forEach(output -> order.add(new Ordering.Key(outputs.get(output), direction, output)));
            } else {
                order.add(new Ordering.Key(
                        keys.get(i), direction, shapes.indexOf(keys.get(i).shape())));
            }
        }
    }

    /** Inside a sort key's expression, some engines take a name for the output and others for the column. */
    private static void requireOneMeaning(Expr key, SelectList list, Scope scope) {
        for (Expr.Piece piece : key.pieces()) {
            if (piece instanceof Expr.Reference column
                    && Tokens.of(column.written(), scope.rules()).size() == 1
                    && scope.find(list.aliases(), column.ref().column().name())
                            .filter(output -> !output.column().equals(Optional.of(column.ref())))
                            .isPresent()) {
                throw new Unreadable(column.written() + " in ORDER BY, which is both an output and a column");
            }
        }
    }

    private static Tokens key(Tokens item) {
        return item.slice(0, item.find(i -> i > 0 && Names.isKeyword(item, i, SORT_WORDS)));
    }

    private static String direction(Tokens item) {
        Tokens direction = item.from(key(item).size());
        return direction.isEmpty() ? "" : " " + direction.text();
    }

    private static boolean startsSets(Tokens tokens, int index) {
        return tokens.hasAt(index, "rollup", "(")
                || tokens.hasAt(index, "cube", "(")
                || tokens.hasAt(index, "grouping", "sets", "(")
                || tokens.hasAt(index, "with", "rollup")
                || tokens.hasAt(index, "with", "cube");
    }

    /** A list in a GROUP BY that has grouping sets, at any depth. */
    private void sets(Tokens elements, SelectList list, Scope scope, List<Expr> keys, boolean areCommon) {
        String separator = "";
        for (Tokens element : elements.items()) {
            groupText.add(Expr.verbatim(separator));
            separator = ", ";
            int sets = element.find(i -> startsSets(element, i));
            if (sets > 0 && sets < element.size()) {
                // As in "a WITH ROLLUP", or Spark's "a GROUPING SETS (…)".
                sets(element.slice(0, sets), list, scope, keys, false);
                groupText.add(Expr.verbatim(" "));
                sets(element.from(sets), list, scope, keys, false);
            } else if (sets == 0 && element.get(0).is("with")) {
                groupText.add(Expr.verbatim(element.text()));
            } else if (sets == 0 || (element.isParenthesised() && !Names.isSubquery(element, 0))) {
                int open = element.find(i -> element.get(i).is("("));
                groupText.add(Expr.verbatim(element.slice(0, open + 1).text()));
                sets(element.inside(open), list, scope, keys, false);
                groupText.add(Expr.verbatim(")"));
            } else {
                List<Expr> read = keys(element, list, scope, false, groupText);
                commonKeys.addAll(areCommon ? read : List.of());
                read.stream().filter(key -> !key.isAmong(keys)).forEach(keys::add);
            }
        }
    }

    private void groupBy(Tokens clause, SelectList list, Scope scope) {
        groupText.add(Expr.verbatim("\nGROUP BY "));
        hasSets = clause.contains(i -> startsSets(clause, i));
        if (hasSets) {
            boolean distinct = clause.get(0).is("distinct");
            groupText.add(Expr.verbatim(distinct ? "DISTINCT " : ""));
            groupKeys = new ArrayList<>();
            Tokens elements = clause.from(distinct ? 1 : 0);
            // A trailing WITH ROLLUP or GROUPING SETS applies to all the keys before it.
            boolean hasSuffix = elements.items().stream()
                    .anyMatch(element -> element.contains(i -> i > 0 && startsSets(element, i)));
            sets(elements, list, scope, groupKeys, !hasSuffix);
        } else if (isAll(clause)) {
            groupText.add(Expr.verbatim("ALL"));
            usesPositions = true;
            List<Expr> rest = list.outputs().stream()
                    .map(Named::expr)
                    .filter(expr -> !expr.has(Trait.AGGREGATE) && !expr.has(Trait.WINDOW))
                    .toList();
            groupKeys = rest.stream()
                    .filter(expr -> !expr.refs().isEmpty() || expr.has(Trait.SUBQUERY))
                    .toList();
        } else {
            groupKeys = keys(
                    clause.isParenthesised() && !Names.isSubquery(clause, 0) ? clause.inside(0) : clause,
                    list,
                    scope,
                    grammar.shadowsOddly(),
                    groupText);
            if (groupKeys.isEmpty()) {
                groupText.add(Expr.verbatim("()"));
            }
        }
    }

    private static boolean isAll(Tokens clause) {
        return clause.size() == 1 && clause.get(0).isAny(Set.of("all", "*"));
    }

    /** A list of grouping or sorting keys, each of which may name an output by alias or position. */
    private List<Expr> keys(Tokens clause, SelectList list, Scope scope, boolean outputsFirst, List<Expr> text) {
        List<Expr> keys = new ArrayList<>();
        String separator = "";
        for (Tokens item : clause.items()) {
            Tokens key = key(item);
            Optional<Expr> output = output(Names.bare(key), list, scope, outputsFirst);
            Expr expr = output.orElseGet(() -> isAll(key) ? Expr.verbatim("ALL") : expressions.read(key, scope));
            Expr written = output.isEmpty()
                    ? expr
                    : new Expr(List.of(new Expr.Shorthand(key.text(), expr)), expr.shape(), expr.traits());

            text.addAll(List.of(Expr.verbatim(separator), written, Expr.verbatim(direction(item))));
            separator = ", ";
            usesPositions |= isAll(key);
            keys.add(expr);
        }
        return keys;
    }

    private Optional<Expr> output(Tokens key, SelectList list, Scope scope, boolean outputsFirst) {
        if (key.size() == 1
                && key.get(0).kind() == Token.Kind.NUMBER
                && !key.get(0).text().contains(".")) {
            if (!key.get(0).text().matches("\\d{1,4}")) {
                throw new Unreadable("the position " + key.text());
            }
            usesPositions = true;
            return list.outputs().stream()
                    .skip(Math.max(0, Integer.parseInt(key.text()) - 1))
                    .map(Named::expr)
                    .findFirst();
        }
        if (key.size() == 1
                && key.get(0).isName()
                && (outputsFirst || scope.find(scope.columns(), key.name(0)).isEmpty())) {
            return scope.find(list.outputs(), key.name(0));
        }
        return Optional.empty();
    }

    private void filter(String keyword, List<Condition> conditions) {
        having.addAll(conditions);
        String separator = "\n" + keyword + " (";
        for (Condition condition : conditions) {
            (keyword.equals("HAVING") ? havingText : windowText)
                    .addAll(List.of(Expr.verbatim(separator), condition.expr(), Expr.verbatim(")")));
            separator = " AND (";
            if (keyword.equals("QUALIFY")
                    && condition instanceof Condition.Equality equality
                    && equality.right().has(Trait.LITERAL)) {
                expressions.numbering(equality.left()).ifPresent(firstOf::add);
            }
        }
    }

    private void namedWindows(Tokens clause, Scope scope) {
        String separator = "\nWINDOW ";
        for (Tokens window : clause.items()) {
            // JSqlParser reads a window only as part of a call, so one is put before it and taken off again.
            Expr call = expressions.read(Tokens.of("rank()OVER" + window.from(2).text(), grammar.rules()), scope);
            Expr specification = new Expr(call.pieces().subList(4, call.pieces().size()), call.shape(), call.traits());
            windowText.addAll(List.of(Expr.verbatim(separator + window.get(0).text() + " AS "), specification));
            separator = ", ";
        }
    }
}

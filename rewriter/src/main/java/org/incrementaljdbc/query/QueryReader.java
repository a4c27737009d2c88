package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.syntax.Cursor;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Reads a query into a tree, writing out each CTE and view where it is used. */
final class QueryReader {
    private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except");

    /** Its reader knows the CTEs before it. {@code earlier} is what its name stands for inside its own body. */
    private record Cte(
            Name name,
            List<Name> columns,
            Tokens body,
            QueryReader reader,
            boolean isRecursive,
            Rel.@Nullable EarlierRows earlier) {}

    private final Analysis analysis;
    private final List<Cte> ctes;
    private final @Nullable TableName view;

    QueryReader(Analysis analysis) {
        this(analysis, List.of(), null);
    }

    private QueryReader(Analysis analysis, List<Cte> ctes, @Nullable TableName view) {
        this.analysis = analysis;
        this.ctes = ctes;
        this.view = view;
    }

    Analysis analysis() {
        return analysis;
    }

    /** A whole statement or view. */
    Rel read(Tokens text) {
        analysis.functions().learn(text);
        if (text.stream().anyMatch(token -> token.kind() == Token.Kind.CODE_COMMENT)) {
            throw new Unreadable("a comment that the engine runs");
        }
        return query(text, null, view != null);
    }

    Rel subquery(Tokens tokens, @Nullable Scope outer) {
        return query(tokens, outer, true);
    }

    /** The order of a nested query's rows can show in an array or an aggregate around it. */
    private Rel query(Tokens tokens, @Nullable Scope outer, boolean nested) {
        if (tokens.get(0).is("with")) {
            return with(new Cursor(tokens.from(1)), outer, nested);
        }
        if (tokens.contains(i -> Names.isKeyword(tokens, i, SET_OPERATORS))) {
            return union(tokens, outer, nested);
        }
        if (tokens.get(0).is("(")) {
            Tokens trailing = tokens.from(tokens.after(0));
            if (hasLimit(trailing) && !trailing.get(0).is("order")) {
                // The limit counts rows in the order that is given inside the parentheses.
                if (hasLimit(tokens.inside(0))) {
                    throw new Unreadable("a LIMIT of a LIMIT");
                }
                return query(Tokens.of(tokens.inside(0).text() + " " + trailing.text(), tokens.rules()), outer, nested);
            } else if (hasLimit(trailing) || !order(trailing, nested).isEmpty()) {
                return ordered(tokens.inside(0), trailing, outer);
            }
            return query(tokens.inside(0), outer, nested);
        }
        if (tokens.get(0).is("values")) {
            return values(tokens);
        }
        if (!tokens.get(0).is("select")) {
            throw Unreadable.syntax(tokens);
        }
        return new SelectReader(this, tokens).read(outer);
    }

    private Rel with(Cursor cursor, @Nullable Scope outer, boolean nested) {
        boolean mayRecur = cursor.accept("recursive");
        List<Tokens> bodies = new ArrayList<>();
        QueryReader reader = this;
        do {
            Name name = cursor.name();
            List<Name> columns = cursor.sees("(") ? cursor.names() : List.of();
            cursor.expect("as");
            cursor.accept("not");
            cursor.accept("materialized");
            if (mayRecur && bodies.stream().anyMatch(before -> readsFrom(before, name))) {
                throw new Unreadable("recursion (WITH RECURSIVE) that names " + name + " before it is defined");
            }
            if (analysis.grammar().shadowsOddly()
                    && analysis.catalog().relation(new TableName(List.of(name))).isPresent()) {
                throw new Unreadable("a CTE with the name of a table, " + name);
            }
            Tokens body = cursor.parenthesised();
            bodies.add(body);
            reader = reader.knowing(new Cte(name, columns, body, reader, mayRecur && readsFrom(body, name), null));
        } while (cursor.accept(","));
        return reader.query(cursor.rest(), outer, nested);
    }

    private QueryReader knowing(Cte cte) {
        return new QueryReader(
                analysis, Stream.concat(Stream.of(cte), ctes.stream()).toList(), view);
    }

    /** Whether the name stands anywhere in a query where a table's may. */
    private static boolean readsFrom(Tokens query, Name name) {
        return IntStream.range(0, query.size())
                .anyMatch(i -> query.get(i).isName()
                        && query.rules().same(query.name(i), name)
                        && !query.get(i - 1).isAny(Set.of("as", "select"))
                        && !query.get(i - 1).is(".")
                        && !query.get(i + 1).is("."));
    }

    /** The first branch of a recursive CTE gives the names and types under which the others read it. */
    private Rel recursive(Cte cte) {
        Tokens body = cte.body();
        Tokens first = body.slice(0, body.find(i -> Names.isKeyword(body, i, SET_OPERATORS)));
        if (first.size() == body.size()) {
            throw new Unreadable("recursion (WITH RECURSIVE) with no UNION");
        }
        List<Column> columns = derived(first, null, cte.name(), cte.columns()).columns().stream()
                .map(column -> new Column(column.name(), column.type(), true))
                .toList();
        Rel.EarlierRows earlier = new Rel.EarlierRows(cte.name(), columns);
        Rel rows = knowing(new Cte(cte.name(), List.of(), body, this, true, earlier))
                .subquery(body, null);
        if (!(rows instanceof Rel.Union union)
                || Lineage.readsEarlierRows(union.branches().get(0))) {
            throw new Unreadable("recursion (WITH RECURSIVE) that is not a plain UNION");
        }
        return new Rel.Recursive(cte.name(), rows, columns);
    }

    private Rel union(Tokens tokens, @Nullable Scope outer, boolean nested) {
        int end = tokens.find(
                i -> tokens.hasAt(i, "order", "by") || Names.isKeyword(tokens, i, Set.of("limit", "offset", "fetch")));
        if (hasLimit(tokens.from(end))) {
            return ordered(tokens.slice(0, end), tokens.from(end), outer);
        }
        String order = order(tokens.from(end), nested);
        Cursor cursor = new Cursor(tokens.slice(0, end));
        List<Rel> branches = new ArrayList<>();
        List<String> operators = new ArrayList<>();
        while (true) {
            Tokens rest = cursor.rest();
            branches.add(analysis.typed(
                    subquery(cursor.take(rest.find(i -> Names.isKeyword(rest, i, SET_OPERATORS))), outer)));
            if (cursor.atEnd()) {
                break;
            }
            operators.add(cursor.next().text().toUpperCase(Locale.ROOT) + (cursor.accept("all") ? " ALL" : ""));
            cursor.accept("distinct");
        }
        List<Column> first = branches.get(0).columns();
        List<Column> columns = IntStream.range(0, first.size())
                .mapToObj(i -> new Column(
                        first.get(i).name(),
                        branches.stream()
                                        .allMatch(branch -> branch.columns()
                                                .get(i)
                                                .type()
                                                .equals(first.get(i).type()))
                                ? first.get(i).type()
                                : SqlType.UNKNOWN,
                        branches.stream()
                                .anyMatch(branch -> branch.columns().get(i).nullable())))
                .toList();
        return analysis.typed(new Rel.Union(branches, operators, order, columns));
    }

    private static boolean hasLimit(Tokens tokens) {
        return tokens.contains(i -> Names.isKeyword(tokens, i, Set.of("limit", "offset", "fetch")));
    }

    /** Only a block has an {@link Ordering}, so any other query with one is put inside a block. */
    private Rel ordered(Tokens query, Tokens trailing, @Nullable Scope outer) {
        return subquery(
                Tokens.of("SELECT * FROM (" + query.text() + ") AS _ordered " + trailing.text(), query.rules()), outer);
    }

    /** An ORDER BY after a union or a parenthesis names only outputs. The outermost one changes no row, so it is dropped. */
    private static String order(Tokens trailing, boolean nested) {

        if (!trailing.isEmpty()
                && (!trailing.hasAt(0, "order", "by")
                        || (nested && trailing.stream().anyMatch(token -> token.is("select"))))) {
            throw Unreadable.syntax(trailing);
        }
        return nested ? trailing.text() : "";
    }

    private Rel values(Tokens tokens) {
        ExprReader expressions = new ExprReader(this, Map.of());
        for (Tokens row : tokens.from(1).items()) {
            Expr constants = expressions.read(row, Scope.empty(tokens.rules(), null));
            if (constants.has(Expr.Trait.SUBQUERY)) {
                throw new Unreadable("a subquery in VALUES");
            }
            constants.clocks().forEach(clock -> analysis.hinder(clock.text() + " in VALUES"));
        }
        return new Rel.Values(tokens.text(), analysis.catalog().describe(tokens.text()));
    }

    From.Item derived(Tokens query, @Nullable Scope outer, Name alias, List<Name> renames) {
        return item(analysis.typed(subquery(query, outer)), alias, renames);
    }

    /** A CTE, view or table. */
    From.Item named(TableName name, Name alias, List<Name> renames) {
        LexicalRules rules = analysis.grammar().rules();
        for (Cte cte : ctes) {
            if (name.parts().size() == 1 && rules.same(cte.name(), name.name())) {
                analysis.noteCte(cte.name(), alias);
                if (cte.isRecursive()) {
                    Rel.EarlierRows earlier = cte.earlier();
                    if (earlier != null && !renames.isEmpty()) {
                        throw new Unreadable("recursion (WITH RECURSIVE) that renames its own columns");
                    }
                    return item(earlier == null ? cte.reader().recursive(cte) : earlier, alias, renames);
                }
                return cte.reader().derived(cte.body(), null, alias, overlay(renames, cte.columns()));
            }
        }
        Optional<Relation> sibling =
                view != null && name.parts().size() == 1 && analysis.grammar().viewsBindLate()
                        ? analysis.catalog().relation(view.sibling(name.name()))
                        : Optional.empty();
        Relation relation = sibling.or(() -> analysis.catalog().relation(name))
                .orElseThrow(() -> new Unreadable(name + ", which is not a table or view"));
        if (relation.columns().isEmpty()) {
            throw new Unreadable(name + ", which has no columns");
        }
        Rel.Scan scan = new Rel.Scan(relation, alias);
        String viewText = analysis.textToExpand(scan);
        if (viewText == null) {
            return item(scan, alias, renames);
        }
        Rel body =
                analysis.typed(new QueryReader(analysis, List.of(), relation.name()).read(Tokens.of(viewText, rules)));
        List<Name> names = Column.names(relation.columns());
        return item(body, alias, names.equals(Column.names(body.columns())) ? renames : overlay(renames, names));
    }

    private static List<Name> overlay(List<Name> first, List<Name> others) {
        return Stream.concat(first.stream(), others.stream().skip(first.size())).toList();
    }

    From.Item item(Rel rel, Name alias, List<Name> renames) {
        List<Name> names = overlay(renames, Column.names(rel.columns()));
        if (names.size() != rel.columns().size()
                || names.stream()
                                .map(analysis.grammar().rules()::canonical)
                                .distinct()
                                .count()
                        < names.size()) {
            throw new Unreadable("two columns of one name in " + alias);
        }
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(i -> rel.columns().get(i).named(names.get(i)))
                .toList();
        return new From.Item(
                analysis.nextId(), rel, alias, columns, !renames.isEmpty(), false, Lineage.outerRefs(rel), false);
    }
}

package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.incrementaljdbc.query.Scope.Named;
import org.incrementaljdbc.syntax.Cursor;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Reads a FROM clause. It is strict: a word that it does not know is never taken for an alias if it could be a join. */
final class FromReader {
    private static final Set<String> JOIN_WORDS = Set.of("join", "inner", "left", "right", "full", "cross", "natural");
    private static final Set<String> OTHER_WORDS = Set.of(
            "anti",
            "semi",
            "asof",
            "positional",
            "lateral",
            "tablesample",
            "pivot",
            "unpivot",
            "only",
            "straight_join",
            "partition",
            "at",
            "for",
            "with",
            "unnest",
            "rows");

    /** A part of the clause and the names that it brings. */
    record Part(From from, Scope scope) {}

    private final QueryReader queries;
    private final ExprReader expressions;
    private final Scope empty;

    FromReader(QueryReader queries, ExprReader expressions, Scope empty) {
        this.queries = queries;
        this.expressions = expressions;
        this.empty = empty;
    }

    Part read(Tokens clause) {
        Part whole = clause.items().stream()
                .map(this::joins)
                .reduce((left, right) -> using(From.Kind.COMMA, left, right, List.of()))
                .orElseThrow(() -> Unreadable.syntax(clause));
        List<From.Item> items = whole.from().items();
        if (items.stream()
                        .map(item -> empty.rules().canonical(item.alias()))
                        .distinct()
                        .count()
                < items.size()) {
            throw new Unreadable("two sources of one name with no aliases");
        }
        return whole;
    }

    private Part joins(Tokens tokens) {
        Cursor cursor = new Cursor(tokens);
        Part part = joins(cursor);
        if (!cursor.atEnd()) {
            throw unknown(cursor);
        }
        return part;
    }

    private Part joins(Cursor cursor) {
        Part left = primary(cursor);
        while (cursor.peek().isAny(JOIN_WORDS)) {
            boolean natural = cursor.accept("natural");
            From.Kind kind = kind(cursor);
            // In "a JOIN b JOIN c ON … ON …" the right side is itself a join.
            Part right = natural || kind == From.Kind.CROSS ? primary(cursor) : joins(cursor);
            if (kind == From.Kind.CROSS) {
                left = using(kind, left, right, List.of());
            } else if (natural) {
                left = using(kind, left, right, shared(left, right));
            } else if (cursor.accept("using") && cursor.sees("(")) {
                left = using(kind, left, right, cursor.names());
            } else if (cursor.accept("on")) {
                Scope both = using(kind, left, right, List.of()).scope();
                Tokens rest = cursor.rest();
                List<Condition> on =
                        ConditionReader.read(cursor.take(rest.find(i -> endsCondition(rest, i))), both, expressions);
                left = new Part(new From.Join(kind, left.from(), right.from(), on, List.of()), both);
            } else if (kind == From.Kind.INNER && right.from() instanceof From.Item) {
                // This is how MariaDB and MySQL store a view's comma join.
                left = using(From.Kind.CROSS, left, right, List.of());
            } else {
                throw unknown(cursor);
            }
        }
        return left;
    }

    private static boolean endsCondition(Tokens tokens, int index) {
        boolean function = tokens.get(index).isAny(Set.of("left", "right"))
                && tokens.get(index + 1).is("(");
        boolean otherJoin =
                tokens.get(index).isAny(OTHER_WORDS) && tokens.get(index + 1).isAny(JOIN_WORDS);
        return !function
                && (otherJoin
                        || Names.isKeyword(tokens, index, JOIN_WORDS)
                        || Names.isKeyword(tokens, index, Set.of("on", "using")));
    }

    private static From.Kind kind(Cursor cursor) {
        From.Kind kind = cursor.sees("join")
                ? From.Kind.INNER
                : From.Kind.valueOf(cursor.next().text().toUpperCase(Locale.ROOT));
        cursor.accept("outer");
        if (!cursor.accept("join")) {
            throw unknown(cursor);
        }
        return kind;
    }

    private List<Name> shared(Part left, Part right) {
        List<Name> shared = left.scope().columns().stream()
                .map(Named::name)
                .filter(name -> empty.find(right.scope().columns(), name).isPresent())
                .toList();
        if (shared.isEmpty()) {
            throw new Unreadable("a NATURAL JOIN with no column in common");
        }
        return shared;
    }

    /** A join on the named columns, each of which then appears once. */
    private Part using(From.Kind kind, Part left, Part right, List<Name> names) {
        List<Condition> on = new ArrayList<>();
        List<Named> merged = new ArrayList<>();
        for (Name name : names) {
            Expr one =
                    empty.find(left.scope().columns(), name).orElseThrow(() -> new Unreadable("USING (" + name + ")"));
            Expr other =
                    empty.find(right.scope().columns(), name).orElseThrow(() -> new Unreadable("USING (" + name + ")"));
            on.add(new Condition.Equality(Expr.equality(one, other), one, other));
            boolean alike = Lineage.type(one).comparesLike(Lineage.type(other));
            merged.add(new Named(
                    name,
                    kind == From.Kind.FULL || !alike
                            ? Expr.concat(List.of(
                                    Expr.verbatim("coalesce("), one, Expr.verbatim(", "), other, Expr.verbatim(")")))
                            : kind == From.Kind.RIGHT ? other : one));
        }
        List<Named> columns = new ArrayList<>();
        Predicate<Named> unmerged = column -> empty.rules().indexOf(names, column.name()) < 0;
        if (queries.analysis().grammar().mergedColumnsFirst()) {
            columns.addAll(merged);
            left.scope().columns().stream().filter(unmerged).forEach(columns::add);
        } else {
            left.scope()
                    .columns()
                    .forEach(column -> columns.add(new Named(
                            column.name(), empty.find(merged, column.name()).orElse(column.expr()))));
        }
        right.scope().columns().stream().filter(unmerged).forEach(columns::add);
        From.Join join = new From.Join(kind, left.from(), right.from(), on, names);
        return new Part(join, empty.with(join.items(), columns));
    }

    private Part primary(Cursor cursor) {
        if (cursor.sees("(") && !Names.isSubquery(cursor.rest(), 0)) {
            return joins(cursor.parenthesised());
        }
        Tokens subquery = cursor.sees("(") ? cursor.parenthesised() : null;
        if (subquery == null && (!cursor.peek().isName() || cursor.peek().isAny(Set.of("lateral", "only")))) {
            throw unknown(cursor);
        }
        TableName table = subquery == null
                ? cursor.tableName()
                : TableName.of("_subquery" + queries.analysis().nextId());
        if (subquery == null && cursor.sees("(")) {
            throw new Unreadable("the table function " + table + "()");
        }
        Token next = cursor.peek();
        boolean aliased = cursor.accept("as")
                || (next.isName()
                        && !next.isAny(JOIN_WORDS)
                        && !next.isAny(OTHER_WORDS)
                        && !next.is("on")
                        && !next.is("using"));
        Name alias = aliased ? cursor.name() : table.name();
        List<Name> renames = aliased && cursor.sees("(") ? cursor.names() : List.of();
        From.Item item = subquery == null
                ? queries.named(table, alias, renames)
                : queries.derived(subquery, empty.outer(), alias, renames);
        return new Part(item, empty.with(List.of(item), empty.columnsOf(item)));
    }

    private static Unreadable unknown(Cursor cursor) {
        return cursor.peek().isAny(OTHER_WORDS)
                ? new Unreadable(cursor.next().text().toUpperCase(Locale.ROOT)
                        + (cursor.peek().isAny(JOIN_WORDS) ? " JOIN" : ""))
                : Unreadable.syntax(cursor.rest());
    }
}

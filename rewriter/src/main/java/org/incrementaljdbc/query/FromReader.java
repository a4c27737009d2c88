package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Scope.Named;
import org.incrementaljdbc.syntax.Cursor;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Reads a FROM clause. It is strict: a word that it does not know is never taken for an alias if it could be a join. */
final class FromReader {
    private static final Set<String> JOIN_WORDS =
            Set.of("join", "inner", "left", "right", "full", "cross", "natural", "semi", "anti", "asof");
    private static final Set<String> OTHER_WORDS = Set.of(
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
            "rows");

    /** A part of the clause and the names that it brings. */
    record Part(From from, Scope scope) {}

    private final QueryReader queries;
    private final ExprReader expressions;
    private final TableFunctionReader functions;
    private final Scope empty;

    FromReader(QueryReader queries, ExprReader expressions, Scope empty) {
        this.queries = queries;
        this.expressions = expressions;
        this.empty = empty;
        functions = new TableFunctionReader(queries, expressions);
    }

    Part read(Tokens clause) {
        int views = clause.find(i -> clause.hasAt(i, "lateral", "view"));
        Part whole = null;
        for (Tokens item : clause.slice(0, views).items()) {
            Part next = joins(item, whole == null ? empty.outer() : whole.scope());
            whole = whole == null ? next : using(From.Kind.COMMA, whole, next, List.of());
        }
        if (whole == null) {
            throw Unreadable.syntax(clause);
        }
        for (Cursor cursor = new Cursor(clause.from(views)); !cursor.atEnd(); ) {
            whole = lateralView(whole, cursor);
        }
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

    /** Spark's {@code LATERAL VIEW explode(a) t AS c}, as the lateral join that it is. */
    private Part lateralView(Part left, Cursor cursor) {
        cursor.expect("lateral", "view");
        boolean outer = cursor.accept("outer");
        TableName name = cursor.tableName();
        Tokens arguments = cursor.parenthesised();
        Name alias = cursor.sees("as") ? new Name("_view" + queries.analysis().nextId()) : cursor.name();
        cursor.accept("as");
        Tokens rest = cursor.rest();
        Tokens names = cursor.take(rest.find(i -> rest.hasAt(i, "lateral", "view")));
        From.Item item = functions
                .read(name, arguments, "", alias, names.isEmpty() ? "" : " (" + names.text() + ")", left.scope(), true)
                .placed(true, false);
        Part both = using(From.Kind.CROSS, left, part(item), List.of());
        return !outer
                ? both
                : new Part(
                        new From.Join(
                                From.Kind.LEFT,
                                left.from(),
                                item,
                                List.of(new Condition.Other(Expr.verbatim("true"))),
                                List.of()),
                        both.scope());
    }

    /** {@code before} has the names that a lateral item can use. */
    private Part joins(Tokens tokens, @Nullable Scope before) {
        Cursor cursor = new Cursor(tokens);
        Part part = joins(cursor, before);
        if (!cursor.atEnd()) {
            throw unknown(cursor);
        }
        return part;
    }

    private Part joins(Cursor cursor, @Nullable Scope before) {
        Part left = primary(cursor, before, false);
        while (startsJoin(cursor.rest(), 0)) {
            boolean natural = cursor.accept("natural");
            From.Kind kind = kind(cursor);
            Scope visible = new Scope(
                    empty.rules(), before, left.scope().items(), left.scope().columns(), List.of());
            // In "a JOIN b JOIN c ON … ON …" the right side is itself a join.
            Part right = natural || kind == From.Kind.CROSS || kind.picks()
                    ? primary(cursor, visible, kind.picks())
                    : joins(cursor, visible);
            if (kind == From.Kind.CROSS) {
                left = using(kind, left, right, List.of());
            } else if (natural) {
                left = using(kind, left, right, shared(left, right));
            } else if (cursor.accept("using") && cursor.sees("(")) {
                left = using(kind, left, right, cursor.names());
            } else if (cursor.accept("on")) {
                Scope both = using(From.Kind.INNER, left, right, List.of()).scope();
                Tokens rest = cursor.rest();
                List<Condition> on =
                        ConditionReader.read(cursor.take(rest.find(i -> endsCondition(rest, i))), both, expressions);
                left = new Part(
                        new From.Join(kind, left.from(), right.from(), on, List.of()),
                        using(kind, left, right, List.of()).scope());
            } else if (kind == From.Kind.INNER && right.from() instanceof From.Item) {
                // This is how MariaDB and MySQL store a view's comma join.
                left = using(From.Kind.CROSS, left, right, List.of());
            } else {
                throw unknown(cursor);
            }
        }
        return left;
    }

    /** SEMI, ANTI and ASOF are plain names on most engines. */
    private static boolean startsJoin(Tokens tokens, int index) {
        return Names.isKeyword(tokens, index, JOIN_WORDS)
                && (!tokens.get(index).isAny(Set.of("semi", "anti", "asof"))
                        || tokens.get(index + 1).isAny(JOIN_WORDS));
    }

    private static boolean endsCondition(Tokens tokens, int index) {
        boolean function = tokens.get(index).isAny(Set.of("left", "right"))
                && tokens.get(index + 1).is("(");
        boolean otherJoin =
                tokens.get(index).isAny(OTHER_WORDS) && tokens.get(index + 1).isAny(JOIN_WORDS);
        return !function
                && (otherJoin || startsJoin(tokens, index) || Names.isKeyword(tokens, index, Set.of("on", "using")));
    }

    private From.Kind kind(Cursor cursor) {
        List<String> words = new ArrayList<>();
        while (!cursor.accept("join")) {
            if (!cursor.peek().isAny(JOIN_WORDS) && !cursor.sees("outer")) {
                throw unknown(cursor);
            }
            words.add(cursor.next().text().toUpperCase(Locale.ROOT));
        }
        String name = String.join("_", words).replaceAll("_OUTER|_INNER|LEFT_(?=SEMI|ANTI)", "");
        From.Kind kind = name.isEmpty()
                ? From.Kind.INNER
                : Stream.of(From.Kind.values())
                        .filter(known -> known.name().equals(name))
                        .findFirst()
                        .orElse(null);
        // Where there is no such join, the word is an alias.
        if (kind == null || (kind.picks() && !queries.analysis().grammar().aliasesEverywhere())) {
            throw new Unreadable(String.join(" ", words) + " JOIN");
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
            boolean asOf = kind.name().startsWith("ASOF") && on.size() == names.size() - 1;
            on.add(
                    asOf
                            ? new Condition.Other(Expr.concat(List.of(one, Expr.verbatim(" >= "), other)))
                            : new Condition.Equality(Expr.equality(one, other), one, other));
            boolean alike = Lineage.type(one).comparesLike(Lineage.type(other));
            merged.add(new Named(
                    name,
                    kind == From.Kind.FULL || (!alike && !kind.picks())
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
        return new Part(
                join,
                kind == From.Kind.SEMI || kind == From.Kind.ANTI ? left.scope() : empty.with(join.items(), columns));
    }

    private Part primary(Cursor cursor, @Nullable Scope before, boolean picked) {
        boolean lateral = cursor.accept("lateral");
        if (cursor.sees("(") && !Names.isSubquery(cursor.rest(), 0) && !picked && !lateral) {
            return joins(cursor.parenthesised(), before);
        }
        Tokens subquery = Names.isSubquery(cursor.rest(), 0) ? cursor.parenthesised() : null;
        Optional<FileReads.Files> files =
                subquery == null && queries.analysis().catalog().readsFiles()
                        ? FileReads.take(cursor)
                        : Optional.empty();
        if (subquery == null
                && files.isEmpty()
                && (!cursor.peek().isName() || cursor.sees("only") || cursor.sees("rows", "from"))) {
            throw unknown(cursor);
        }
        TableName table = files.isPresent()
                ? files.get().name()
                : subquery == null
                        ? cursor.tableName()
                        : TableName.of("_subquery" + queries.analysis().nextId());
        Tokens arguments = subquery == null && cursor.sees("(") ? cursor.parenthesised() : null;
        String suffix = arguments != null && cursor.accept("with", "ordinality") ? " WITH ORDINALITY" : "";
        Token next = cursor.peek();
        boolean aliased = cursor.accept("as")
                || (next.isName()
                        && !startsJoin(cursor.rest(), 0)
                        && !next.isAny(OTHER_WORDS)
                        && !next.is("on")
                        && !next.is("using"));
        Name alias = aliased ? cursor.name() : files.map(FileReads.Files::alias).orElse(table.name());
        From.Item item;
        if (arguments != null) {
            String columnList =
                    aliased && cursor.sees("(") ? " (" + cursor.parenthesised().text() + ")" : "";
            item = functions.read(
                    table, arguments, suffix, alias, columnList, Scope.empty(empty.rules(), before), lateral);
        } else {
            List<Name> renames = aliased && cursor.sees("(") ? cursor.names() : List.of();
            Scope outer = lateral || queries.analysis().grammar().lateralByDefault() ? before : empty.outer();
            item = subquery == null
                    ? queries.named(table, alias, renames)
                    : queries.derived(subquery, outer, alias, renames);
        }
        return part(item.placed(lateral, picked));
    }

    private Part part(From.Item item) {
        return new Part(item, empty.with(List.of(item), empty.columnsOf(item)));
    }

    private static Unreadable unknown(Cursor cursor) {
        return cursor.peek().isAny(OTHER_WORDS)
                ? new Unreadable(cursor.next().text().toUpperCase(Locale.ROOT)
                        + (cursor.peek().isAny(JOIN_WORDS) ? " JOIN" : ""))
                : Unreadable.syntax(cursor.rest());
    }
}

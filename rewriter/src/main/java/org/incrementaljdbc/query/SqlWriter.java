package org.incrementaljdbc.query;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/**
 * Writes a query back out of the user's own text, with sources swapped and conditions added.
 *
 * @param table what to read in place of a source: a name or a parenthesised query
 * @param extraConditions what to add to a block's WHERE
 * @param substitutes a query to write in place of a node
 * @param edit what to write in place of an expression's pieces
 */
public record SqlWriter(
        LexicalRules rules,
        Function<Rel.Scan, String> table,
        Function<Select, List<String>> extraConditions,
        Function<Rel, Optional<String>> substitutes,
        UnaryOperator<List<Expr.Piece>> edit) {
    public static SqlWriter plain(LexicalRules rules) {
        return new SqlWriter(
                rules, scan -> rules.quote(scan.name()), block -> List.of(), rel -> Optional.empty(), pieces -> pieces);
    }

    public SqlWriter reading(Function<Rel.Scan, String> table) {
        return new SqlWriter(rules, table, extraConditions, substitutes, edit);
    }

    public SqlWriter adding(Function<Select, List<String>> extraConditions) {
        return new SqlWriter(rules, table, extraConditions, substitutes, edit);
    }

    /** Also writes a query, given without parentheses, in place of this very node. */
    @SuppressWarnings("ReferenceEquality") // two nodes can be alike and still stand in different places
    public SqlWriter substituting(Rel node, String query) {
        return new SqlWriter(
                rules,
                table,
                extraConditions,
                other -> other == node ? Optional.of(query) : substitutes.apply(other),
                edit);
    }

    /** Also writes other SQL in place of this very piece. A subquery's parentheses go with it. */
    @SuppressWarnings("ReferenceEquality") // two pieces can be alike and still stand in different places
    public SqlWriter replacing(Expr.Piece piece, String sql) {
        return replacing(other -> other == piece ? sql : null);
    }

    /** Also writes other SQL in place of each piece, at any depth, for which the function gives some. */
    public SqlWriter replacing(Function<Expr.Piece, @Nullable String> replacements) {
        return editing(pieces -> pieces.stream()
                .map(piece -> {
                    String sql = replacements.apply(piece);
                    return sql == null ? piece : new Expr.Verbatim(sql);
                })
                .toList());
    }

    SqlWriter editing(UnaryOperator<List<Expr.Piece>> next) {
        return new SqlWriter(rules, table, extraConditions, substitutes, pieces -> next.apply(edit.apply(pieces)));
    }

    public String query(Rel rel) {
        Optional<String> substitute = substitutes.apply(rel);
        if (substitute.isPresent()) {
            return substitute.get();
        } else if (rel instanceof Select select) {
            return text(select.head()) + body(select) + text(select.tail());
        } else if (rel instanceof Rel.Union union) {
            return IntStream.range(0, union.branches().size())
                    .mapToObj(i -> (i == 0 ? "" : "\n" + union.operators().get(i - 1) + "\n")
                            + nested(query(union.branches().get(i))))
                    .collect(joining("", "", union.order().isEmpty() ? "" : "\n" + union.order()));
        } else if (rel instanceof Rel.TableFunction function) {
            return "SELECT * FROM " + text(function.call()) + " AS "
                    + rules.quote(
                            function.columnList().isEmpty() && function.isScalar()
                                    ? function.columns().get(0).name()
                                    : new Name("_rows"))
                    + function.columnList();
        } else if (rel instanceof Rel.Recursive recursive) {
            String columns = recursive.columns().stream()
                    .map(column -> rules.quote(column.name()))
                    .collect(joining(", "));
            return "WITH RECURSIVE %1$s (%2$s) AS (%3$s)\nSELECT * FROM %1$s"
                    .formatted(rules.quote(recursive.name()), columns, query(recursive.body()));
        } else if (rel instanceof Rel.Scan scan) {
            return "SELECT * FROM " + table.apply(scan) + " AS " + rules.quote(scan.alias());
        }
        return rel instanceof Rel.Values values ? values.text() : ((Rel.Opaque) rel).text();
    }

    /** A block's FROM and WHERE. */
    public String body(Select select) {
        return body(select, Map.of());
    }

    /** A block's FROM and WHERE, with relations in place of some items. Those have the columns under the items' names for them. */
    public String body(Select select, Map<From.Item, String> relations) {
        return body(select, relations, join -> join);
    }

    /** The same, with each join as a function gives it. */
    public String body(Select select, Map<From.Item, String> relations, UnaryOperator<From.Join> joins) {
        List<String> conditions = Stream.concat(
                        select.where().stream().map(this::text), extraConditions.apply(select).stream())
                .toList();
        return (select.from() == null ? "" : "\nFROM " + from(select.from(), relations, joins)) + where(conditions);
    }

    public String from(From from) {
        return from(from, Map.of(), join -> join);
    }

    private String from(From from, Map<From.Item, String> relations, UnaryOperator<From.Join> joins) {
        if (from instanceof From.Item item && relations.containsKey(item)) {
            return relations.get(item) + " AS " + rules.quote(item.alias());
        } else if (from instanceof From.Item item) {
            return (item.lateral() ? "LATERAL " : "") + item(item);
        }
        From.Join join = joins.apply((From.Join) from);
        if (join.kind() == From.Kind.COMMA) {
            return from(join.left(), relations, joins) + ", " + from(join.right(), relations, joins);
        }
        String right = join.right() instanceof From.Join
                ? "(" + from(join.right(), relations, joins) + ")"
                : from(join.right(), relations, joins);
        String on = join.using().isEmpty()
                ? join.on().stream().map(this::text).collect(joining(" AND ", " ON ", ""))
                : join.using().stream().map(rules::quote).collect(joining(", ", " USING (", ")"));
        return from(join.left(), relations, joins) + "\n" + join.kind().name().replace('_', ' ') + " JOIN " + right
                + (join.on().isEmpty() ? "" : on);
    }

    private String item(From.Item item) {
        String alias = rules.quote(item.alias());
        boolean asWritten = substitutes.apply(item.rel()).isEmpty();
        if (asWritten && item.rel() instanceof Rel.TableFunction function) {
            return text(function.call()) + " AS " + alias + function.columnList();
        }
        String relation = asWritten && item.rel() instanceof Rel.Scan scan
                ? table.apply(scan)
                : item.rel() instanceof Rel.EarlierRows earlier
                        ? rules.quote(earlier.name())
                        : nested(query(item.rel()));
        return item.renames()
                ? rules.derivedTable(relation, alias, Column.names(item.columns()))
                : relation + " AS " + alias;
    }

    private String text(Condition condition) {
        return "(" + text(condition.expr()) + ")";
    }

    /** The expression as the user wrote it. */
    public String text(Expr expr) {
        return text(expr.pieces());
    }

    /** The expression with each alias of an output written out, so that it can stand where the select list is not in scope. */
    public String standalone(Expr expr) {
        return writingAliasesOut().text(expr);
    }

    /** Also writes out each alias of an output, as {@link #standalone} does. */
    public SqlWriter writingAliasesOut() {
        return editing(SqlWriter::withoutShorthands);
    }

    static List<Expr.Piece> withoutShorthands(List<Expr.Piece> pieces) {
        return pieces.stream()
                .flatMap(piece -> {
                    if (!(piece instanceof Expr.Shorthand shorthand)
                            || shorthand.meaning().has(Expr.Trait.WHOLE_ROW)) {
                        return Stream.of(piece);
                    }
                    List<Expr.Piece> meaning =
                            withoutShorthands(shorthand.meaning().pieces());
                    return meaning.size() == 1
                            ? meaning.stream()
                            : Stream.of(List.of(new Expr.Verbatim("(")), meaning, List.of(new Expr.Verbatim(")")))
                                    .<Expr.Piece>flatMap(List::stream);
                })
                .toList();
    }

    /** The same, with each aggregate call for which there is a replacement replaced. */
    public String text(Expr expr, Function<Expr.Aggregate, @Nullable String> aggregates) {
        return replacing(piece -> piece instanceof Expr.Aggregate call ? aggregates.apply(call) : null)
                .text(expr);
    }

    String text(List<Expr.Piece> pieces) {
        return edit.apply(pieces).stream()
                .map(piece -> {
                    if (piece instanceof Expr.Aggregate call) {
                        return text(call.pieces());
                    } else if (piece instanceof Expr.Grouping call) {
                        return text(call.pieces());
                    } else if (piece instanceof Expr.Clock clock) {
                        return clock.text();
                    } else if (piece instanceof Expr.Subquery subquery) {
                        return nested(query(subquery.rel()));
                    } else if (piece instanceof Expr.Reference reference) {
                        return reference.written();
                    }
                    return piece instanceof Expr.Shorthand shorthand
                            ? shorthand.written()
                            : ((Expr.Verbatim) piece).text();
                })
                .collect(joining());
    }

    /** A scalar expression with each column spelled by the caller, in parentheses unless it is only a column. */
    public static String scalar(Expr expr, Function<Ref, String> columns) {
        String text = unparenthesised(expr, columns);
        return expr.pieces().size() == 1 ? text : "(" + text + ")";
    }

    /** A scalar expression with each column spelled by the caller, and no parentheses added. */
    public static String unparenthesised(Expr expr, Function<Ref, String> columns) {
        return expr.pieces().stream()
                .map(piece -> {
                    if (piece instanceof Expr.Reference reference) {
                        return columns.apply(reference.ref());
                    }
                    return piece instanceof Expr.Shorthand shorthand
                            ? scalar(shorthand.meaning(), columns)
                            : ((Expr.Verbatim) piece).text();
                })
                .collect(joining());
    }

    /** A scalar expression with each column qualified by its item's alias. */
    public String qualified(Expr expr) {
        return scalar(expr, this::qualified);
    }

    public String qualified(Ref ref) {
        return rules.quote(ref.item().alias()) + "." + rules.quote(ref.column().name());
    }

    /** A query in parentheses. It is not indented, since a line break may be inside one of its strings. */
    public static String nested(String query) {
        return "(" + query + ")";
    }

    /** A WHERE clause on a line of its own, or nothing. */
    public static String where(List<String> conditions) {
        return conditions.isEmpty() ? "" : "\nWHERE " + String.join("\n  AND ", conditions);
    }
}

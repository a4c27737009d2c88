package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.query.Expr.Trait;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Reads the expressions of one SELECT block. */
final class ExprReader {
    private static final Set<String> FRAME_STARTS = Set.of("order", "rows", "range", "groups");

    private static final Set<String> TAKE_ANY_ROW =
            Set.of("count", "to_json", "to_jsonb", "row_to_json", "json_agg", "jsonb_agg");

    private static final Set<String> AFTER_ARGUMENTS = Set.of("order", "separator", "ignore", "respect", "limit");

    private record Range(int start, int end) {}

    private final QueryReader queries;
    private final Analysis analysis;
    private final Map<String, Tokens> namedWindows;
    private final List<List<Expr>> windows = new ArrayList<>();
    private final Map<String, List<Expr>> numberings = new HashMap<>();

    ExprReader(QueryReader queries, Map<String, Tokens> namedWindows) {
        this.queries = queries;
        this.analysis = queries.analysis();
        this.namedWindows = namedWindows;
    }

    /** The partition of each window function read so far. */
    List<List<Expr>> windows() {
        return List.copyOf(windows);
    }

    /** The partition within which the expression numbers rows, if it does. */
    Optional<List<Expr>> numbering(Expr expr) {
        return Optional.ofNullable(numberings.get(expr.shape()));
    }

    ParsedExpression outline(Tokens tokens, Scope scope) {
        return ParsedExpression.of(tokens, scope, analysis.functions()::isFunction);
    }

    Expr read(Tokens written, Scope scope) {
        Tokens tokens = Names.bare(written);
        if (tokens.size() == 1
                && (tokens.get(0).kind() == Token.Kind.NUMBER || tokens.get(0).kind() == Token.Kind.STRING)) {
            return Expr.verbatim(tokens.text()).with(Trait.LITERAL);
        }
        ParsedExpression outline = outline(tokens, scope);
        if (outline.endsInAlias()) {
            throw Unreadable.syntax(tokens);
        }
        Expr expr = new Walk(tokens, scope, outline).over(0, tokens.size());
        if (tokens.hasAt(0, "row_number", "(", ")", "over") && tokens.after(4) == tokens.size()) {
            numberings.put(expr.shape(), windows.get(windows.size() - 1));
            return expr.with(Trait.ROW_NUMBER);
        }
        return SessionSyntax.conversionIn(tokens, expr)
                .map(construct -> unstable(expr, construct))
                .orElse(expr);
    }

    /** An output column, which alone may show the time of writing. */
    Expr output(Tokens tokens, Scope scope) {
        Optional<Expr> writeTime =
                SessionSyntax.isWriteTime(tokens) ? analysis.writeTimes().next(tokens.text()) : Optional.empty();
        if (writeTime.isPresent()) {
            return writeTime.get();
        }
        Expr expr = read(tokens, scope);
        return expr.column().filter(Lineage::isWriteTime).isPresent() ? expr.with(Trait.WRITE_TIME) : expr;
    }

    private Expr unstable(Expr expr, String construct) {
        analysis.hinder(construct);
        return expr.with(Trait.UNSTABLE);
    }

    private List<Expr> partition(Tokens specification, Scope scope) {
        if (specification.hasAt(0, "partition", "by")) {
            Tokens list = specification.from(2);
            int end = list.find(i -> i > 0 && !list.get(i - 1).is(",") && Names.isKeyword(list, i, FRAME_STARTS));
            return list.slice(0, end).items().stream()
                    .map(item -> read(item, scope))
                    .toList();
        }
        Tokens base =
                specification.get(0).isName() ? namedWindows.get(scope.rules().canonical(specification.name(0))) : null;
        return base == null ? List.of() : partition(base, scope);
    }

    /** One pass over an expression's tokens. */
    private final class Walk {
        private final Tokens tokens;
        private final Scope scope;
        private final ParsedExpression outline;

        Walk(Tokens tokens, Scope scope, ParsedExpression outline) {
            this.tokens = tokens;
            this.scope = scope;
            this.outline = outline;
        }

        Expr over(int start, int end) {
            List<Expr> parts = new ArrayList<>();
            for (int i = start; i < end; ) {
                if (i > start && !tokens.gapBefore(i).isEmpty()) {
                    parts.add(Expr.verbatim(tokens.gapBefore(i)));
                }
                i = step(i, parts);
            }
            return parts.size() == 1 ? parts.get(0) : Expr.concat(parts);
        }

        private int step(int index, List<Expr> parts) {
            Token token = tokens.get(index);
            // In f((SELECT …)) the outer parentheses are the call's.
            if (Names.isSubquery(tokens, index)
                    && !(tokens.inside(index).isParenthesised()
                            && !tokens.get(index - 1).is("exists"))) {
                Rel rel = queries.subquery(tokens.inside(index), scope);
                Expr.Piece piece = new Expr.Subquery(rel, tokens.get(index - 1).is("exists"));
                parts.add(new Expr(List.of(piece), tokens.inside(index).normalised(), Set.of(Trait.SUBQUERY)));
                return tokens.after(index);
            }
            if (token.is("::")) {
                int end = ParsedExpression.typeEnd(tokens, index + 1);
                parts.add(text(index, end));
                return end;
            }
            if (!token.isName()) {
                boolean immutable = analysis.functions()
                        .named(TableName.of(token.text()))
                        .map(Routine::immutable)
                        .orElse(true);
                Expr text = text(index, index + 1);
                parts.add(
                        immutable ? text : unstable(text, "the operator " + token.text() + ", which is not immutable"));
                return index + 1;
            }
            int clockEnd = SessionSyntax.clockEnd(tokens, index);
            if (clockEnd > index
                    && !analysis.functions().isUsers(tokens.name(index))
                    && (clockEnd > index + 1 || !scope.knows(tokens.name(index)))) {
                Tokens clock = tokens.slice(index, clockEnd);
                parts.add(new Expr(List.of(new Expr.Clock(clock.text())), clock.normalised(), Set.of(Trait.CLOCK)));
                return clockEnd;
            }
            int end = Names.end(tokens, index);
            if (Names.startsFields(tokens, index)
                    && tokens.slice(index, end).names().stream().anyMatch(analysis.functions()::isUsers)) {
                throw new Unreadable(tokens.slice(index - 1, end).text() + ", which may be a field or a call");
            } else if (token.is("over") && tokens.get(index - 1).is(")")) {
                windows.add(
                        partition(tokens.get(end).is("(") ? tokens.inside(end) : tokens.slice(end, end + 1), scope));
                parts.add(text(index, end).with(Trait.WINDOW));
            } else if (end == index + 1
                    && SessionSyntax.isWord(token)
                    && !(token.is("user") && scope.knows(tokens.name(index)))) {
                parts.add(unstable(text(index, end), token.lower() + ", which changes while the sources do not"));
            } else if (outline.columns().contains(index)) {
                parts.add(column(tokens.slice(index, end), losesRowType(index, end)));
            } else if (tokens.get(end).is("(") && !tokens.get(index - 1).is("as")) {
                return call(index, end, parts);
            } else {
                parts.add(text(index, end));
            }
            return end;
        }

        private Expr text(int start, int end) {
            Tokens slice = tokens.slice(start, end);
            return new Expr(List.of(new Expr.Verbatim(slice.text())), slice.normalised(), Set.of());
        }

        /** Whether a whole row there is turned into something else, so that a mirror's row can stand in for the source's. */
        private boolean losesRowType(int start, int end) {
            return (tokens.get(start - 1).is("(") && tokens.get(start - 2).isAny(TAKE_ANY_ROW))
                    || (tokens.get(end).is("::") && tokens.get(end + 1).isAny(Set.of("text", "varchar")));
        }

        private Expr column(Tokens name, boolean mayBeRow) {
            List<Name> parts = name.names();
            boolean star = name.get(name.size() - 1).is("*");
            Optional<Scope.Match> match = star ? Optional.empty() : scope.resolve(parts);
            if (match.isEmpty()) {
                Expr row = scope.wholeRow(parts.get(0))
                        .filter(any -> parts.size() == 1 && mayBeRow)
                        .orElseThrow(() -> new Unreadable("the name " + name.text() + ", which is not a plain column"));
                return new Expr(List.of(new Expr.Shorthand(name.text(), row)), row.shape(), row.traits());
            }
            Expr meaning = match.get().expr();
            int end = match.get().length() * 2 - 1;
            // The schema is left out, because the table may be swapped for its mirror.
            String written = name.slice(Math.max(0, end - 3), end).text();
            Expr.Piece piece = meaning.column()
                    .<Expr.Piece>map(ref -> new Expr.Reference(written, ref))
                    .orElse(new Expr.Shorthand(written, meaning));
            Expr column = new Expr(List.of(piece), meaning.shape(), meaning.traits());
            return end == name.size()
                    ? column
                    : Expr.concat(List.of(column, Expr.verbatim(name.from(end).text())));
        }

        private int call(int start, int open, List<Expr> parts) {
            if (open == start + 1 && tokens.get(start).isAny(Set.of("grouping", "grouping_id"))) {
                List<Expr> arguments = new ArrayList<>();
                Expr call = Expr.concat(List.of(
                                text(start, open),
                                around(open, tokens.after(open), items(open + 1, tokens.after(open) - 1), arguments)))
                        .with(Trait.GROUPING);
                parts.add(new Expr(List.of(new Expr.Grouping(call.pieces(), arguments)), call.shape(), call.traits()));
                return tokens.after(open);
            }
            TableName name = new TableName(tokens.slice(start, open).names());
            Routine routine = analysis.functions().named(name).orElse(null);
            Expr written = (routine != null && !routine.immutable()) || SessionSyntax.isCall(tokens, open - 1)
                    ? unstable(text(start, open), name + "(), which is not immutable")
                    : text(start, open);
            if (tokens.hasAt(tokens.after(open), "within", "group")
                    && !tokens.get(callEnd(open)).is("over")) {
                parts.add(aggregate(written, open, callEnd(open), false));
                return callEnd(open);
            }
            if (routine == null) {
                if (name.parts().size() > 1 || tokens.get(start).isAny(Set.of("columns", "operator"))) {
                    throw Unreadable.syntax(tokens.from(start));
                }
                if (!Functions.isSyntax(tokens.get(start))
                        && !tokens.get(callEnd(open)).is("over")
                        && !SessionSyntax.isCall(tokens, start)
                        && !tokens.hasAt(start - 2, "{", "fn")) {
                    throw new Unreadable(name + "(), which the catalog does not list");
                }
                parts.add(written);
                return open;
            }
            if (routine.kind() == Routine.Kind.AMBIGUOUS) {
                throw new Unreadable(name + "(), which names both an aggregate and another function");
            }
            int end = callEnd(open);
            if (routine.kind() != Routine.Kind.AGGREGATE || tokens.get(end).is("over")) {
                parts.add(routine.kind() == Routine.Kind.SET_RETURNING ? written.with(Trait.SET_RETURNING) : written);
                return open;
            }
            parts.add(aggregate(written, open, end, routine.version().isEmpty()));
            return end;
        }

        private Expr aggregate(Expr name, int open, int end, boolean builtIn) {
            int close = tokens.after(open) - 1;
            boolean distinct = tokens.get(open + 1).is("distinct");
            int first = distinct || tokens.get(open + 1).is("all") ? open + 2 : open + 1;
            Tokens inside = tokens.slice(first, close);
            int last = first
                    + inside.find(i -> Names.isKeyword(inside, i, AFTER_ARGUMENTS)
                            && !inside.get(i + 1).isAny(Set.of(",", "."))
                            && i + 1 < inside.size());
            List<Range> ranges = new ArrayList<>(inside.get(0).is("select") ? List.of() : items(first, last));
            int count = ranges.size();
            int filter = tokens.hasAt(close + 1, "within", "group") ? tokens.after(close + 3) : close + 1;
            if (filter < end) {
                ranges.add(new Range(filter + (tokens.get(filter + 2).is("where") ? 3 : 2), end - 1));
            }
            List<Expr> read = new ArrayList<>();
            Expr call =
                    Expr.concat(List.of(name, around(open, end, ranges, read))).with(Trait.AGGREGATE);
            boolean plain = builtIn && last == close && filter == close + 1 && (count > 0 || inside.isEmpty());
            Expr.Piece piece = new Expr.Aggregate(
                    tokens.get(open - 1).lower(),
                    call.pieces(),
                    distinct,
                    List.copyOf(read.subList(0, count)),
                    filter < end ? read.get(count) : null,
                    plain);
            return new Expr(List.of(piece), call.shape(), call.traits());
        }

        private List<Range> items(int start, int end) {
            List<Range> ranges = new ArrayList<>();
            int at = start;
            for (Tokens item : tokens.slice(start, end).items()) {
                ranges.add(new Range(at, at + item.size()));
                at += item.size() + 1;
            }
            return ranges;
        }

        /** Reads a stretch, and adds to {@code read} the expression in each of some ranges of it. They share their pieces. */
        private Expr around(int start, int end, List<Range> ranges, List<Expr> read) {
            List<Expr> parts = new ArrayList<>();
            int at = start;
            for (Range range : ranges) {
                parts.add(over(at, range.start()));
                Expr inner = over(range.start(), range.end());
                read.add(inner);
                parts.addAll(List.of(
                        Expr.verbatim(tokens.gapBefore(range.start())),
                        inner,
                        Expr.verbatim(tokens.gapBefore(range.end()))));
                at = range.end();
            }
            parts.add(over(at, end));
            return Expr.concat(parts);
        }

        private int callEnd(int open) {
            int end = tokens.after(open);
            end = tokens.hasAt(end, "within", "group", "(") ? tokens.after(end + 2) : end;
            return tokens.hasAt(end, "filter", "(") ? tokens.after(end + 1) : end;
        }
    }
}

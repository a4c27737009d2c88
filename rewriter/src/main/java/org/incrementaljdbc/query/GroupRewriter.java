package org.incrementaljdbc.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.incrementaljdbc.syntax.Name;

/**
 * Writes a grouped block over a table that already has its keys and aggregates. For example,
 * {@code SELECT upper(a || b), sum(x) FROM s GROUP BY a || b HAVING count(*) > 1} becomes
 * {@code SELECT upper(g.k0), g.a0 FROM g WHERE g.a1 > 1}.
 */
public final class GroupRewriter {
    private final Select block;
    private final SqlWriter writer;
    private final List<Expr> keys;
    private final IntFunction<String> keySql;
    private final Function<Expr.Aggregate, String> aggregateSql;
    private final List<Expr.Aggregate> aggregates;
    private boolean complete = true;

    /**
     * Each replacement must be a single operand, and should be qualified so that no alias or subquery captures it.
     *
     * @param keySql the SQL for a group key, by its index in {@link Select#groupKeys}
     * @param aggregateSql the SQL for one of {@link Select#aggregates}
     */
    public GroupRewriter(
            SqlWriter base, Select block, IntFunction<String> keySql, Function<Expr.Aggregate, String> aggregateSql) {
        this.block = block;
        this.keySql = keySql;
        this.aggregateSql = aggregateSql;
        keys = requireNonNull(block.groupKeys());
        aggregates = block.aggregates();
        writer = base.editing(this::edit);
    }

    /**
     * The whole block. It is empty if a column of the block is neither in a key nor in an aggregate.
     *
     * @param from what to put after FROM
     * @param groupsAgain whether to keep GROUP BY and HAVING, as for a ROLLUP of finer groups. If not, HAVING becomes WHERE
     */
    public Optional<String> query(String from, boolean groupsAgain) {
        Tail tail = block.clauses();
        String having = writer.text(tail.having());
        String groups = !groupsAgain
                ? having.replaceFirst("HAVING", "WHERE")
                : tail.hasSets()
                        ? writer.text(tail.groupBy()) + having
                        : (keys.isEmpty()
                                        ? ""
                                        : IntStream.range(0, keys.size())
                                                .mapToObj(keySql)
                                                .collect(joining(", ", "\nGROUP BY ", "")))
                                + having;
        String query = selectList() + "\nFROM " + from + groups + writer.text(tail.windowing()) + ordering();
        return Optional.of(query)
                .filter(any -> complete
                        && (groupsAgain || !tail.text().has(Expr.Trait.GROUPING))
                        && (groupsAgain || !block.head().has(Expr.Trait.GROUPING)));
    }

    /** One expression of the block. It is empty if a column of the block is left over. */
    public Optional<String> expression(Expr expr) {
        boolean before = complete;
        complete = true;
        Optional<String> text = Optional.of(text(expr)).filter(any -> complete);
        complete = before;
        return text;
    }

    private String selectList() {
        String start = block.distinct()
                ? "SELECT DISTINCT "
                : block.distinctOn().isEmpty()
                        ? "SELECT "
                        : block.distinctOn().stream()
                                .map(this::text)
                                .collect(joining(", ", "SELECT DISTINCT ON (", ") "));
        return IntStream.range(0, block.outputs().size())
                .mapToObj(i -> {
                    Name name = block.columns().get(i).name();
                    return text(block.outputs().get(i))
                            + (name.text().isEmpty()
                                    ? ""
                                    : " AS " + writer.rules().quote(name));
                })
                .collect(joining(", ", start, ""));
    }

    private String ordering() {
        Ordering ordering = block.ordering();
        String order = ordering.keys().stream()
                .map(key -> (key.output() < 0 ? text(key.expr()) : String.valueOf(key.output() + 1)) + key.direction())
                .collect(joining(", "));
        return (order.isEmpty() ? "" : "\nORDER BY " + order) + (block.isLimited() ? "\n" + ordering.limit() : "");
    }

    private String text(Expr expr) {
        int key = keys.stream().map(Expr::shape).toList().indexOf(expr.shape());
        return key >= 0 ? keySql.apply(key) : writer.text(expr).strip();
    }

    private List<Expr.Piece> edit(List<Expr.Piece> written) {
        List<Expr.Piece> pieces = SqlWriter.withoutShorthands(
                        written.stream().map(this::wholeKey).toList())
                .stream()
                .map(piece -> piece instanceof Expr.Aggregate call && isOwn(call)
                        ? new Expr.Verbatim(aggregateSql.apply(call))
                        : piece)
                .toList();
        List<Integer> longestFirst = IntStream.range(0, keys.size())
                .filter(i -> !keys.get(i).refs().isEmpty())
                .boxed()
                .sorted(Comparator.comparing(i -> -keys.get(i).shape().length()))
                .toList();
        for (int key : longestFirst) {
            pieces = new Operands(pieces)
                    .replace(
                            new Operands(
                                    SqlWriter.withoutShorthands(keys.get(key).pieces())),
                            keySql.apply(key));
        }
        complete &= pieces.stream()
                .filter(piece -> piece instanceof Expr.Reference || piece instanceof Expr.Shorthand)
                .allMatch(piece -> Collections.disjoint(new Expr(List.of(piece), "", Set.of()).items(), block.items()));
        return pieces;
    }

    private Expr.Piece wholeKey(Expr.Piece piece) {
        return piece instanceof Expr.Shorthand alias && alias.meaning().isAmong(keys)
                ? new Expr.Verbatim(text(alias.meaning()))
                : piece;
    }

    @SuppressWarnings("ReferenceEquality") // a subquery may have a count(*) of its own
    private boolean isOwn(Expr.Aggregate call) {
        return aggregates.stream().anyMatch(own -> own == call);
    }
}

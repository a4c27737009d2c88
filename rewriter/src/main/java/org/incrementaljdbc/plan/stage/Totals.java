package org.incrementaljdbc.plan.stage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * Works out counts, sums, minimums and maximums by group without reading the groups:
 *
 * <pre>new sum = old sum + sum(rows gained) - sum(rows lost)
 * new max = max(old max, max(rows gained))</pre>
 *
 * <p>A group is stale, and must be read again, only if a lost row held its minimum or maximum, if a sum is NaN, or if it is
 * affected by an input that is not {@link Linearity linear}. The query selects the group keys, then {@code count(*)},
 * then one call in each column.
 */
final class Totals {
    private static final String STALE = "_incremental_stale";

    /** Among the signed figures, the sign of a group's stored ones, which count as gained. The sign 0 marks a stale group. */
    private static final int STORED = 2;

    private final Target target;
    private final Dialect dialect;
    private final Select block;
    private final List<Column> keys;
    private final List<Figure> figures;
    private final Set<TableName> nonlinear;
    private final AffectedKeys groups;

    /** A column that is an aggregate. */
    private record Figure(Column column, String function, Expr argument) {
        boolean adds() {
            return function.equals("count") || function.equals("sum");
        }

        /** Only the engine knows which of 1.0 and 1.00 it would give. */
        boolean mayTieInAnotherScale() {
            return column.type().isExactNumber()
                    && !column.type().hasFixedScale()
                    && !Lineage.type(argument).hasFixedScale();
        }

        boolean countsRows() {
            return argument.shape().equals("*");
        }
    }

    private Totals(Target target, List<TableName> inputs) {
        this.target = target;
        dialect = target.dialect();
        block = (Select) target.root();
        List<Column> columns = target.query().columns();
        List<Integer> scope = IntStream.range(
                        0, requireNonNull(block.groupKeys()).size())
                .boxed()
                .toList();
        keys = target.columns(scope);
        figures = IntStream.range(scope.size(), columns.size())
                .mapToObj(i -> {
                    Expr.Aggregate call = block.outputs().get(i).aggregates().get(0);
                    return new Figure(
                            columns.get(i), call.function(), call.arguments().get(0));
                })
                .toList();
        nonlinear = inputs.stream()
                .filter(input -> !Linearity.of(target).holdsInBody(block, input))
                .collect(toSet());
        groups = AffectedKeys.of(
                target,
                scope.stream().allMatch(i -> Lineage.isTraceable(block, i)) ? scope : List.of(),
                inputs.stream().filter(nonlinear::contains).toList());
    }

    /** Empty if adding and subtracting would be inexact. */
    static Optional<Totals> of(Target target, List<TableName> inputs) {
        Totals totals = new Totals(target, inputs);
        List<SqlType> types =
                target.collatedColumns().stream().map(Column::type).toList();
        int keys = totals.keys.size();
        boolean suits = IntStream.range(keys, types.size())
                        .allMatch(i -> TotalsStage.canKeep(
                                totals.figures.get(i - keys).function(), types.get(i), target.dialect()))
                && totals.nonlinear.size() < inputs.size();
        return Optional.of(totals).filter(any -> suits);
    }

    Target target() {
        return target;
    }

    List<Column> keys() {
        return keys;
    }

    List<Column> keysAndExtremes() {
        List<Column> columns = target.collatedColumns();
        return IntStream.range(0, columns.size())
                .filter(i -> i < keys.size() || !figures.get(i - keys.size()).adds())
                .mapToObj(columns::get)
                .toList();
    }

    /** How the changes of the inputs that are not linear reach the groups. */
    AffectedKeys groups() {
        return groups;
    }

    boolean areLinearIn(Set<TableName> inputs) {
        return Collections.disjoint(nonlinear, inputs);
    }

    /** Whether groups are read again as a matter of course, and not only after a NaN. */
    boolean readGroups() {
        return !nonlinear.isEmpty() || !figures.stream().allMatch(Figure::adds);
    }

    boolean addUpOneInput() {
        return nonlinear.isEmpty() && block.scans().size() == 1;
    }

    boolean mayBeStale(Set<TableName> changed) {
        return !staleWhen().isEmpty() || !areLinearIn(changed);
    }

    /**
     * Fills a work table with the groups whose figures change: each one's old row with the sign -1, and its new row with 1, or
     * with 0 if it is stale.
     *
     * @param stored a relation of the present figures
     * @param wantsOldRows false to leave out the old rows of the groups that stay
     */
    String fillChanges(
            ProgramBuilder program,
            SqlWriter inputs,
            Map<TableName, Delta> changes,
            String stored,
            boolean wantsOldRows) {
        String moves = program.forNextFill("add up the changes by group", "moves", moves(inputs, changes), keys);
        String stays = keys.isEmpty() ? "1 = 1" : "(%s = 1 OR _groups.%s > 0)".formatted(STALE, name(figures.get(0)));
        Stream<String> values = figures.stream()
                .map(figure -> "CASE WHEN _side.n = 1 THEN _groups.%1$s ELSE %2$s END AS %1$s"
                        .formatted(name(figure), old(figure)));
        String same = figures.stream().map(this::isUnchanged).collect(joining(" AND "));
        String query = """
                SELECT CASE WHEN _side.n = 1 THEN 1 - %1$s ELSE -1 END AS %2$s, %3$s
                FROM (%4$s) AS _groups
                CROSS JOIN (SELECT 1 AS n UNION ALL SELECT -1) AS _side
                WHERE (%1$s = 1 OR %5$s)
                  AND ((_side.n = 1 AND %6$s) OR (_side.n = -1 AND %7$s IS NOT NULL%8$s))""".formatted(
                        STALE,
                        Delta.SIGN,
                        Stream.concat(keyNames().stream(), values).collect(joining(", ")),
                        added(stored, moves),
                        dialect.isNotTrue(same),
                        stays,
                        old(figures.get(0)),
                        wantsOldRows ? "" : " AND NOT " + stays);
        return program.filled("add the changes to the totals", "totals", query, keys);
    }

    /** The stale groups in that work table. */
    static String stale(String changes) {
        return "(SELECT * FROM %s WHERE %s = 0)".formatted(changes, Delta.SIGN);
    }

    /** The figures of the gained and of the lost rows of each group. */
    private String moves(SqlWriter inputs, Map<TableName, Delta> changes) {
        Map<TableName, Delta> linear = new LinkedHashMap<>(changes);
        linear.keySet().removeAll(nonlinear);
        Set<TableName> others = new LinkedHashSet<>(changes.keySet());
        others.retainAll(nonlinear);
        List<String> parts = new ArrayList<>();
        if (!linear.isEmpty()) {
            List<Figure> ofValues =
                    figures.stream().filter(figure -> !figure.countsRows()).toList();
            String rows = new SignedRows(dialect, inputs, linear)
                    .of(
                            block,
                            Stream.concat(
                                            block.outputs().stream().limit(keys.size()),
                                            ofValues.stream().map(Figure::argument))
                                    .toList(),
                            Column.names(Stream.concat(
                                            keys.stream(), ofValues.stream().map(Figure::column))
                                    .toList()));
            parts.add(select(
                            keyNames(),
                            figure -> figure.function() + "(" + (figure.countsRows() ? "*" : name(figure)) + ")",
                            Stream.of(Delta.SIGN))
                    + "\nFROM (" + rows + ") AS _changes" + groupBy(Delta.SIGN));
        }
        if (!others.isEmpty()) {
            List<String> values = IntStream.range(0, keys.size())
                    .mapToObj(i -> dialect.quote(AffectedValues.column(i)) + " AS "
                            + keyNames().get(i))
                    .toList();
            parts.add(select(
                            values,
                            figure -> dialect.cast("NULL", figure.column().type()),
                            Stream.of("0 AS " + Delta.SIGN))
                    + "\nFROM (" + Part.distinct(groups.query(inputs, AffectedKeys.images(changes), others))
                    + ") AS _affected");
        }
        return String.join("\nUNION ALL\n", parts);
    }

    /** The new and the old figures of the groups that moved. */
    private String added(String stored, String moves) {
        String old = keys.isEmpty() ? stored : SqlWriter.nested(new Match(dialect, keys).among(stored, moves));
        String stale = Stream.concat(Stream.of("min(abs(" + Delta.SIGN + ")) = 0"), staleWhen().stream())
                .collect(joining(" OR "));
        Stream<String> before = figures.stream()
                .map(figure ->
                        pick(figure.adds() ? "max" : figure.function(), figure, "= " + STORED) + " AS " + old(figure));
        return select(
                        keyNames(),
                        figure -> figure.adds()
                                ? dialect.cast(net(figure), figure.column().type())
                                : extreme(figure, "> 0"),
                        Stream.concat(before, Stream.of("CASE WHEN " + stale + " THEN 1 ELSE 0 END AS " + STALE)))
                + "\nFROM (SELECT %1$s, %2$d AS %3$s FROM %4$s AS _stored\nUNION ALL SELECT %1$s, %3$s FROM %5$s) AS _both"
                        .formatted(dialect.list(target.query().columns()), STORED, Delta.SIGN, old, moves)
                + groupBy();
    }

    /** Conditions under which the new figures do not follow from the old. No subtraction takes a NaN out of a sum. */
    private List<String> staleWhen() {
        List<String> conditions = new ArrayList<>();
        for (Figure figure : figures) {
            if (!figure.adds()) {
                conditions.add("(%s %s %s AND %s)"
                        .formatted(
                                extreme(figure, "< 0"),
                                figure.function().equals("max") ? ">=" : "<=",
                                extreme(figure, "> 0"),
                                keys.isEmpty() ? "1 = 1" : net(figures.get(0)) + " > 0"));
                if (figure.mayTieInAnotherScale()) {
                    conditions.add(extreme(figure, "= 1") + " = " + extreme(figure, "= " + STORED));
                }
            } else {
                dialect.notANumber(figure.column().type()).ifPresent(nan -> conditions.add(net(figure) + " = " + nan));
            }
        }
        return conditions;
    }

    /** Equal intervals may be spelled differently. */
    private String isUnchanged(Figure figure) {
        UnaryOperator<String> exact = value -> figure.column().type().isSortable() ? value : dialect.toText(value);
        return "(%s = %s OR (_groups.%s IS NULL AND %s IS NULL))"
                .formatted(exact.apply("_groups." + name(figure)), exact.apply(old(figure)), name(figure), old(figure));
    }

    private String net(Figure figure) {
        return "sum(CASE WHEN %s < 0 THEN -_both.%2$s ELSE _both.%2$s END)".formatted(Delta.SIGN, name(figure));
    }

    /** The minimum or maximum of the gained rows, or of the lost ones. */
    private String extreme(Figure figure, String sign) {
        return pick(figure.function(), figure, sign);
    }

    private String pick(String function, Figure figure, String sign) {
        return "%s(CASE WHEN %s %s THEN _both.%s END)".formatted(function, Delta.SIGN, sign, name(figure));
    }

    private String select(List<String> keyValues, Function<Figure, String> value, Stream<String> more) {
        return Stream.of(
                        keyValues.stream(),
                        figures.stream().map(figure -> value.apply(figure) + " AS " + name(figure)),
                        more)
                .flatMap(Function.identity())
                .collect(joining(", ", "SELECT ", ""));
    }

    private String groupBy(String... more) {
        List<String> all = Stream.concat(keyNames().stream(), Stream.of(more)).toList();
        return all.isEmpty() ? "" : "\nGROUP BY " + String.join(", ", all);
    }

    private List<String> keyNames() {
        return keys.stream().map(key -> dialect.quote(key.name())).toList();
    }

    private String name(Figure figure) {
        return dialect.quote(figure.column().name());
    }

    private String old(Figure figure) {
        return "_old_" + figure.column().name().text();
    }
}

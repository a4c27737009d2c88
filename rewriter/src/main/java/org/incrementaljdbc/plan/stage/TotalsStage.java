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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.design.Target;
import org.incrementaljdbc.plan.program.Instruction;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.Touched;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.HelperTable;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * A hidden stage of counts, sums, minimums and maximums by group, which it keeps without reading the groups:
 *
 * <pre>new sum = old sum + sum(rows gained) - sum(rows lost)
 * new max = max(old max, max(rows gained))</pre>
 *
 * <p>A group is read again only if a lost row held its minimum or maximum, if a sum is NaN, or if it is affected by an input that
 * is not {@link SignedRows#isLinear linear}. Its query selects the group keys, then {@code count(*)}, then one call in each column.
 */
public final class TotalsStage implements HiddenStage {
    private static final String STALE = "_incremental_stale";

    private final Target target;
    private final Dialect dialect;
    private final Select block;
    private final List<Column> keys;
    private final List<Figure> figures;
    private final Set<TableName> nonlinear;
    private final AffectedKeys groups;

    /** A column of the stage that is an aggregate. */
    private record Figure(Column column, String function, Expr argument) {
        boolean adds() {
            return function.equals("count") || function.equals("sum");
        }

        boolean countsRows() {
            return argument.shape().equals("*");
        }
    }

    private TotalsStage(Target target, List<TableName> inputs) {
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
                .filter(input -> !SignedRows.isLinearBody(block, input))
                .collect(toSet());
        groups = AffectedKeys.of(
                target,
                scope.stream().allMatch(i -> Lineage.isTraceable(block, i)) ? scope : List.of(),
                inputs.stream().filter(nonlinear::contains).toList());
    }

    /** Empty if adding and subtracting would be inexact, or if a stored key could be spelled as a row that has left spelled it. */
    public static Optional<HiddenStage> of(Target target, List<TableName> inputs) {
        TotalsStage stage = new TotalsStage(target, inputs);
        boolean suits = stage.keys.stream().allMatch(key -> key.type().hasOneSpelling())
                && stage.figures.stream()
                        .allMatch(figure ->
                                canKeep(figure.function(), figure.column().type()))
                && stage.nonlinear.size() < inputs.size();
        return suits ? Optional.of(stage) : Optional.empty();
    }

    /** Whether an aggregate with a result of this type follows exactly from its old value and the changes. */
    public static boolean canKeep(String function, SqlType type) {
        boolean isExtreme = function.equals("min") || function.equals("max");
        return isExtreme ? (type.hasOneSpelling() || type.kind() == SqlType.Kind.FLOAT) : type.isExactNumber();
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public List<Integer> searchedBy() {
        return nonlinear.isEmpty() && figures.stream().allMatch(Figure::adds) ? List.of() : groups.scope();
    }

    @Override
    public Map<TableName, String> unsplittable() {
        return groups.unsplittable();
    }

    @Override
    public String method() {
        return "adds the changes to each group's counts and sums";
    }

    @Override
    public Changes refresh(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes) {
        if (groups.reachEverything(changes.keySet())) {
            return new RowStage(groups).refresh(program, inputs, changes);
        }
        HelperTable table = table(program);
        String moves = program.filled("add up the changes by group", "moves", moves(inputs, changes), keys);
        TableName next = program.fill("add them to the totals", "totals", added(table, moves), keys);
        String all = dialect.quote(next);
        if (!staleWhen().isEmpty() || !Collections.disjoint(nonlinear, changes.keySet())) {
            String stale = "(SELECT * FROM %s WHERE %s = 1)".formatted(all, STALE);
            program.ifAny(stale, () -> reread(program, inputs, stale, next));
        }
        String fresh = "(SELECT %s FROM %s WHERE %s = 0%s)"
                .formatted(
                        dialect.list(table.columns()), all, STALE, keys.isEmpty() ? "" : " AND " + rowCount() + " > 0");
        return table.byKey(fresh, keys.isEmpty() ? null : all);
    }

    /** The figures of the gained and of the lost rows of each group. The sign 0 marks a group that must be read again. */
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
                            Delta.SIGN)
                    + "\nFROM (" + rows + ") AS _changes"
                    + groupBy(Delta.SIGN));
        }
        if (!others.isEmpty()) {
            List<String> values = IntStream.range(0, keys.size())
                    .mapToObj(i -> dialect.quote(Touched.column(i)) + " AS "
                            + keyNames().get(i))
                    .toList();
            parts.add(select(
                            values,
                            figure -> dialect.cast("NULL", figure.column().type()),
                            "0 AS " + Delta.SIGN) + "\nFROM ("
                    + Part.distinct(groups.query(inputs, AffectedKeys.images(changes), others)) + ") AS _affected");
        }
        return String.join("\nUNION ALL\n", parts);
    }

    /** The new totals of the groups that moved. Their old totals count as gained rows. */
    private String added(HelperTable table, String moves) {
        String columns = dialect.list(table.columns());
        String old =
                keys.isEmpty() ? table.name() : SqlWriter.nested(table.key().among(table.name(), moves));
        String stale = Stream.concat(Stream.of("min(abs(" + Delta.SIGN + ")) = 0"), staleWhen().stream())
                .collect(joining(" OR "));
        return select(
                        keyNames(),
                        figure -> figure.adds()
                                ? dialect.cast(net(figure), figure.column().type())
                                : extreme(figure, ">"),
                        "CASE WHEN " + stale + " THEN 1 ELSE 0 END AS " + STALE)
                + "\nFROM (SELECT %1$s, 1 AS %2$s FROM %3$s AS _stored\nUNION ALL SELECT %1$s, %2$s FROM %4$s) AS _both"
                        .formatted(columns, Delta.SIGN, old, moves)
                + groupBy();
    }

    /** Conditions under which the new totals do not follow from the old. No subtraction takes a NaN out of a sum. */
    private List<String> staleWhen() {
        List<String> conditions = new ArrayList<>();
        for (Figure figure : figures) {
            if (!figure.adds()) {
                conditions.add("(%s %s %s AND %s)"
                        .formatted(
                                extreme(figure, "<"),
                                figure.function().equals("max") ? ">=" : "<=",
                                extreme(figure, ">"),
                                keys.isEmpty() ? "1 = 1" : net(figures.get(0)) + " > 0"));
            } else {
                dialect.notANumber(figure.column().type()).ifPresent(nan -> conditions.add(net(figure) + " = " + nan));
            }
        }
        return conditions;
    }

    private void reread(ProgramBuilder program, SqlWriter inputs, String stale, TableName next) {
        Recompute recompute = new Recompute(target, inputs);
        String rows = keys.isEmpty()
                ? recompute.whole()
                : recompute.within(
                        IntStream.range(0, keys.size()).boxed().toList(),
                        program.filled(
                                "note the groups to read again",
                                "scope",
                                Part.valuesIn(dialect, keys, stale),
                                Touched.renamed(keys)));
        program.add(new Instruction.ExtendWorkTable(
                "read those groups again", next, "SELECT _read.*, 0 FROM (" + rows + ") AS _read"));
    }

    private String net(Figure figure) {
        return "sum(CASE WHEN %s < 0 THEN -_both.%2$s ELSE _both.%2$s END)".formatted(Delta.SIGN, name(figure));
    }

    /** The minimum or maximum of the gained rows, or of the lost ones. */
    private String extreme(Figure figure, String comparedWithZero) {
        return "%s(CASE WHEN %s %s 0 THEN _both.%s END)"
                .formatted(figure.function(), Delta.SIGN, comparedWithZero, name(figure));
    }

    private String select(List<String> keyValues, Function<Figure, String> value, String last) {
        return Stream.of(
                        keyValues.stream(),
                        figures.stream().map(figure -> value.apply(figure) + " AS " + name(figure)),
                        Stream.of(last))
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

    private String rowCount() {
        return name(figures.get(0));
    }

    private String name(Figure figure) {
        return dialect.quote(figure.column().name());
    }
}

package org.incrementaljdbc.plan.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.TableName;

/**
 * Finds the conditions that follow for one table's rows from their join to a {@link FilterStage}. While that stage stays as it is,
 * a changed row that meets none of its rows changes nothing.
 *
 * @param unchanged the filter stages whose sources have empty logs
 */
record JoinFilters(Dialect dialect, Set<TableName> unchanged) {
    /** Conditions that each row of the item meets if it counts in the block. */
    List<String> on(Select block, From.Item item, Function<Ref, String> columns) {
        List<List<Ref>> equalities = equalities(block);
        List<String> filters = new ArrayList<>();
        for (Ref own : Lineage.columnsUsed(block, List.of(), item).stream()
                .map(i -> new Ref(item, i))
                .toList()) {
            Set<Ref> equal = equalTo(own, equalities);
            Stream.concat(
                            equal.stream().flatMap(ref -> origin(ref.item().rel(), ref.index()).stream()),
                            block.where().stream().flatMap(condition -> listedIn(condition, equal).stream()))
                    .filter(origin ->
                            origin.column().type().comparesLike(own.column().type()))
                    .flatMap(origin -> isAmong(columns.apply(own), origin).stream())
                    .forEach(filters::add);
        }
        return filters.stream().distinct().toList();
    }

    /** The pairs of columns that are equal in every row of the block. */
    private static List<List<Ref>> equalities(Select block) {
        Stream<Condition> inner = block.joins().stream()
                .filter(join -> !join.kind().isOuter() && join.items().stream().noneMatch(block::mayLack))
                .flatMap(join -> join.on().stream());
        return Stream.concat(block.where().stream(), inner)
                .flatMap(condition ->
                        condition instanceof Condition.Equality equality ? Stream.of(equality) : Stream.empty())
                .map(equality -> Stream.of(equality.left(), equality.right())
                        .flatMap(side -> side.column().stream())
                        .toList())
                .filter(pair -> pair.size() == 2
                        && pair.get(0)
                                .column()
                                .type()
                                .comparesLike(pair.get(1).column().type()))
                .toList();
    }

    private static Set<Ref> equalTo(Ref column, List<List<Ref>> equalities) {
        Set<Ref> equal = new LinkedHashSet<>(List.of(column));
        int known = 0;
        while (equal.size() > known) {
            known = equal.size();
            equalities.stream()
                    .filter(pair -> !Collections.disjoint(pair, equal))
                    .forEach(equal::addAll);
        }
        return equal;
    }

    private static Optional<Lineage.Origin> listedIn(Condition condition, Set<Ref> columns) {
        return condition instanceof Condition.Membership in
                        && !in.negated()
                        && in.value().column().filter(columns::contains).isPresent()
                ? origin(in.subquery(), 0)
                : Optional.empty();
    }

    /** The column that has every value of a query's column. */
    private static Optional<Lineage.Origin> origin(Rel rel, int column) {
        return Lineage.copiedFrom(rel, column).stream()
                .filter(any -> rel.descendants().allMatch(each -> each instanceof Select || each instanceof Rel.Scan))
                .findFirst();
    }

    private Optional<String> isAmong(String value, Lineage.Origin column) {
        SqlType type = column.column().type();
        return unchanged.contains(column.source()) && type.hasOneSpelling() && type.kind() != SqlType.Kind.ENUM
                ? Optional.of("EXISTS (SELECT 1 FROM %s AS _filtered WHERE _filtered.%s = %s)"
                        .formatted(
                                dialect.quote(column.source()),
                                dialect.quote(column.column().name()),
                                value))
                : Optional.empty();
    }
}

package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.scope.Keys;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Netting;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.LeftJoin;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;

/**
 * The changes of a lookup: an item that a LEFT JOIN finds by its key. Each row on the left has either its one match or a row of
 * NULLs. So a key that comes takes a row of NULLs away, a key that goes brings one, and an inner join to all these gives the change.
 */
record LookupChanges(Dialect dialect, LeftJoin join) {
    static boolean suit(LeftJoin join, Select block, Keys keys, Dialect dialect) {
        Set<Integer> matched = join.matches().stream()
                .filter(match -> Lineage.type(match.own()).comparesLike(Lineage.type(match.other())))
                .flatMap(match -> match.own().column().stream())
                .map(Ref::index)
                .collect(toSet());
        // Without USING, a column that both sides have would be ambiguous.
        boolean hidesShared = join.join().using().isEmpty()
                || Collections.disjoint(
                        join.columnsInOn(),
                        join.columnsElsewhere(
                                block,
                                Stream.concat(block.outputs().stream(), Stream.of(block.tail()))
                                        .toList()));
        return !matched.isEmpty()
                && keys.isKey(join.item().rel(), matched)
                && hidesShared
                && new LookupChanges(dialect, join).netting().isPossible();
    }

    /**
     * What to read in place of the item.
     *
     * @param delta the item's signed changes
     * @param shown the columns that are needed outside the ON
     */
    String rows(String delta, List<Ref> shown) {
        List<String> matched = join.columnsInOn().stream()
                .map(ref -> name(ref) + " AS " + dialect.quote(inOn(ref).name()))
                .toList();
        String keys = select(Stream.empty(), matched, Delta.SIGN) + " FROM " + delta + " AS _changes";
        return "(%s FROM %s AS _changes\nUNION ALL %s FROM (%s) AS _keys)"
                .formatted(
                        select(shown.stream().map(this::name), matched, Delta.SIGN),
                        delta,
                        select(
                                shown.stream().map(any -> "NULL"),
                                List.of(dialect.list(netting().columns())),
                                "-" + Delta.SIGN),
                        netting().of(keys));
    }

    /** For {@link SqlWriter#body}: makes the join one to {@link #rows}. */
    From.Join rewrite(From.Join any, SqlWriter writer) {
        Function<Ref, String> columns = ref -> ref.item().equals(join.item())
                ? dialect.quote(ref.item().alias()) + "."
                        + dialect.quote(inOn(ref).name())
                : writer.qualified(ref);
        return join.rewrite(
                any,
                From.Kind.INNER,
                join.join().on().stream()
                        .map(condition -> SqlWriter.unparenthesised(condition.expr(), columns))
                        .toList());
    }

    private Netting netting() {
        return new Netting(
                dialect, join.columnsInOn().stream().map(LookupChanges::inOn).toList());
    }

    /** A row of NULLs is matched by the values of the row that it stands for, which it has under these names. */
    private static Column inOn(Ref ref) {
        return ref.column().named(new Name(Helpers.PREFIX + "on_" + ref.item().id() + "_" + ref.index()));
    }

    private String name(Ref ref) {
        return dialect.quote(ref.column().name());
    }

    private static String select(Stream<String> shown, List<String> matched, String sign) {
        return SignedRows.select(Stream.concat(shown, matched.stream()).toList(), sign);
    }
}

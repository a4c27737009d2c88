package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** Finds the conditions that queries put on one table's rows alone. */
public final class RowFilters {
    private RowFilters() {}

    /** A condition on the table under an alias, which each row passes that any of the queries uses. Empty if one uses all. */
    static Optional<String> of(List<Target> readers, TableName table, String alias, JoinFilters joins) {
        List<String> filters = new ArrayList<>();
        long reads = 0;
        for (Target reader : readers) {
            reads += reader.root().scans().stream()
                    .filter(scan -> scan.name().equals(table))
                    .count();
            Function<Ref, String> columns =
                    ref -> alias + "." + reader.dialect().quote(ref.column().name());
            for (Select block : Lineage.blocks(reader.root())) {
                block.items().stream()
                        .filter(item -> item.rel() instanceof Rel.Scan scan
                                && scan.name().equals(table))
                        .map(item -> Stream.concat(
                                        Stream.of(on(block, item, columns)).filter(own -> !own.isEmpty()),
                                        canFilter(block, item)
                                                ? joins.on(block, item, columns).stream()
                                                : Stream.empty())
                                .collect(joining(" AND ")))
                        .filter(filter -> !filter.isEmpty())
                        .forEach(filters::add);
            }
        }
        return filters.size() < reads || filters.isEmpty()
                ? Optional.empty()
                : Optional.of(filters.stream().distinct().collect(joining(") OR (", "(", ")")));
    }

    /** What follows for one item alone from the block's WHERE; empty if nothing does. */
    public static String on(Select block, From.Item item, Function<Ref, String> columns) {
        return canFilter(block, item) ? implied(block.where(), item, columns) : "";
    }

    private static boolean canFilter(Select block, From.Item item) {
        return !block.mayLack(item) && !item.picked() && !item.renames();
    }

    private static String implied(List<Condition> conditions, From.Item item, Function<Ref, String> columns) {
        return conditions.stream()
                .map(condition -> implied(condition, item, columns))
                .filter(filter -> !filter.isEmpty())
                .collect(joining(" AND "));
    }

    private static String implied(Condition condition, From.Item item, Function<Ref, String> columns) {
        if (condition instanceof Condition.Disjunction any) {
            List<String> branches = any.branches().stream()
                    .map(branch -> implied(branch, item, columns))
                    .distinct()
                    .toList();
            return branches.contains("") ? "" : branches.stream().collect(joining(" OR ", "(", ")"));
        }
        Expr expr = condition.expr();
        return expr.isScalar() && expr.items().equals(Set.of(item)) ? SqlWriter.scalar(expr, columns) : "";
    }
}

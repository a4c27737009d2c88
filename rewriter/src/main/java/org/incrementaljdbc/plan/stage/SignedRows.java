package org.incrementaljdbc.plan.stage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.LeftJoin;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * The change in a query that only joins, filters and projects, as rows with the sign 1 or -1. It reads the inputs' changes and the
 * inputs as they are now. For two changed inputs, with {@code dA} the signed changes of {@code A}:
 *
 * <pre>d(A JOIN B) = dA JOIN B + A JOIN dB - dA JOIN dB</pre>
 *
 * <p>In general there is a term for each subset of the changed inputs. Rows are not netted, so some cancel others.
 *
 * @param changes those of inputs in which the query {@link Linearity is linear}
 */
public record SignedRows(Dialect dialect, SqlWriter inputs, Map<TableName, Delta> changes) {
    /** A planner has no statistics of a union, and may join it badly. Beyond this, the terms would take too long to plan. */
    private static final int MOST_IN_SUBSETS = 5;

    /** How many changed items a block may have, for a term to be written for each subset of them. */
    static int mostInSubsets(Dialect dialect) {
        return dialect.scansToJoin() ? 1 : MOST_IN_SUBSETS;
    }

    /** A query for some expressions over the changed rows of a block's FROM and WHERE, and then {@link Delta#SIGN}. */
    String of(Select block, List<Expr> values, List<Name> names) {
        List<From.Item> changed =
                block.items().stream().filter(item -> hasChanged(item.rel())).toList();
        List<String> selected = IntStream.range(0, values.size())
                .mapToObj(i -> inputs.standalone(values.get(i)) + " AS " + dialect.quote(names.get(i)))
                .toList();
        Map<From.Item, String> deltas = new HashMap<>();
        for (From.Item item : changed) {
            String delta = delta(item, Lineage.columnsUsed(block, values, item));
            deltas.put(
                    item,
                    lookup(block, item)
                            .map(lookup -> lookup.rows(delta, lookup.join().columnsElsewhere(block, values)))
                            .orElse(delta));
        }
        List<String> terms = new ArrayList<>();
        if (changed.size() <= mostInSubsets(dialect)) {
            for (int subset = 1; subset < 1 << changed.size(); subset++) {
                Map<From.Item, String> signed = new LinkedHashMap<>();
                for (int i = 0; i < changed.size(); i++) {
                    if ((subset >> i & 1) == 1) {
                        signed.put(changed.get(i), requireNonNull(deltas.get(changed.get(i))));
                    }
                }
                terms.add(term(block, selected, signed, signed.size() % 2 == 0));
            }
        } else {
            // Each item's changes meet the earlier items as they were before, and the later ones as they are now.
            Map<From.Item, String> signed = new LinkedHashMap<>();
            for (From.Item item : changed) {
                String delta = requireNonNull(deltas.get(item));
                signed.put(item, delta);
                terms.add(term(block, selected, signed, false));
                signed.put(item, before(item, Lineage.columnsUsed(block, values, item), delta));
            }
        }
        return String.join("\nUNION ALL\n", terms);
    }

    private String term(Select block, List<String> selected, Map<From.Item, String> signed, boolean negated) {
        String sign = signed.keySet().stream()
                .map(item -> dialect.quote(item.alias()) + "." + Delta.SIGN)
                .collect(joining(" * ", negated ? "-" : "", " AS " + Delta.SIGN));
        UnaryOperator<From.Join> joins = join -> join.right() instanceof From.Item item && signed.containsKey(item)
                ? lookup(block, item)
                        .map(lookup -> lookup.rewrite(join, inputs))
                        .orElse(join)
                : join;
        return select(selected, sign) + inputs.writingAliasesOut().body(block, signed, joins);
    }

    /** A block is linear in the right side of a LEFT JOIN only if that is a lookup. */
    private Optional<LookupChanges> lookup(Select block, From.Item item) {
        return LeftJoin.to(item, block).map(join -> new LookupChanges(dialect, join));
    }

    private String delta(From.Item item, List<Integer> used) {
        return item.rel() instanceof Rel.Scan scan && !item.renames()
                ? requireNonNull(changes.get(scan.name())).all()
                : SqlWriter.nested(of(
                        item.rel(),
                        used,
                        used.stream().map(i -> item.columns().get(i).name()).toList()));
    }

    private String before(From.Item item, List<Integer> used, String delta) {
        List<String> columns = used.stream()
                .map(i -> dialect.quote(item.columns().get(i).name()))
                .toList();
        return "(%s FROM %s\nUNION ALL %s FROM %s AS _changes)"
                .formatted(
                        select(columns, "1 AS " + Delta.SIGN),
                        inputs.from(item),
                        select(columns, "-" + Delta.SIGN),
                        delta);
    }

    /** The same for some columns of a whole query. */
    String of(Rel rel, List<Integer> columns, List<Name> names) {
        if (rel instanceof Select block) {
            return of(block, columns.stream().map(block.outputs()::get).toList(), names);
        }
        if (rel instanceof Rel.Scan scan) {
            List<String> renamed = IntStream.range(0, columns.size())
                    .mapToObj(i -> dialect.quote(
                                    scan.columns().get(columns.get(i)).name()) + " AS " + dialect.quote(names.get(i)))
                    .toList();
            return select(renamed, Delta.SIGN) + " FROM "
                    + requireNonNull(changes.get(scan.name())).all();
        }
        // A branch alone would not take on the types that the union gives its columns.
        return rel.children().stream()
                .filter(this::hasChanged)
                .map(branch -> {
                    List<String> cast = IntStream.range(0, columns.size())
                            .mapToObj(i -> {
                                String name = dialect.quote(names.get(i));
                                SqlType type = rel.columns().get(columns.get(i)).type();
                                boolean alike = branch.columns()
                                        .get(columns.get(i))
                                        .type()
                                        .equals(type);
                                return (alike ? name : dialect.cast(name, type)) + " AS " + name;
                            })
                            .toList();
                    return select(cast, Delta.SIGN) + " FROM (" + of(branch, columns, names) + ") AS _branch";
                })
                .collect(joining("\nUNION ALL\n"));
    }

    private boolean hasChanged(Rel rel) {
        return changes.keySet().stream().anyMatch(rel::reads);
    }

    static String select(List<String> values, String sign) {
        return Stream.concat(values.stream(), Stream.of(sign)).collect(joining(", ", "SELECT ", ""));
    }
}

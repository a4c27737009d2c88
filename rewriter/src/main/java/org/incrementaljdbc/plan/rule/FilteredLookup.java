package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.scope.Lookups;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.stage.RowFilters;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * Makes a stage of the few rows that pass a filter, where their table is looked up by its key. Changes on the other side then meet
 * a small table. They would otherwise search or scan the large one, and nearly always find a row that the filter drops.
 *
 * <pre>SELECT sales.id FROM sales JOIN items ON items.id = sales.item WHERE items.brand = 'Acme'
 *
 * stage: SELECT id, brand FROM items WHERE brand = 'Acme'
 * rest:  SELECT sales.id FROM sales JOIN stage AS items ON items.id = sales.item WHERE items.brand = 'Acme'</pre>
 *
 * <p>The rest keeps the filter, since the search for affected keys leaves out a join that has none.
 */
public final class FilteredLookup implements Rule {
    /** A condition on a source's columns, which it names with no alias. */
    public record Candidate(TableName source, String condition) {
        /** How a definition names it. That holds in a copy of the schema too. */
        public String id() {
            return Helpers.digest(source.name().text() + " " + condition).substring(0, 12);
        }
    }

    /** The filters that are worth a stage if few rows pass them. */
    public static List<Candidate> candidates(Specification specification) {
        Rel root = specification.target().root();
        Dialect dialect = specification.target().dialect();
        List<TableName> lookedUp = specification.sources().stream()
                .filter(source -> source.relation().isTable() && isLookedUpByKey(source, root, dialect))
                .map(Source::name)
                .toList();
        return Lineage.blocks(root).stream()
                .flatMap(block -> block.items().stream().flatMap(item -> candidate(block, item, dialect).stream()))
                .filter(candidate -> lookedUp.contains(candidate.source()))
                .distinct()
                .toList();
    }

    private static boolean isLookedUpByKey(Source source, Rel root, Dialect dialect) {
        List<List<String>> lookups = Lookups.of(root, List.of(), source.name(), dialect.rules());
        return source.keys().stream()
                .map(key ->
                        key.stream().map(column -> dialect.quote(column.name())).toList())
                .anyMatch(key -> lookups.stream().anyMatch(lookup -> lookup.containsAll(key)));
    }

    private static Optional<Candidate> candidate(Select block, From.Item item, Dialect dialect) {
        String condition =
                RowFilters.on(block, item, ref -> dialect.quote(ref.column().name()));
        return item.rel() instanceof Rel.Scan scan && !condition.isEmpty()
                ? Optional.of(new Candidate(scan.name(), condition))
                : Optional.empty();
    }

    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        return block.items().stream()
                .flatMap(item -> candidate(block, item, stages.dialect())
                        .filter(candidate -> stages.isSelective(candidate) && canStandIn(block, item, stages))
                        .flatMap(candidate -> cut(block, item, candidate, stages))
                        .stream())
                .findFirst();
    }

    /** A stage lacks some of the table's columns, and the primary key by which {@code GROUP BY id} may select the others. */
    private static boolean canStandIn(Select block, From.Item item, Stages stages) {
        Set<Integer> grouped = Stream.ofNullable(block.groupKeys())
                .flatMap(List::stream)
                .flatMap(key -> key.column().stream())
                .filter(ref -> ref.item().equals(item))
                .map(Ref::index)
                .collect(toSet());
        return stages.canCut(item.rel())
                && !stages.keepsDeletedRows()
                && !stages.keys().isKey(item.rel(), grouped)
                && !Lineage.usesWholeRow(block);
    }

    private static Optional<SqlWriter> cut(Select block, From.Item item, Candidate candidate, Stages stages) {
        List<Expr> unused = UnusedColumns.of(block, stages);
        List<Expr> outputs = Lineage.blocks(block).stream()
                .flatMap(each -> each.outputs().stream())
                .filter(output -> !unused.contains(output))
                .toList();
        List<Integer> columns = Stream.concat(
                        stages.keys().derive(item.rel()).orElse(List.of()).stream(),
                        Lineage.columnsUsed(block, outputs, item).stream())
                .distinct()
                .sorted()
                .toList();
        if (columns.stream()
                .flatMap(i -> Lineage.copiedFrom(item.rel(), i).stream())
                .anyMatch(stages::isUnread)) {
            return Optional.empty();
        }
        Dialect dialect = stages.dialect();
        SqlWriter writer = stages.writer();
        return stages.cutFilter("SELECT %s FROM %s WHERE %s"
                        .formatted(
                                dialect.list(columns.stream()
                                        .map(item.columns()::get)
                                        .toList()),
                                dialect.quote(candidate.source()),
                                candidate.condition()))
                .map(stage -> writer.substituting(
                        block,
                        UnusedColumns.selectList(block, stages)
                                + writer.body(block, Map.of(item, Stages.table(stage)))
                                + writer.text(block.tail())));
    }
}

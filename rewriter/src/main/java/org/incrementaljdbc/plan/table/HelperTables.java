package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.program.Instruction;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.spec.TextColumns;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.stage.HiddenStage;
import org.incrementaljdbc.plan.stage.OutputStage;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** The lasting objects that serve a table: its mirrors, the tables of its hidden stages, and the indexes on those and on itself. */
public record HelperTables(ProgramBuilder program, TablePlan plan) {
    private static final int MAX_INDEX_KEYS = 8;

    /**
     * A helper table.
     *
     * @param source null for a stage
     * @param query its rows, as of now
     */
    public record Helper(
            TableName name,
            @Nullable Source source,
            List<Column> columns,
            TextColumns text,
            String query,
            List<Index> indexes) {}

    public List<TableName> names() {
        return Stream.concat(
                        plan.inputs().withMirrors().stream().map(program.helpers()::mirror),
                        plan.graph().hidden().stream()
                                .map(stage -> stage.target().table()))
                .toList();
    }

    /** In the order in which they can be filled. */
    public List<Helper> all(Map<TableName, ReadRange> ranges) {
        SqlWriter inputs = plan.inputs().wholeWriter(program);
        return Stream.concat(
                        mirrors(ranges).stream(), plan.graph().hidden().stream().map(stage -> stage(stage, inputs)))
                .toList();
    }

    List<Helper> mirrors(Map<TableName, ReadRange> ranges) {
        return plan.inputs().withMirrors().stream()
                .map(source -> mirror(source, ranges.getOrDefault(source.name(), ReadRange.EVERYTHING)))
                .toList();
    }

    /**
     * A stage's entry does not depend on which sources have mirrors.
     *
     * @param portable takes out of some SQL the names that may change while its rows do not, such as the database's
     */
    public Layout layout(UnaryOperator<String> portable) {
        SqlWriter live = SqlWriter.plain(dialect().rules());
        List<Layout.Table> tables = Stream.concat(
                        mirrors(Map.of()).stream(),
                        plan.graph().hidden().stream().map(stage -> stage(stage, live)))
                .map(helper -> new Layout.Table(
                        helper.name().name().text(),
                        Layout.spelled(helper.text().stored(helper.columns())),
                        helper.indexes().stream().map(Layout::spelled).toList(),
                        Helpers.digest(Tokens.of(
                                                portable.apply(helper.query()),
                                                dialect().rules())
                                        .normalised()
                                + types(helper))))
                .toList();
        return new Layout(tables, tableIndexes().stream().map(Layout::spelled).toList());
    }

    private String types(Helper helper) {
        return (helper.source() == null ? plan.sources() : List.of(helper.source()))
                .stream().map(source -> source.relation().types()).collect(joining("; "));
    }

    private Helper mirror(Source source, ReadRange range) {
        boolean ofLookback = plan.graph().output().memory() == OutputStage.Memory.LOOKBACK;
        List<Column> key = source.identity().columns();
        List<List<String>> wanted = new ArrayList<>();
        source.otherKeys().forEach(other -> wanted.add(quoted(other)));
        if (!ofLookback) {
            wanted.addAll(plan.graph().lookups(source.name()));
        } else if (source.tracker() instanceof Tracker.Watermark) {
            wanted.add(List.of(dialect().quote(Source.STAMP)));
        }
        TableName name = program.helpers().mirror(source);
        // Rows that are carried over to a new shape may break any key but the primary one that they always had.
        boolean isPrimary = source.relation().hasPrimaryKey()
                && source.relation().keyColumns().get(0).equals(key);
        return new Helper(
                name,
                source,
                source.columns(),
                source.textColumns(dialect()),
                source.rows(
                        dialect(),
                        "_source",
                        ReadRange.from(ofLookback ? range.nextBound() : null).stamped(source.tracker(), dialect())),
                indexes(
                        name,
                        source.columns(),
                        key,
                        isPrimary,
                        wanted,
                        plan.graph().orderings(source.name())));
    }

    private Helper stage(HiddenStage stage, SqlWriter inputs) {
        Target target = stage.target();
        List<Column> columns = target.query().columns();
        List<List<String>> wanted = new ArrayList<>(List.of(quoted(target.columns(stage.scope()))));
        wanted.addAll(plan.graph().lookups(target.table()));
        return new Helper(
                target.table(),
                null,
                columns,
                stage.textColumns(),
                new Recompute(target, inputs).whole(),
                indexes(
                        target.table(),
                        columns,
                        target.columns(target.key()),
                        true,
                        wanted,
                        plan.graph().orderings(target.table())));
    }

    private List<Index> indexes(
            TableName table,
            List<Column> columns,
            List<Column> key,
            boolean isUnique,
            List<List<String>> lookups,
            List<List<String>> orderings) {
        List<Index> indexes = new ArrayList<>(index(new Name(table.name() + "_1"), table, enumsLast(key), isUnique));
        for (List<String> keys : orderings) {
            addUnless(HelperTables::sorts, indexes, table, columns, keys);
        }
        for (List<String> keys : lookups) {
            addUnless(HelperTables::serves, indexes, table, columns, keys);
        }
        return indexes;
    }

    private static void addUnless(
            BiPredicate<List<String>, List<String>> covers,
            List<Index> indexes,
            TableName table,
            List<Column> columns,
            List<String> keys) {
        if (!keys.isEmpty() && indexes.stream().noneMatch(other -> covers.test(other.keys(), keys))) {
            Name name = new Name(table.name() + "_" + (indexes.size() + 1));
            indexes.add(new Index(
                    name, table, columns, keys.stream().limit(MAX_INDEX_KEYS).toList(), false, true));
        }
    }

    /** An enum is read through a cast, so an index cannot be searched by it. */
    private static List<Column> enumsLast(List<Column> key) {
        return key.stream()
                .sorted(Comparator.comparing(column -> column.type().kind() == SqlType.Kind.ENUM))
                .toList();
    }

    /** The indexes on the table itself: its key, and its scope where the key does not start with that. */
    List<Index> tableIndexes() {
        List<Integer> key = plan.target().key();
        List<Integer> scope = plan.batches()
                .map(batches -> List.of(batches.periods().eventTime()))
                .orElse(
                        plan.policy().sets().isEmpty()
                                ? plan.scope()
                                : plan.policy().sets());
        List<Index> indexes =
                new ArrayList<>(index(program.helpers().keyIndex(), plan.table(), plan.columns(key), true));
        if (key.isEmpty() || !scope.contains(key.get(0))) {
            indexes.addAll(index(program.helpers().scopeIndex(), plan.table(), plan.columns(scope), false));
        }
        return indexes;
    }

    /** Adds the instructions that make a helper out of some rows. */
    void create(Helper helper, String rows) {
        String what = helper.source() == null
                ? "compute " + plan.graph().name(helper.name())
                : "mirror " + helper.source().name();
        program.add(new Instruction.CreateTable(
                what, helper.name(), helper.text().storing(helper.columns(), rows), List.of()));
        if (helper.source() != null && helper.source().keepsDeleted()) {
            helper.text().held().forEach(column -> program.add(dialect().noteLabels(helper.name(), column)));
        }
        for (Index index : helper.indexes()) {
            // A declared key lets GROUP BY id select a mirror's other columns, as it does on the source.
            if (helper.source() != null && index.unique()) {
                program.add(dialect().addPrimaryKey(index.table(), index.name(), index.columns()));
            } else {
                create(index);
            }
        }
        program.add(dialect().analyze(helper.name()));
    }

    void create(Index index) {
        if (index.table().equals(plan.table()) || !dialect().scansToJoin()) {
            program.add(dialect().createIndex(index));
            program.add(dialect().indexNulls(index));
        }
    }

    private List<Index> index(Name name, TableName table, List<Column> columns, boolean unique) {
        boolean sortable = columns.stream().allMatch(column -> column.type().isSortable());
        return columns.isEmpty()
                ? List.of()
                : List.of(new Index(name, table, columns, quoted(columns), unique, sortable));
    }

    private static boolean serves(List<String> index, List<String> lookup) {
        return lookup.containsAll(index.subList(0, Math.min(index.size(), lookup.size())));
    }

    private static boolean sorts(List<String> index, List<String> ordering) {
        int shared = Math.min(index.size(), ordering.size());
        return index.subList(0, shared).equals(ordering.subList(0, shared));
    }

    private List<String> quoted(List<Column> columns) {
        return columns.stream().map(column -> dialect().quote(column.name())).toList();
    }

    private Dialect dialect() {
        return plan.dialect();
    }
}

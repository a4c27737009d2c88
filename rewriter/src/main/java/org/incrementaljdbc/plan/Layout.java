package org.incrementaljdbc.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.design.Tracker;
import org.incrementaljdbc.plan.scope.Lookups;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** The lasting objects that serve a table: mirrors, totals and indexes. */
public final class Layout {
    /**
     * A helper table.
     *
     * @param query its rows, as of now
     */
    public record Helper(TableName name, @Nullable Source source, String query, List<Step> indexes) {}

    private static final int MAX_INDEX_KEYS = 8;

    private final Plan plan;
    private final Blueprint blueprint;
    private final Dialect dialect;

    private final boolean indexesNulls;

    public Layout(Plan plan, Blueprint blueprint) {
        this(plan, blueprint, true);
    }

    private Layout(Plan plan, Blueprint blueprint, boolean indexesNulls) {
        this.indexesNulls = indexesNulls;
        this.plan = plan;
        this.blueprint = blueprint;
        dialect = blueprint.dialect();
    }

    /** In the order in which they can be filled. */
    public List<Helper> helpers(Map<TableName, Window> windows) {
        List<Helper> helpers = new ArrayList<>();
        Route route = blueprint.route();
        for (Source source : mirrored()) {
            String bound = route instanceof Route.Appending
                    ? windows.getOrDefault(source.name(), Window.EVERYTHING).nextBound()
                    : null;
            String rows = source.rows(dialect, "_source", Window.from(bound).stamped(source.tracker(), dialect));
            helpers.add(new Helper(plan.helpers().mirror(source), source, rows, indexes(source)));
        }
        if (route instanceof Route.Summing summing) {
            Totals totals = new Totals(plan, blueprint, summing.sums());
            List<Step> index = index(new Name(totals.table().name() + "_1"), totals.table(), totals.keys(), false);
            helpers.add(new Helper(totals.table(), null, totals.of(overMirrors().writer()), index));
        }
        return helpers;
    }

    /** A table is not reshaped for lacking an index of NULL keys, so that a refresh takes no lock just to be quicker. */
    private Layout required() {
        return new Layout(plan, blueprint, false);
    }

    /** Equal for two layouts with the same indexes on the table itself. */
    public String indexShape() {
        return required().tableIndexes().toString();
    }

    /** Equal for two layouts whose helper tables have the same columns and indexes. */
    public String shape() {
        return required().helpers(Map.of()).stream()
                .map(helper -> helper.query()
                        + helper.indexes()
                        + (helper.source() == null
                                ? ""
                                : helper.source().columns()
                                        + helper.source().relation().types()))
                .toList()
                .toString();
    }

    public List<Source> mirrored() {
        return blueprint.route() instanceof Route.Direct
                ? List.of()
                : blueprint.route().sources();
    }

    /** The query over the mirrors and, for unlisted sources, the live tables. */
    Recompute overMirrors() {
        Map<TableName, String> standIns = new HashMap<>();
        mirrored().forEach(source -> standIns.put(source.name(), new Mirror(plan, source).standIn()));
        return Recompute.live(blueprint).reading(standIns);
    }

    /** The indexes on the table itself: its key, and its scope where the key does not start with that. */
    List<Step> tableIndexes() {
        List<Integer> key = requireNonNullElse(blueprint.policy().key(), List.of());
        List<Integer> scope = blueprint.route() instanceof Route.Periods periods
                ? List.of(periods.eventTime())
                : blueprint.policy().sets().isEmpty()
                        ? blueprint.route().scope()
                        : blueprint.policy().sets();
        List<Step> steps =
                new ArrayList<>(index(plan.helpers().keyIndex(), blueprint.table(), blueprint.columns(key), true));
        if (key.isEmpty() || !scope.contains(key.get(0))) {
            steps.addAll(index(plan.helpers().scopeIndex(), blueprint.table(), blueprint.columns(scope), false));
        }
        return steps;
    }

    private List<Step> index(Name name, TableName table, List<Column> columns, boolean unique) {
        boolean sortable = columns.stream().allMatch(column -> column.type().isSortable());
        return columns.isEmpty()
                ? List.of()
                : create(new Index(name, table, columns, quoted(columns), unique, sortable));
    }

    private List<Step> create(Index index) {
        return Stream.concat(
                        dialect.createIndex(index).stream(),
                        indexesNulls ? dialect.indexNulls(index).stream() : Stream.empty())
                .toList();
    }

    private List<Step> indexes(Source source) {
        TableName mirror = plan.helpers().mirror(source);
        List<Column> key = source.identity().columns();
        List<List<String>> wanted = new ArrayList<>(List.of(quoted(key)));
        source.rivalKeys().forEach(rival -> wanted.add(quoted(rival)));
        if (!(blueprint.route() instanceof Route.Appending)) {
            List<Integer> scope = blueprint.route() instanceof Route.Summing
                    ? List.of()
                    : blueprint.route().scope();
            wanted.addAll(Lookups.of(blueprint.root(), scope, source.name(), dialect.rules()));
        } else if (source.tracker() instanceof Tracker.Watermark) {
            wanted.add(List.of(dialect.quote(Source.STAMP)));
        }
        List<List<String>> made = new ArrayList<>();
        List<Step> steps = new ArrayList<>();
        for (List<String> keys : wanted) {
            if (keys.isEmpty() || made.stream().anyMatch(other -> serves(other, keys))) {
                continue;
            }
            made.add(keys);
            Name name = new Name(mirror.name() + "_" + made.size());
            boolean isPrimary = made.size() == 1
                    && source.relation().hasPrimaryKey()
                    && source.relation().keyColumns().get(0).equals(key);
            steps.addAll(
                    isPrimary
                            ? dialect.addPrimaryKey(mirror, name, key)
                            : create(new Index(
                                    name,
                                    mirror,
                                    source.columns(),
                                    keys.stream().limit(MAX_INDEX_KEYS).toList(),
                                    false,
                                    true)));
        }
        return steps;
    }

    private static boolean serves(List<String> index, List<String> lookup) {
        return lookup.containsAll(index.subList(0, Math.min(index.size(), lookup.size())));
    }

    private List<String> quoted(List<Column> columns) {
        return columns.stream().map(column -> dialect.quote(column.name())).toList();
    }
}

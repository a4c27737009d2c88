package org.incrementaljdbc.plan.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;

/** Works out how each tracked source is read and how its rows are told apart. */
final class Sources {
    private final Dialect dialect;
    private final Definition definition;
    private final Query query;
    private final Views views;
    private final Policies policies;
    private final Set<Lineage.Origin> columnsRead;

    Sources(Dialect dialect, Definition definition, Query query, Views views, Policies policies) {
        this.dialect = dialect;
        this.definition = definition;
        this.query = query;
        this.views = views;
        this.policies = policies;
        columnsRead = Lineage.columnsRead(query.root());
    }

    List<Source> of(List<SourceList.Tracked> tracked) {
        return tracked.stream().map(this::source).toList();
    }

    private Source source(SourceList.Tracked tracked) {
        Relation relation = tracked.scan().relation();
        Options options = tracked.options();
        Tracker.Watermark stated =
                options.usesWatermark() ? views.watermark(options, tracked.scan(), tracked.through()) : null;
        boolean appends = policies.strategy() == Strategy.APPEND;
        // A history table holds its own past, so only a watermark, which shows no deletes, needs a mirror of kept rows.
        boolean keeps =
                Deletes.keeps(definition, options) && (stated != null || policies.strategy() != Strategy.HISTORY);
        // A stamp does not show a delete, and whatever does show one also shows every other change.
        Tracker tracker = stated != null && keeps
                ? stated
                : options.is(Option.TRACKING, "change_log")
                        ? new Tracker.ChangeLog()
                        : new Tracker.Compare(Tracker.Logging.of(definition, options));
        if (tracker instanceof Tracker.Watermark
                && relation.viewText() != null
                && views.contentOf(tracked.scan()).obstacle() != null) {
            throw Problem.NOT_INCREMENTAL.with(
                    "a watermark", views.contentOf(tracked.scan()).obstacle() + " in the view " + relation.name());
        }
        Map<Column, String> derived = new LinkedHashMap<>();
        Identity identity = identity(tracked, tracker, keeps, derived);
        if (tracker instanceof Tracker.Watermark watermark && (appends || identity.kind() == Identity.Kind.STAMP)) {
            derived.put(stampColumn(watermark), watermark.stamp());
        }
        Set<Name> key = Set.copyOf(Column.names(identity.columns()));
        List<Column> read = relation.columns().stream()
                .filter(column -> key.contains(column.name())
                        || columnsRead.contains(new Lineage.Origin(relation.name(), column)))
                .toList();
        // A table needs a column even if only its rows are counted.
        read = read.isEmpty() ? relation.columns().subList(0, 1) : read;
        return new Source(
                relation,
                tracker,
                stated,
                keeps,
                identity,
                read,
                derived,
                keeps && !appends ? otherKeys(relation, identity, read) : List.of(),
                !isGroupedByKey(relation));
    }

    /** {@code GROUP BY id} may select a table's other columns, but not those of a subquery that casts some of them. */
    private boolean isGroupedByKey(Relation relation) {
        return relation.hasPrimaryKey()
                && Lineage.blocks(query.root()).stream()
                        .flatMap(block -> Stream.ofNullable(block.groupKeys()))
                        .anyMatch(keys -> keys.stream()
                                .flatMap(key -> key.column().stream())
                                .filter(ref -> ref.item().rel() instanceof Rel.Scan scan
                                        && scan.name().equals(relation.name()))
                                .map(Ref::column)
                                .toList()
                                .containsAll(relation.keyColumns().get(0)));
    }

    private Identity identity(SourceList.Tracked tracked, Tracker tracker, boolean keeps, Map<Column, String> derived) {
        Relation relation = tracked.scan().relation();
        List<Column> stated = tracked.options().names(Option.SOURCE_KEY).stream()
                .map(name -> relation.columns()
                        .get(Outputs.position(
                                relation.columns(), name, Option.SOURCE_KEY, relation.name(), dialect.rules())))
                .toList();
        Optional<List<Column>> enforced = relation.keyColumns().stream()
                .filter(key -> stated.isEmpty() || Set.copyOf(stated).equals(Set.copyOf(key)))
                .findFirst();
        if (enforced.isPresent()) {
            return new Identity(Identity.Kind.UNIQUE, enforced.get());
        }
        if (!keeps && relation.isTable() && dialect.hasRowId(relation.columns())) {
            dialect.rowId()
                    .forEach(column -> derived.put(
                            column.named(new Name("_incremental_" + column.name())), dialect.quote(column.name())));
            return new Identity(Identity.Kind.ROW_ID, List.copyOf(derived.keySet()));
        }
        List<Column> declared = stated.isEmpty() ? views.keyOf(tracked.scan()) : stated;
        if (policies.strategy() == Strategy.APPEND
                || (declared.isEmpty() && tracked.options().is(Option.APPEND_ONLY, "true"))) {
            return tracker instanceof Tracker.Watermark watermark
                    ? new Identity(Identity.Kind.STAMP, List.of(stampColumn(watermark)))
                    : Identity.NONE;
        }
        List<Column> key = declared.isEmpty() ? behindStatedKey(relation) : declared;
        if (key.isEmpty()
                && keeps
                && (!policies.statedKey().isEmpty()
                        || !query.root().isRowByRowThroughout()
                        || policies.strategy() != Strategy.MERGE
                        || tracker.seesEverything())) {
            throw Problem.NO_SOURCE_KEY.with(relation.name());
        }
        return key.isEmpty() ? Identity.NONE : new Identity(Identity.Kind.STATED, key);
    }

    /** The source's columns that go into {@code unique_key}. Those behind a group's key tell groups apart, not rows. */
    private List<Column> behindStatedKey(Relation relation) {
        boolean grouped = Lineage.blocks(query.root()).stream()
                .anyMatch(block -> (block.groupKeys() != null || block.distinct()) && block.reads(relation.name()));
        List<Column> key = grouped ? List.of() : behind(policies.statedKey(), relation);
        // Versions of one key are rows of their own, so that a purged one is kept. A lone source keeps it in the table.
        return key.isEmpty() || query.root().scans().size() == 1
                ? key
                : behind(
                        Stream.concat(policies.statedKey().stream(), policies.latestBy().stream())
                                .toList(),
                        relation);
    }

    private List<Column> behind(List<Integer> outputs, Relation relation) {
        return outputs.stream()
                .flatMap(column -> Lineage.computedFrom(query.root(), column).stream())
                .filter(origin -> origin.source().equals(relation.name()))
                .map(Lineage.Origin::column)
                .distinct()
                .toList();
    }

    private static List<List<Column>> otherKeys(Relation relation, Identity identity, List<Column> read) {
        return relation.keyColumns().stream()
                .filter(key -> read.containsAll(key) && !key.containsAll(identity.columns()))
                .distinct()
                .toList();
    }

    private static Column stampColumn(Tracker.Watermark watermark) {
        return new Column(Source.STAMP, watermark.type(), true);
    }
}

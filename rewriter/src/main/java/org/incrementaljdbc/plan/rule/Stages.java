package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.scope.Keys;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.stage.AffectedKeys;
import org.incrementaljdbc.plan.stage.FilterStage;
import org.incrementaljdbc.plan.stage.HiddenStage;
import org.incrementaljdbc.plan.stage.Linearity;
import org.incrementaljdbc.plan.stage.RowStage;
import org.incrementaljdbc.plan.stage.TotalsStage;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** The hidden stages that rules have cut from one table's query so far. Two cuts with the same SQL share a stage. */
final class Stages {
    /** The alias under which a rule reads the stage that it has cut. */
    static final String ALIAS = "_stage";

    private static final int MOST_REWRITES = 300;

    private final Specification specification;
    private final Dialect dialect;
    private final Helpers helpers;
    private final StageCatalog catalog;
    private final Map<String, HiddenStage> bySql = new HashMap<>();
    private final List<HiddenStage> stages = new ArrayList<>();
    private int rewrites;

    Stages(Specification specification, Catalog catalog, Helpers helpers) {
        this.specification = specification;
        dialect = specification.target().dialect();
        this.helpers = helpers;
        this.catalog = new StageCatalog(catalog, dialect.rules());
    }

    Dialect dialect() {
        return dialect;
    }

    SqlWriter writer() {
        return SqlWriter.plain(dialect.rules());
    }

    SelectLists lists() {
        return new SelectLists(dialect);
    }

    List<HiddenStage> all() {
        return List.copyOf(stages);
    }

    /** Counts a rewrite. What is left of a query that needs too many is recomputed. */
    boolean hasRoom() {
        return rewrites++ < MOST_REWRITES;
    }

    /** Reads SQL that may name stages. Views were written out when the user's SELECT was read, so any that is left is a source. */
    Query read(String sql) {
        return Query.read(Tokens.of(sql, dialect.rules()), catalog, dialect.grammar(), view -> true);
    }

    /** The types of some expressions over a block's rows. */
    List<SqlType> types(Select block, List<String> expressions) {
        return describe(selecting(block, expressions)).stream()
                .map(Column::type)
                .toList();
    }

    /** The same, showing which of them are under a collation. It takes more questions to the engine. */
    List<SqlType> collatedTypes(Select block, List<String> expressions) {
        return read(selecting(block, expressions)).root().columns().stream()
                .map(Column::type)
                .toList();
    }

    /** An engine may compute a one-row aggregate just to describe it, so it is given no rows. */
    private String selecting(Select block, List<String> expressions) {
        String body =
                writer().writingAliasesOut().adding(any -> List.of("1 = 0")).body(block);
        return IntStream.range(0, expressions.size())
                .mapToObj(i -> expressions.get(i) + " AS _" + i)
                .collect(joining(", ", "SELECT ", body));
    }

    List<Column> describe(String sql) {
        return catalog.describe(sql);
    }

    /** The rewritten query under the names and types of the user's. */
    Query withColumnsOf(Query original, Query rewritten) {
        List<Column> wanted = original.described();
        List<Column> found = rewritten.described();
        IntPredicate differs =
                i -> !wanted.get(i).type().sql().equals(found.get(i).type().sql());
        Rel root = rewritten.root();
        if (IntStream.range(0, wanted.size()).anyMatch(differs)) {
            String casts = IntStream.range(0, wanted.size())
                    .mapToObj(i -> {
                        String name = dialect.quote(wanted.get(i).name());
                        return differs.test(i)
                                ? dialect.cast(name, wanted.get(i).type()) + " AS " + name
                                : name;
                    })
                    .collect(joining(", "));
            root = read("SELECT " + casts + " FROM " + dialect.derivedTable(writer().query(root), "_typed", wanted))
                    .root();
        }
        return new Query(
                original.text(),
                root,
                wanted,
                null,
                original.expandedViews(),
                original.cteNames(),
                original.functionVersion());
    }

    /** Whether a block can be a stage: it stands alone, and a refresh sees changes in what it reads. */
    boolean canCut(Rel rel) {
        return !inputsOf(rel).isEmpty() && !Lineage.isCorrelated(rel);
    }

    /** The tracked sources and the stages that a query reads. */
    List<TableName> inputsOf(Rel rel) {
        return rel.scans().stream()
                .map(Rel.Scan::name)
                .distinct()
                .filter(name -> isStage(name) || source(name).isPresent())
                .toList();
    }

    /** Whether it reads no unlisted source, whose changes go unseen. */
    boolean seesEveryInput(Rel rel) {
        return rel.scans().stream().map(Rel.Scan::name).allMatch(inputsOf(rel)::contains);
    }

    /** Whether this is a column of a tracked source that the user's query does not need. */
    boolean isUnread(Lineage.Origin origin) {
        return source(origin.source())
                .filter(source -> !source.read().contains(origin.column()))
                .isPresent();
    }

    /** Its filtered rows count as the source. */
    boolean readsSource(Rel rel) {
        return rel.scans().stream()
                .anyMatch(scan ->
                        stage(scan.name()).map(FilterStage.class::isInstance).orElse(true));
    }

    /** The stage that is all of a block's FROM, if there is one. */
    Optional<Relation> onlyStageOf(Select block) {
        return block.from() instanceof From.Item item && item.rel() instanceof Rel.Scan scan && isStage(scan.name())
                ? Optional.of(scan.relation())
                : Optional.empty();
    }

    /** An overwrite reads a partition's source rows again, and a stage in between would spread that to other partitions. */
    boolean cutsForSpeed() {
        return specification.target().policy().strategy() != Strategy.INSERT_OVERWRITE || !keepsDeletedRows();
    }

    boolean isSelective(FilteredLookup.Candidate filter) {
        return specification.definition().selectiveFilters().contains(filter.id());
    }

    boolean keepsDeletedRows() {
        return specification.sources().stream().anyMatch(Source::keepsDeleted);
    }

    /** The keys that hold in what the stages read. */
    Keys keys() {
        return specification.target().keys();
    }

    Linearity linearity() {
        return Linearity.of(specification.target());
    }

    /** The columns that tell apart the rows of a block's FROM, as far as its items have keys. */
    List<Expr> rowKeys(Select block) {
        return block.items().stream()
                .filter(item -> !item.picked())
                .flatMap(item ->
                        keys().derive(item.rel()).orElse(List.of()).stream().map(i -> new Ref(item, i)))
                .map(ref -> Expr.of(ref, writer().qualified(ref)))
                .toList();
    }

    /** Cuts a stage that further rules may cut, and returns it as an item of FROM. Empty if its columns cannot be stored. */
    Optional<String> cut(String sql) {
        return cut(sql, () -> rowStage(Rules.apply(read(sql), this)));
    }

    /** Like {@link #cut(String)}, with the query's columns named by {@link SelectLists#column}. */
    Optional<String> cutNumbered(String sql, int columns) {
        return cut("SELECT * FROM " + lists().numbered(sql, columns));
    }

    /** A stage that has been cut, under another alias. */
    static String renamed(String stage, String alias) {
        return table(stage) + " AS " + alias;
    }

    /** A stage that has been cut, with no alias. */
    static String table(String stage) {
        return stage.substring(0, stage.length() - (" AS " + ALIAS).length());
    }

    /** Cuts a query that stands inside another, and returns one that reads the same columns from the stage. */
    Optional<String> cutOut(Rel rel) {
        return cutNumbered(
                        lists().withoutWriteTimes(rel).query(rel), rel.columns().size())
                .map(stage -> lists().selectingNumbered(rel) + " FROM " + stage);
    }

    /** Cuts a stage that is kept just as it is written. */
    Optional<String> cutWhole(String sql) {
        return cut(sql, () -> rowStage(read(sql)));
    }

    Optional<String> cutFilter(String sql) {
        return cut(sql, () -> target(read(sql)).map(this::rowStage).map(FilterStage::new));
    }

    /** Cuts a stage of {@link AggregateParts}, which is kept by adding and subtracting where that is exact. */
    Optional<String> cutTotals(String sql, boolean onlyIfAdditive) {
        return cut(sql, () -> {
            Query query = read(sql);
            Optional<HiddenStage> totals =
                    target(query).filter(TotalsStage::hasOneSpelling).flatMap(this::totals);
            return onlyIfAdditive ? totals : totals.or(() -> rowStage(query));
        });
    }

    /** The same where the first columns are the keys and their spellings, which tell apart keys that are equal. */
    Optional<String> cutSpelledTotals(String sql, int keyCount, boolean onlyIfAdditive) {
        return cut(sql, () -> {
            Optional<Target> target =
                    target(read(sql), IntStream.range(0, keyCount).boxed().toList());
            return target.flatMap(this::totals)
                    .or(() -> target.filter(any -> !onlyIfAdditive).map(this::rowStage));
        });
    }

    private Optional<HiddenStage> totals(Target target) {
        return seesEveryInput(target.root()) ? TotalsStage.of(target, inputsOf(target.root())) : Optional.empty();
    }

    private Optional<String> cut(String sql, Supplier<Optional<HiddenStage>> plan) {
        if (!bySql.containsKey(sql)) {
            plan.get().ifPresent(stage -> {
                bySql.put(sql, stage);
                stages.add(stage);
                catalog.add(stage.target());
            });
        }
        return Optional.ofNullable(bySql.get(sql))
                .map(stage -> dialect.quote(stage.target().table()) + " AS " + ALIAS);
    }

    private Optional<HiddenStage> rowStage(Query query) {
        return target(query).map(this::rowStage);
    }

    private RowStage rowStage(Target target) {
        return new RowStage(AffectedKeys.choose(target, inputsOf(target.root()), List.of()));
    }

    private Optional<Target> target(Query query) {
        return target(query, keys().derive(query.root()).orElse(null));
    }

    private Optional<Target> target(Query query, @Nullable List<Integer> key) {
        List<Integer> all = IntStream.range(0, query.columns().size()).boxed().toList();
        // A write time would be that of the stage, and would make its every row differ.
        if (query.unprovable() != null
                || !query.columns().stream().map(Column::type).allMatch(dialect::canStore)
                || all.stream().anyMatch(i -> Lineage.isWriteTime(query.root(), i))) {
            return Optional.empty();
        }

        Policy policy = Policy.merging(key, key != null, all.size());
        return Optional.of(new Target(dialect, helpers.stage(stages.size() + 1), query, policy, keys()));
    }

    private boolean isStage(TableName name) {
        return stage(name).isPresent();
    }

    private Optional<HiddenStage> stage(TableName name) {
        return stages.stream()
                .filter(stage -> stage.target().table().equals(name))
                .findFirst();
    }

    private Optional<Source> source(TableName name) {
        return specification.sources().stream()
                .filter(source -> source.name().equals(name))
                .findFirst();
    }
}

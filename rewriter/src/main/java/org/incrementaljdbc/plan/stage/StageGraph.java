package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.input.ImageUse;
import org.incrementaljdbc.plan.scope.Lookups;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ordering;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * What a table compiles to.
 *
 * @param hidden each after those that it reads
 */
public record StageGraph(List<HiddenStage> hidden, OutputStage output) {
    public StageGraph(OutputStage output) {
        this(List.of(), output);
    }

    public List<Stage> all() {
        return Stream.<Stage>concat(hidden.stream(), Stream.of(output)).toList();
    }

    public Map<TableName, List<Column>> hiddenColumns() {
        return hidden.stream()
                .map(Stage::target)
                .collect(toMap(Target::table, target -> target.query().columns()));
    }

    /** The source of each {@link FilterStage}, by the stage's table. */
    public Map<TableName, Rel.Scan> filteredSources() {
        return hidden.stream()
                .filter(FilterStage.class::isInstance)
                .map(FilterStage.class::cast)
                .collect(toMap(stage -> stage.target().table(), FilterStage::source));
    }

    private JoinFilters joinFilters(Set<TableName> unchangedSources) {
        Set<TableName> stages = filteredSources().entrySet().stream()
                .filter(stage -> unchangedSources.contains(stage.getValue().name()))
                .map(Map.Entry::getKey)
                .collect(toSet());
        return new JoinFilters(output.target().dialect(), stages);
    }

    /** For people: "stage 1" for the first hidden stage's table, and any other table by its own name. */
    public String name(TableName table) {
        int index =
                hidden.stream().map(stage -> stage.target().table()).toList().indexOf(table);
        return index < 0 ? table.toString() : "stage " + (index + 1);
    }

    /** Whether a stage reads a source, and not only other stages. */
    public boolean readsSource(Stage stage) {
        return stage.target().root().scans().stream()
                .anyMatch(scan -> hidden.stream()
                        .noneMatch(other -> other.target().table().equals(scan.name())));
    }

    /** Why changes in these inputs make a stage run its query again over whole sources, if they do. */
    public Optional<String> whyFull(Stage stage, Set<TableName> changed) {
        return changed.stream()
                .flatMap(input -> Stream.ofNullable(stage.unsplittable().get(input)))
                .findFirst()
                .filter(any -> readsSource(stage))
                .map(construct -> "the SELECT has " + construct);
    }

    /** What the stages want of a source's logged images. */
    public ImageUse useOfImages(Source source, Set<TableName> unchanged) {
        List<Stage> readers = all().stream()
                .filter(stage -> stage.target().root().reads(source.name()))
                .toList();
        if (!output.takesImagesOf(source)) {
            return ImageUse.NONE;
        } else if (readers.size() == 1 && readers.get(0).addsUpOneInput()) {
            return new ImageUse(ImageUse.Form.QUERY, null, Set.of());
        }
        boolean isSmall = hidden.isEmpty()
                && output.unsplittable().isEmpty()
                && output.target().root().scans().size() <= 2;
        // A filter may fail on a row that has since been put right, and only these stages can then recompute instead.
        boolean filters = output.memory() == OutputStage.Memory.OLD_IMAGES;
        return new ImageUse(
                isSmall ? ImageUse.Form.TABLE : ImageUse.Form.TABLE_IF_ANY,
                filters
                        ? RowFilters.of(
                                        readers.stream().map(Stage::target).toList(),
                                        source.name(),
                                        ImageUse.ALIAS,
                                        joinFilters(unchanged))
                                .orElse(null)
                        : null,
                filteredColumns(readers, source.name()));
    }

    private static Set<Name> filteredColumns(List<Stage> readers, TableName table) {
        return readers.stream()
                .flatMap(stage -> Lineage.blocks(stage.target().root()).stream())
                .filter(block -> block.items().size() > 1 || !block.subqueries().isEmpty())
                .flatMap(block -> Stream.concat(
                        block.where().stream(), block.joins().stream().flatMap(join -> join.on().stream())))
                .map(Condition::expr)
                .filter(expr -> expr.items().size() == 1 && expr.isScalar())
                .flatMap(expr -> expr.refs().stream())
                .flatMap(ref -> Lineage.copiedFrom(ref.item().rel(), ref.index()).stream())
                .filter(origin -> origin.source().equals(table))
                .map(origin -> origin.column().name())
                .collect(toSet());
    }

    /** The lists of columns and expressions by which the stages search one input. */
    public List<List<String>> lookups(TableName input) {
        return all().stream()
                .filter(stage -> stage.target().root().reads(input))
                .flatMap(
                        stage -> Lookups.of(
                                stage.target().root(),
                                stage.searchedBy(),
                                input,
                                stage.target().dialect().rules())
                                .stream())
                .toList();
    }

    /** The orders in which the stages read the first rows of one input. */
    public List<List<String>> orderings(TableName input) {
        return all().stream()
                .map(Stage::target)
                .flatMap(target -> Lineage.blocks(target.root()).stream()
                        .flatMap(
                                block -> sortKeys(block, input, target.dialect().rules()).stream()))
                .toList();
    }

    /** An index in the order of a LIMIT lets it read only the first rows. One that is all descending is read backwards. */
    private static Optional<List<String>> sortKeys(Select block, TableName input, LexicalRules rules) {
        List<Ordering.Key> keys = block.ordering().keys();
        boolean ofColumns = block.isLimited()
                && block.from() instanceof From.Item item
                && item.rel() instanceof Rel.Scan scan
                && scan.name().equals(input)
                && !item.renames()
                && keys.stream()
                        .allMatch(key -> key.expr()
                                .column()
                                .filter(ref -> ref.item().equals(item))
                                .isPresent());
        boolean oneWay = keys.stream().allMatch(key -> key.direction().matches("(?i)( asc)?"))
                || keys.stream().allMatch(key -> key.direction().equalsIgnoreCase(" desc"));
        return !ofColumns || keys.stream().anyMatch(key -> key.direction().matches("(?is).*using.*"))
                ? Optional.empty()
                : Optional.of(indexKeys(keys, oneWay, rules));
    }

    /** An order may name a column twice, which an index may not. */
    private static List<String> indexKeys(List<Ordering.Key> keys, boolean oneWay, LexicalRules rules) {
        Map<String, String> byColumn = new LinkedHashMap<>();
        for (Ordering.Key key : keys) {
            String column =
                    rules.quote(key.expr().column().orElseThrow().column().name());
            byColumn.putIfAbsent(column, column + (oneWay ? "" : key.direction()));
        }
        return List.copyOf(byColumn.values());
    }
}

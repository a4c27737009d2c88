package org.incrementaljdbc.query;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/** What is gathered while one query is read. */
final class Analysis {
    /** CTEs that use each other twice double the tree at each level. */
    private static final int MAX_ITEMS = 400;

    private static final Pattern COLLATE = Pattern.compile(" collate (?!\"(C|POSIX)\")");

    private final String text;
    private final Catalog catalog;
    private final Grammar grammar;
    private final Functions functions;
    private final Predicate<Rel.Scan> isSource;
    private final List<Rel.Scan> expandedViews = new ArrayList<>();
    private final List<Name> cteNames = new ArrayList<>();
    private final WriteTimes writeTimes;
    private @Nullable String unprovable;
    private int ids;

    Analysis(String text, Catalog catalog, Grammar grammar, Predicate<Rel.Scan> isSource, WriteTimes writeTimes) {
        this.writeTimes = writeTimes;
        this.text = text;
        this.catalog = catalog;
        this.grammar = grammar;
        this.isSource = isSource;
        functions = new Functions(catalog, text);
    }

    Catalog catalog() {
        return catalog;
    }

    Grammar grammar() {
        return grammar;
    }

    Functions functions() {
        return functions;
    }

    WriteTimes writeTimes() {
        return writeTimes;
    }

    int nextId() {
        if (++ids > MAX_ITEMS) {
            throw new Unreadable(
                    "over " + MAX_ITEMS + " tables and subqueries once its CTEs and views are written out");
        }
        return ids;
    }

    /** Notes a construct that rules out every kind of partial recompute, though the rest can still be read. */
    void hinder(String construct) {
        unprovable = requireNonNullElse(unprovable, construct);
    }

    void noteCte(Name name, Name alias) {
        cteNames.addAll(List.of(name, alias));
    }

    @Nullable
    String textToExpand(Rel.Scan scan) {
        if (scan.relation().viewText() == null || isSource.test(scan)) {
            return null;
        }
        expandedViews.add(scan);
        return scan.relation().viewText();
    }

    /** The query with the names and types that the engine gives its computed columns, if it can stand alone. */
    Rel typed(Rel rel) {
        if (rel.columns().stream().noneMatch(column -> column.type().equals(SqlType.UNKNOWN))
                || Lineage.isCorrelated(rel)) {
            return rel;
        }
        return typed(rel, catalog.describe(SqlWriter.plain(grammar.rules()).query(rel)));
    }

    static Rel typed(Rel rel, List<Column> described) {
        if (described.size() != rel.columns().size()) {
            throw new Unreadable("an output that the engine expands into several columns");
        }
        List<Column> columns = IntStream.range(0, described.size())
                .mapToObj(i -> {
                    Column read = rel.columns().get(i);
                    return new Column(
                            described.get(i).name(),
                            read.type().equals(SqlType.UNKNOWN)
                                    ? computedType(rel, i, described.get(i).type())
                                    : read.type(),
                            read.nullable());
                })
                .toList();
        if (rel instanceof Select select) {
            return select.withColumns(columns);
        }
        return rel instanceof Rel.Union union
                ? new Rel.Union(union.branches(), union.operators(), union.order(), columns)
                : rel;
    }

    /** Some engines describe text with no word of its collation, which it takes from a COLLATE or from its columns. */
    private static SqlType computedType(Rel rel, int column, SqlType described) {
        if (described.kind() != SqlType.Kind.TEXT || described.sql().matches("(?i).* collate .*")) {
            return described;
        }
        boolean collated = rel instanceof Select select
                ? isCollated(select.outputs().get(column))
                : rel.children().stream()
                        .anyMatch(branch -> branch.columns().get(column).type().isCollated());
        return collated
                ? new SqlType(described.sql(), described.family() + " collated", SqlType.Kind.LOOSE_TEXT)
                : described;
    }

    private static boolean isCollated(Expr output) {
        return COLLATE.matcher(output.shape()).find()
                || output.refs().stream().anyMatch(ref -> ref.column().type().isCollated());
    }

    Query finish(Rel root, List<Column> described) {
        String version = functions.version();
        return new Query(
                text,
                root,
                described,
                unprovable,
                List.copyOf(expandedViews),
                List.copyOf(cteNames),
                version.isEmpty() ? "" : version + catalog.defaultArguments(text));
    }
}

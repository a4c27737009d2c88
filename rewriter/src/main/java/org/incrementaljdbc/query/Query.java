package org.incrementaljdbc.query;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT and all that is known of it.
 *
 * @param described its columns as the engine describes them
 * @param unprovable the construct that rules out every kind of partial recompute: one that is unreadable or volatile
 * @param expandedViews the views whose own SELECTs stand in the tree
 * @param functionVersion changes when a user's function that it calls is redefined
 */
public record Query(
        String text,
        Rel root,
        List<Column> described,
        @Nullable String unprovable,
        List<Rel.Scan> expandedViews,
        List<Name> cteNames,
        String functionVersion) {

    /**
     * Reads a SELECT. The engine judges it first, so a mistake in it gets the engine's own error.
     *
     * @param isSource which views to read as they are, rather than look inside
     */
    public static Query read(Tokens select, Catalog catalog, Grammar grammar, Predicate<Rel.Scan> isSource) {
        String text = catalog.unshadowed(select.text());
        List<Column> described = catalog.describe(text);
        WriteTimes writeTimes = new WriteTimes();
        Analysis analysis = new Analysis(text, catalog, grammar, isSource, writeTimes);
        Rel root = new Rel.Opaque(text, described);
        try {
            Rel tree = new QueryReader(analysis).read(select);
            while (writeTimes.findClocks(tree)) {
                analysis = new Analysis(text, catalog, grammar, isSource, writeTimes);
                tree = new QueryReader(analysis).read(select);
            }
            root = Analysis.typed(tree, described);
            Obstacles.unprovable(root).ifPresent(analysis::hinder);
        } catch (Unreadable e) {
            analysis.hinder(e.construct);
        } catch (Refusal | StackOverflowError e) {
            // The engine took it, so this is syntax beyond the analyser and not the user's mistake.
            analysis.hinder(Unreadable.syntax(select).construct);
        }
        return analysis.finish(root, described);
    }

    /** The query that selects one expression from a table or view. */
    public static Query selecting(
            String expression, Rel.Scan source, Catalog catalog, Grammar grammar, Predicate<Rel.Scan> isSource) {
        LexicalRules rules = grammar.rules();
        String text =
                "SELECT " + expression + " FROM " + rules.quote(source.name()) + " AS " + rules.quote(source.alias());
        return read(Tokens.of(text, rules), catalog, grammar, isSource);
    }

    /** What rules out a partial recompute of the query in one piece: {@link #unprovable} or one of {@link Obstacles#in}. */
    public @Nullable String obstacle() {
        return unprovable != null ? unprovable : Obstacles.in(root).orElse(null);
    }

    /** The same query, to be recomputed only whole. */
    public Query hindered(String construct) {
        return new Query(
                text,
                root,
                described,
                unprovable == null ? construct : unprovable,
                expandedViews,
                cteNames,
                functionVersion);
    }

    /** The same query, with other names for its columns in the table. */
    public Query describedAs(List<Column> renamed) {
        return new Query(text, root, renamed, unprovable, expandedViews, cteNames, functionVersion);
    }

    /** Its columns, with what is known of their NULLs. */
    public List<Column> columns() {
        return IntStream.range(0, described.size())
                .mapToObj(i -> new Column(
                        described.get(i).name(),
                        described.get(i).type(),
                        root.columns().get(i).nullable()))
                .toList();
    }
}

package org.incrementaljdbc.plan.spec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.scope.Keys;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Grammar;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Answers questions about a source that need a look at the query inside it, or at an expression over it. */
final class Views {
    private final Catalog catalog;
    private final Grammar grammar;
    private final Map<TableName, Query> contents = new HashMap<>();

    Views(Catalog catalog, Grammar grammar) {
        this.catalog = catalog;
        this.grammar = grammar;
    }

    /** All of a view's columns, traced to its own sources. */
    Query contentOf(Rel.Scan view) {
        return contents.computeIfAbsent(
                view.name(), name -> Query.selecting("*", view, catalog, grammar, scan -> false));
    }

    /** The one table of a view that only filters and projects it. */
    Optional<Rel.Scan> tableBehind(Rel.Scan view) {
        Query content = contentOf(view);
        List<Rel.Scan> scans = content.root().scans();
        return content.obstacle() == null && content.root().isRowByRowThroughout() && scans.size() == 1
                ? Optional.of(scans.get(0))
                : Optional.empty();
    }

    /** The key that a view's own query gives it. */
    List<Column> keyOf(Rel.Scan view) {
        if (view.relation().viewText() == null) {
            return List.of();
        }
        Query content = contentOf(view);
        return Keys.OF_CATALOG.derive(content.root()).orElse(List.of()).stream()
                .map(i -> new Column(
                        view.columns().get(i).name(),
                        view.columns().get(i).type(),
                        content.columns().get(i).nullable()))
                .toList();
    }

    /**
     * The tracker for a watermark.
     *
     * @param through the views that lead to the source, whose columns the watermark may also name
     */
    Tracker.Watermark watermark(Options options, Rel.Scan source, List<Rel.Scan> through) {
        LexicalRules rules = grammar.rules();
        Tokens written = options.watermark()
                .orElseThrow(() -> Problem.NEEDS_OPTION.with("tracking = 'watermark'", Option.WATERMARK));
        Name whole = new Name(options.text(Option.WATERMARK).orElseThrow());
        Rel.Scan named = through.stream()
                .filter(view -> written.stream()
                        .filter(Token::isName)
                        .anyMatch(word -> rules.indexOf(Column.names(view.columns()), rules.name(word)) >= 0))
                .findFirst()
                .orElse(source);
        String expression = written.text();
        boolean isWholeName = Column.names(named.columns()).contains(whole);
        if (isWholeName || (written.size() == 1 && written.get(0).isName())) {
            Column column = named.columns()
                    .get(Outputs.position(
                            named.columns(),
                            isWholeName ? whole : written.name(0),
                            Option.WATERMARK,
                            named.name(),
                            rules));
            expression = rules.quote(column.name());
            if (named.equals(source)) {
                return Tracker.Watermark.of(expression, column.type(), column.nullable(), options);
            }
        }
        Query query = Query.selecting(
                expression, named, catalog, grammar, scan -> scan.name().equals(source.name()));
        if (query.obstacle() != null
                || !(query.root() instanceof Select select)
                || !select.isRowByRow()
                || !Lineage.isTraceable(select, 0)
                || Lineage.computedFrom(select, 0).isEmpty()) {
            throw Problem.WATERMARK_NOT_PLAIN.with(expression, source.name());
        }
        return Tracker.Watermark.of(
                inSourceColumns(select, 0), query.described().get(0).type(), true, options);
    }

    private String inSourceColumns(Rel rel, int column) {
        return rel instanceof Select select
                ? SqlWriter.scalar(
                        select.outputs().get(column),
                        ref -> inSourceColumns(ref.item().rel(), ref.index()))
                : grammar.rules().quote(rel.columns().get(column).name());
    }
}

package org.incrementaljdbc.query;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/** Reads a call in FROM. Only one whose rows follow from its arguments is understood. */
final class TableFunctionReader {
    /** Built-in functions that the catalog lacks, or knows only as something else. */
    private static final Pattern PURE =
            Pattern.compile("unnest|generate_series|range|json_(each|tree|table)|jsonb?_to_record(set)?");

    private final QueryReader queries;
    private final ExprReader expressions;
    private final Analysis analysis;

    TableFunctionReader(QueryReader queries, ExprReader expressions) {
        this.queries = queries;
        this.expressions = expressions;
        analysis = queries.analysis();
    }

    /**
     * Reads one call.
     *
     * @param suffix its WITH ORDINALITY, or empty
     * @param columnList what follows its alias, in parentheses, or empty
     */
    From.Item read(
            TableName name,
            Tokens arguments,
            String suffix,
            Name alias,
            String columnList,
            Scope scope,
            boolean lateral) {
        LexicalRules rules = scope.rules();
        String word = name.parts().size() == 1 ? name.name().text().toLowerCase(Locale.ROOT) : "";
        boolean builtIn = PURE.matcher(word).matches() && !analysis.functions().isUsers(name.name());
        if (!builtIn
                && analysis.functions()
                        .named(name)
                        .filter(routine -> routine.kind() == Routine.Kind.SET_RETURNING && routine.immutable())
                        .isEmpty()) {
            throw new Unreadable("the table function " + name + "()");
        }
        List<Expr> parts = new ArrayList<>(List.of(Expr.verbatim((builtIn ? word : rules.quote(name)) + "(")));
        List<Tokens> items = arguments.items();
        for (int i = 0; i < items.size(); i++) {
            // What follows the document of a JSON_TABLE is constant, but for PASSING and DEFAULT.
            boolean isPath = i > 0 && word.equals("json_table");
            if (isPath
                    && items.get(i).stream()
                            .anyMatch(
                                    token -> token.isAny(Set.of("passing", "select")) || SessionSyntax.isWord(token))) {
                throw Unreadable.syntax(items.get(i));
            }
            parts.add(Expr.verbatim(i == 0 ? "" : ", "));
            parts.add(isPath ? Expr.verbatim(items.get(i).text()) : argument(items.get(i), scope));
        }
        parts.add(Expr.verbatim(")" + suffix));
        Expr call = Expr.concat(parts);
        SessionSyntax.conversionIn(arguments, call).ifPresent(analysis::hinder);

        List<Column> columns =
                describe(queries.item(new Rel.TableFunction(call, columnList, List.of(), -1, false), alias, List.of())
                        .placed(lateral, false));
        boolean isSeries = builtIn && word.matches("generate_series|range");
        int key = !suffix.isEmpty() ? columns.size() - 1 : isSeries ? 0 : -1;
        boolean hasTypes = !columnList.isEmpty()
                && Tokens.of(columnList, rules).inside(0).items().stream().anyMatch(column -> column.size() > 1);
        boolean isScalar = columns.size() == 1
                && !hasTypes
                && !word.equals("json_table")
                && !analysis.grammar().lateralByDefault();
        return queries.item(new Rel.TableFunction(call, columnList, columns, key, isScalar), alias, List.of());
    }

    private Expr argument(Tokens tokens, Scope scope) {
        Expr argument = expressions.read(tokens, scope);
        if (argument.has(Expr.Trait.AGGREGATE) || argument.has(Expr.Trait.WINDOW)) {
            throw Unreadable.syntax(tokens);
        }
        return argument;
    }

    /** Asks the engine for the columns of a call, beside the items that its arguments need. */
    private List<Column> describe(From.Item call) {
        Set<From.Item> needed = new TreeSet<>(Comparator.comparing(From.Item::id));
        addWithUses(call, needed);
        LexicalRules rules = analysis.grammar().rules();
        if (needed.stream()
                        .map(item -> rules.canonical(item.alias()))
                        .distinct()
                        .count()
                < needed.size()) {
            throw new Unreadable("a table function over two sources of one name");
        }
        SqlWriter writer = SqlWriter.plain(rules);
        String from = needed.stream()
                .map(item -> writer.from(item.placed(item.lateral() || item.isCorrelatedSubquery(), false)))
                .collect(joining(" CROSS JOIN "));
        return analysis.catalog().describe("SELECT " + rules.quote(call.alias()) + ".* FROM " + from).stream()
                .map(column -> new Column(column.name(), column.type(), true))
                .toList();
    }

    private static void addWithUses(From.Item item, Set<From.Item> items) {
        if (items.add(item)) {
            item.uses().forEach(ref -> addWithUses(ref.item(), items));
        }
    }
}

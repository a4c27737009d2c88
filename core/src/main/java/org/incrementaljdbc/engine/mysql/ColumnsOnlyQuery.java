package org.incrementaljdbc.engine.mysql;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/**
 * Makes a table of a query's columns alone, with a false condition in each of the query's SELECTs. LIMIT 0 is not
 * enough: while it plans, the server computes any part that gives one row, and under REPEATABLE READ locks what that reads.
 */
final class ColumnsOnlyQuery {
    /** The server learns that it is false only after it has checked the rest. */
    private static final String NEVER = "CONNECTION_ID() = 0";

    private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except");
    private static final Set<String> AFTER_WHERE = Set.of("group", "having", "window", "order", "limit", "for");
    private static final Set<String> BEFORE_TABLE = Set.of("from", "join", "straight_join", ",");
    private static final Set<String> AFTER_TABLE =
            Set.of("cross", "inner", "join", "left", "natural", "on", "right", "straight_join", "using");

    private record Edit(int end, String text) {}

    private final Function<TableName, Optional<String>> viewTexts;
    private final Set<String> ctes = new HashSet<>();
    private final Map<Integer, Edit> edits = new TreeMap<>(Comparator.reverseOrder());

    private ColumnsOnlyQuery(Function<TableName, Optional<String>> viewTexts) {
        this.viewTexts = viewTexts;
    }

    /** A view whose text is given is written out, so that its SELECTs get the condition too. */
    static long execute(
            Session session, Operation.CreateTable create, Function<TableName, Optional<String>> viewTexts) {
        try {
            return session.execute(create.withQuery(new ColumnsOnlyQuery(viewTexts).rewritten(create.query()))
                    .sql());
        } catch (DatabaseFailure e) {
            if (!e.sqlState().startsWith("42")) {
                throw e;
            }
            // A view may read what the login cannot, and a mistake must point into the user's text.
            return session.execute(create.sql());
        }
    }

    private String rewritten(String sql) {
        try {
            Tokens tokens = Tokens.of(sql, LexicalRules.MYSQL);
            visit(tokens);
            if (edits.entrySet().stream().anyMatch(edit -> edit.getValue().end() > edit.getKey())) {
                dropDatabasesOfColumns(tokens);
            }
        } catch (Refusal tooLongOrDeep) {
            return sql;
        }
        StringBuilder text = new StringBuilder(sql);
        edits.forEach((start, edit) -> text.replace(start, edit.end(), edit.text()));
        return text.toString();
    }

    private void visit(Tokens tokens) {
        int select = find(tokens, Set.of("select"));
        for (int i = 0; i < select; i = tokens.after(i)) {
            if (tokens.get(i).is("(")) {
                visit(tokens.inside(i));
            } else if (tokens.get(i).isName()
                    && tokens.get(i - 1).isAny(Set.of("with", "recursive", ","))
                    && (tokens.hasAt(i + 1, "as", "(") || tokens.get(i + 1).is("("))) {
                ctes.add(tokens.rules().canonical(tokens.name(i)));
            }
        }
        if (select < tokens.size()) {
            Tokens rest = tokens.from(select + 1);
            int end = find(rest, SET_OPERATORS);
            visitBlock(rest.slice(0, end));
            visit(rest.from(end));
        }
    }

    private void visitBlock(Tokens block) {
        int from = find(block, Set.of("from"));
        // An output with no alias is named after its text.
        block.slice(0, from).items().stream()
                .filter(output -> output.get(output.size() - 2).is("as"))
                .forEach(this::visit);
        Tokens clauses = block.from(from);
        if (clauses.isEmpty()) {
            return;
        }
        visit(clauses);
        Tokens upToWhere = clauses.slice(0, find(clauses, AFTER_WHERE));
        int where = find(upToWhere, Set.of("where"));
        writeOutViews(upToWhere.slice(1, where));
        int end = upToWhere.get(upToWhere.size() - 1).end();
        if (where < upToWhere.size()) {
            insert(upToWhere.get(where).end(), " " + NEVER + " AND (");
            insert(end, ") ");
        } else {
            insert(end, " WHERE " + NEVER + " ");
        }
    }

    private void writeOutViews(Tokens joins) {
        for (int i = 0; i < joins.size(); i = joins.after(i)) {
            if (i > 0 && !joins.get(i - 1).isAny(BEFORE_TABLE)) {
                continue;
            }
            if (joins.get(i).isName()) {
                writeOutView(joins.from(i));
            } else if (joins.get(i).is("(")
                    && find(joins.inside(i), Set.of("select", "with"))
                            == joins.inside(i).size()) {
                writeOutViews(joins.inside(i));
            }
        }
    }

    private void writeOutView(Tokens item) {
        int last = item.get(1).is(".") && item.get(2).isName() ? 2 : 0;
        Name name = item.name(last);
        if (last == 0 && ctes.contains(item.rules().canonical(name))) {
            return;
        }
        Token next = item.get(last + 1);
        String alias = next.isName() && !next.isAny(AFTER_TABLE)
                ? " "
                : " AS " + item.rules().quote(name) + " ";
        viewTexts
                .apply(
                        last == 0
                                ? TableName.of(name.text())
                                : TableName.of(item.name(0).text(), name.text()))
                .map(text -> "(" + new ColumnsOnlyQuery(viewTexts).rewritten(text) + ")" + alias)
                .ifPresent(text ->
                        edits.put(item.get(0).start(), new Edit(item.get(last).end(), text)));
    }

    /** A view that is written out is in no database. */
    private void dropDatabasesOfColumns(Tokens tokens) {
        IntStream.range(0, tokens.size())
                .filter(i -> tokens.get(i + 1).is(".") && tokens.get(i + 3).is("."))
                .forEach(i -> edits.put(
                        tokens.get(i).start(), new Edit(tokens.get(i + 1).end(), "")));
    }

    private void insert(int offset, String text) {
        edits.put(offset, new Edit(offset, text));
    }

    private static int find(Tokens tokens, Set<String> keywords) {
        return tokens.find(
                i -> tokens.get(i).isAny(keywords) && !tokens.get(i - 1).is("."));
    }
}

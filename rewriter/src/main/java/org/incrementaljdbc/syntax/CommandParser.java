package org.incrementaljdbc.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.syntax.Command.Extent;
import org.incrementaljdbc.syntax.Command.IfExists;
import org.jspecify.annotations.Nullable;

/** Reads one of our statements. The SELECT in it is left for the engine and the analyser to judge. */
public final class CommandParser {
    private final Cursor cursor;
    private @Nullable TableName table;

    private CommandParser(Tokens tokens) {
        cursor = new Cursor(tokens);
    }

    public static Request parse(Tokens tokens) {
        CommandParser parser = new CommandParser(tokens);
        try {
            Request request = parser.request();
            parser.cursor.expectEnd();
            return request;
        } catch (Refusal e) {
            throw parser.table == null ? e : e.during(Refusal.subject(parser.table));
        }
    }

    /** Reads back what {@link Definition#text()} wrote. */
    public static Definition definition(String text, LexicalRules rules) {
        return ((Command.Create) new CommandParser(Tokens.of(text, rules)).request()).definition();
    }

    private Request request() {
        if (cursor.accept("EXPLAIN")) {
            boolean analyzes = cursor.accept("ANALYZE") || cursor.accept("ANALYSE");
            if (analyzes && !cursor.peek().is("refresh")) {
                throw cursor.expected("REFRESH");
            } else if (!cursor.peek().isAny(Set.of("create", "refresh", "define", "import"))) {
                throw cursor.expected("CREATE, REFRESH, IMPORT or DEFINE");
            }
            Request request = request();
            return request instanceof Command command
                    ? new Command.Explain(command, analyzes)
                    : new Request.ExplainEach(request, analyzes);
        }
        return switch (cursor.peek().lower()) {
            case "create" -> create();
            case "refresh" -> cursor.accept("REFRESH", "ALL") ? refreshAll() : refresh();
            case "define" -> define();
            case "import" -> new ImportParser(cursor).parse();
            case "show" -> show();
            case "verify" -> new Command.Verify(tableAfter("VERIFY"), cursor.accept("WHERE") ? predicate() : null);
            case "alter" -> alter();
            case "drop" -> drop();
            default -> throw cursor.expected("CREATE, REFRESH, ALTER, DROP, VERIFY, EXPLAIN or SHOW");
        };
    }

    private TableName tableAfter(String verb) {
        cursor.expect(verb, "INCREMENTAL", "TABLE");
        return table();
    }

    private TableName table() {
        table = cursor.tableName();
        return table;
    }

    private Command.Create create() {
        cursor.expect("CREATE");
        IfExists ifExists = cursor.accept("OR", "REPLACE") ? IfExists.REPLACE : IfExists.FAIL;
        cursor.expect("INCREMENTAL", "TABLE");
        if (cursor.sees("IF", "NOT", "EXISTS") && ifExists == IfExists.REPLACE) {
            throw cursor.rest().error(0, "OR REPLACE and IF NOT EXISTS contradict each other. Keep one");
        }
        ifExists = cursor.accept("IF", "NOT", "EXISTS") ? IfExists.SKIP : ifExists;
        TableName name = table();
        TableElements elements = elements();
        Options options = cursor.accept("WITH") ? Options.ofTable(cursor.parenthesised()) : Options.NONE;
        List<Definition.Listed> listed = cursor.accept("REFRESH") ? listed() : List.of();
        cursor.expect("AS");
        Tokens rest = cursor.rest();
        boolean noData = rest.hasAt(rest.size() - 3, "WITH", "NO", "DATA");
        int suffix = noData ? 3 : rest.hasAt(rest.size() - 2, "WITH", "DATA") ? 2 : 0;
        Tokens select = sql(rest.size() - suffix, "a SELECT");
        cursor.take(suffix);
        return new Command.Create(new Definition(name, options, listed, select).with(elements), ifExists, !noData);
    }

    private TableElements elements() {
        return cursor.sees("(") ? TableElements.read(cursor.parenthesised()) : TableElements.NONE;
    }

    private Command.Create define() {
        cursor.expect("DEFINE");
        boolean versioned = DatasetParser.readVersioned(cursor, "DATASET");
        return DatasetParser.rest(cursor, versioned, table(), cursor.accept("REFRESH") ? listed() : List.of());
    }

    private List<Definition.Listed> listed() {
        cursor.expect("ON", "CHANGES", "IN");
        Tokens list = cursor.parenthesised();
        if (list.isEmpty()) {
            throw list.error(0, "expected at least one source");
        }
        List<Definition.Listed> listed = new ArrayList<>();
        for (Tokens item : list.items()) {
            Cursor source = new Cursor(item);
            TableName name = source.tableName();
            listed.add(new Definition.Listed(
                    name, source.accept("WITH") ? Options.ofSource(source.parenthesised()) : Options.NONE));
            source.expectEnd();
        }
        return listed;
    }

    private Request refresh() {
        TableName name = tableAfter("REFRESH");
        Request.Neighbours neighbours = cursor.accept("WITH") ? neighbours() : Request.Neighbours.NONE;
        boolean skipLocked = skipLocked();
        String earlier = neighbours == Request.Neighbours.NONE
                ? "WITH UPSTREAM, WITH DOWNSTREAM, SKIP LOCKED, "
                : "SKIP LOCKED, ";
        Command.Refresh refresh = new Command.Refresh(name, extent(skipLocked ? "" : earlier));
        return neighbours == Request.Neighbours.NONE && !skipLocked
                ? refresh
                : new Request.RefreshWith(refresh, neighbours, skipLocked);
    }

    private Request.Neighbours neighbours() {
        if (cursor.accept("UPSTREAM")) {
            return Request.Neighbours.UPSTREAM;
        } else if (cursor.accept("DOWNSTREAM")) {
            return Request.Neighbours.DOWNSTREAM;
        }
        throw cursor.expected("UPSTREAM or DOWNSTREAM");
    }

    private Request refreshAll() {
        cursor.expect("INCREMENTAL", "TABLES");
        return new Request.RefreshAll(
                schema(), skipLocked(), cursor.accept("FULL") ? new Extent.Full() : new Extent.Changes());
    }

    private boolean skipLocked() {
        boolean skips = cursor.accept("SKIP");
        if (skips) {
            cursor.expect("LOCKED");
        }
        return skips;
    }

    private @Nullable TableName schema() {
        return cursor.accept("IN") ? cursor.tableName() : null;
    }

    private Request show() {
        cursor.expect("SHOW");
        if (cursor.sees("CREATE")) {
            return new Request.ShowCreate(tableAfter("CREATE"));
        }
        cursor.expect("INCREMENTAL");
        if (cursor.accept("HISTORY")) {
            return new Request.ShowHistory(cursor.accept("FOR") ? table() : null);
        } else if (cursor.accept("TABLES")) {
            return new Request.ShowTables(schema());
        }
        throw cursor.expected("TABLES or HISTORY");
    }

    /** {@code otherClauses} could still stand here too, for the error to say. */
    private Extent extent(String otherClauses) {
        if (cursor.accept("FULL")) {
            return new Extent.Full();
        } else if (cursor.accept("WHERE")) {
            return new Extent.Where(predicate());
        } else if (cursor.accept("FROM")) {
            Tokens rest = cursor.rest();
            String start =
                    sql(rest.find(i -> rest.get(i).is("TO")), "a start time").text();
            cursor.expect("TO");
            return new Extent.Between(
                    start, sql(cursor.rest().size(), "an end time").text());
        } else if (!cursor.atEnd()) {
            throw cursor.expected(otherClauses + "FULL, WHERE or FROM");
        }
        return new Extent.Changes();
    }

    private Command alter() {
        TableName table = tableAfter("ALTER");
        if (cursor.accept("SET")) {
            return new Command.SetOptions(table, Options.ofTable(cursor.parenthesised()));
        } else if (cursor.accept("RESET")) {
            return new Command.ResetOptions(
                    table, cursor.names().stream().map(Options::known).toList());
        } else if (cursor.sees("AS") || cursor.sees("(")) {
            TableElements elements = elements();
            cursor.expect("AS");
            return new Command.SetSelect(table, elements, sql(cursor.rest().size(), "a SELECT"));
        } else if (cursor.accept("RENAME")) {
            cursor.expect("TO");
            return new Command.Rename(table, cursor.tableName());
        }
        throw cursor.expected("SET, RESET, AS or RENAME TO");
    }

    private Command drop() {
        cursor.expect("DROP", "INCREMENTAL", "TABLE");
        boolean ifExists = cursor.accept("IF", "EXISTS");
        TableName name = table();
        boolean keepData = cursor.accept("KEEP", "DATA");
        return new Command.Drop(
                name, ifExists, keepData, !keepData && !cursor.accept("RESTRICT") && cursor.accept("CASCADE"));
    }

    private String predicate() {
        return sql(cursor.rest().size(), "a predicate").text();
    }

    private Tokens sql(int length, String what) {
        if (length == 0) {
            throw cursor.expected(what);
        }
        return cursor.take(length);
    }
}
